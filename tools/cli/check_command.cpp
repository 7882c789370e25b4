#include <iostream>
#include <map>
#include <memory>
#include <set>

#include "commands.hpp"
#include "compile/compilation.hpp"
#include "find_files.hpp"
#include "library/safe_source.hpp"
#include "scenario/game_types.hpp"

namespace graft::cli {

namespace {

/// The types that one nodes file gives.
struct Vocabulary {
    Vocabulary(const std::optional<std::string>& nodes_file, detail::Problems& problems)
        : catalog(scenario::catalog_for(nodes_file, problems)),
          schema(catalog),
          is_sound(!problems.has_errors()) {}

    detail::Catalog catalog;
    detail::TreeSchema schema;
    bool is_sound;
};

class Checker {
public:
    void check(const std::string& file, const std::optional<std::string>& nodes_file) {
        std::unique_ptr<Vocabulary>& vocabulary = vocabularies_[nodes_file];
        if (!vocabulary) {
            detail::Problems problems;
            vocabulary = std::make_unique<Vocabulary>(nodes_file, problems);
            show(problems);
        }
        if (vocabulary->is_sound) {
            const detail::GlobalTable no_globals;
            detail::Compilation compilation{vocabulary->schema, 0,
                                            [this](const std::string& path) { return disk_.read(path); },
                                            no_globals};
            std::ignore = compilation.compile(file);
            show(compilation.problems());
        }
    }

    /// A subtree's problems are shown once, however many files use it.
    void show(const detail::Problems& problems) {
        for (const Diagnostic& diagnostic : problems.diagnostics()) {
            if (shown_.insert(diagnostic.to_string()).second) {
                std::cerr << diagnostic << '\n';
            }
        }
        has_errors_ = has_errors_ || problems.has_errors();
    }

    [[nodiscard]] bool has_errors() const { return has_errors_; }

private:
    detail::SafeSource disk_{nullptr};
    std::map<std::optional<std::string>, std::unique_ptr<Vocabulary>> vocabularies_;
    std::set<std::string> shown_;
    bool has_errors_ = false;
};

}  // namespace

ExitStatus check_command(const std::vector<std::string>& paths,
                         const std::optional<std::string>& nodes_file) {
    Checker checker;
    detail::Problems problems;
    const std::vector<std::string> files = find_files(paths, ".tree.json", problems);
    checker.show(problems);
    for (const std::string& file : files) {
        checker.check(file, nodes_file ? nodes_file : scenario::nearest_nodes_file(file));
    }
    if (checker.has_errors()) {
        return BadInput;
    }
    std::cout << files.size() << (files.size() == 1 ? " tree" : " trees") << " checked, no errors\n";
    return Fine;
}

}  // namespace graft::cli
