#include <iostream>

#include "base/text.hpp"
#include "commands.hpp"
#include "coverage_report.hpp"
#include "disk/disk_paths.hpp"
#include "find_files.hpp"
#include "report.hpp"
#include "scenario/runner.hpp"
#include "watch.hpp"

namespace graft::cli {

namespace {

ExitStatus test_once(const Inputs& inputs, const ReportOptions& options, bool with_coverage,
                     const std::shared_ptr<FileSource>& disk) {
    detail::Problems problems;
    const std::vector<std::string> files = find_files(inputs.paths, inputs.suffix, problems);
    Report report{options};
    report.tell(problems.diagnostics());
    nlohmann::json results{{"diagnostics", report.take_diagnostics()},
                           {"scenarios", nlohmann::json::array()}};
    scenario::Coverage coverage;
    std::size_t failed = 0;
    for (const std::string& file : files) {
        const bool passed =
            scenario::test_scenario(file, {report, disk, with_coverage ? &coverage : nullptr});
        failed += passed ? 0 : 1;
        if (options.json) {
            results["scenarios"].push_back(
                {{"file", file}, {"passed", passed}, {"diagnostics", report.take_diagnostics()}});
        } else if (!passed) {
            std::cout << "FAILED " << detail::printable(file) << '\n' << std::flush;
        }
    }
    if (options.json) {
        results.update(
            {{"passed", files.size() - failed}, {"failed", failed}, {"warnings", report.warning_count()}});
        if (with_coverage) {
            results["coverage"] = CoverageReport{coverage, inputs.paths}.to_json();
        }
        print_json(results);
    } else {
        if (with_coverage) {
            CoverageReport{coverage, inputs.paths}.print(std::cout);
        }
        if (report.is_too_warned()) {
            std::cout << count_of(report.warning_count(), "warning") << "; --strict allows none\n";
        }
        std::cout << files.size() - failed << " passed, " << failed << " failed\n";
    }
    return failed > 0 || problems.has_errors() || report.is_too_warned() ? BadInput : Fine;
}

}  // namespace

ExitStatus run_command(const std::string& scenario, const scenario::SaveFiles& saves) {
    scenario::Audience audience{std::cerr};
    const bool has_run = scenario::run_scenario(detail::disk_path(scenario), saves, std::cout, {audience});
    return has_run ? Fine : BadInput;
}

ExitStatus test_command(const std::vector<std::string>& paths, const ReportOptions& options,
                        bool with_coverage) {
    const Inputs inputs{paths, ".scenario.json"};
    const Round round = [&](const auto& disk) { return test_once(inputs, options, with_coverage, disk); };
    if (options.watch) {
        run_and_watch(inputs, round);
    }
    return round(disk_files());
}

}  // namespace graft::cli
