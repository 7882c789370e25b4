#include <iostream>

#include "base/text.hpp"
#include "commands.hpp"
#include "find_files.hpp"
#include "scenario/runner.hpp"
#include "source/paths.hpp"

namespace graft::cli {

ExitStatus run_command(const std::string& scenario, const scenario::SaveFiles& saves) {
    return scenario::run_scenario(detail::normal_path(scenario), saves, std::cout, std::cerr) ? Fine
                                                                                              : BadInput;
}

ExitStatus test_command(const std::vector<std::string>& paths) {
    detail::Problems problems;
    const std::vector<std::string> files = find_files(paths, ".scenario.json", problems);
    std::cerr << problems.diagnostics();
    std::size_t failed = 0;
    for (const std::string& file : files) {
        if (!scenario::test_scenario(file, std::cerr)) {
            std::cout << "FAILED " << detail::printable(file) << '\n' << std::flush;
            ++failed;
        }
    }
    std::cout << files.size() - failed << " passed, " << failed << " failed\n";
    return failed == 0 && !problems.has_errors() ? Fine : BadInput;
}

}  // namespace graft::cli
