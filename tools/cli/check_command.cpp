#include <iostream>
#include <map>
#include <memory>
#include <set>

#include <graft/compile.hpp>

#include "base/text.hpp"
#include "commands.hpp"
#include "disk/disk_paths.hpp"
#include "find_files.hpp"
#include "globals_survey.hpp"
#include "language/lint/linted_tree.hpp"
#include "report.hpp"
#include "scenario/game_types.hpp"
#include "watch.hpp"
#include "world/api/compile_facts.hpp"

namespace graft::cli {

namespace {

/// A world reads such a tree only once an agent needs it.
void warn_of_missing_trees(const detail::KeyDeclaration& key, FileSource& disk, detail::Problems& problems) {
    constexpr detail::Warning kind = detail::Warning::MissingTree;
    const auto check = [&](const void* value) {
        const std::string& path = static_cast<const TreePath*>(value)->path;
        if (!path.empty() && !silences(key.field, kind) && !disk.read(path)) {
            problems.warning(kind, key.field.find("default").location(),
                             "cannot read the tree " + detail::in_quotes(path) + "; correct its path");
        }
    };
    const detail::ValueType& type = key.initial.type();
    if (&type == &detail::tree_type()) {
        check(key.initial.data());
    } else {
        for (std::size_t index = 0; index < type.item_count(key.initial.data()); ++index) {
            check(type.item_at(key.initial.data(), index));
        }
    }
}

class Checker {
public:
    Checker(const std::shared_ptr<FileSource>& disk, Report& report) : disk_(disk), report_(report) {}

    void check(const std::string& file, const std::optional<std::string>& nodes_file) {
        const Compiler& compiler = compiler_for(nodes_file);
        if (compiler.diagnostics().has_errors()) {
            return;
        }
        const CompileResult result = compiler.compile(file, disk_);
        const detail::CompileFacts& facts = detail::Access::core(result);

        // Unrelated games may share a folder tree, but hardly a list of types, or one folder.
        const std::string game = detail::real_path(nodes_file.value_or(detail::path_beside(file, "./")));
        detail::Problems problems = facts.problems;
        globals_.add(game, facts.globals, problems);
        for (const detail::KeyDeclaration& key : facts.tree_keys) {
            warn_of_missing_trees(key, *disk_, problems);
        }
        show(problems.diagnostics());
    }

    /// A subtree's problems are shown once, however many files use it.
    void show(const Diagnostics& diagnostics) {
        for (const Diagnostic& diagnostic : diagnostics) {
            if (diagnostic.severity() != Severity::Error || errors_.insert(diagnostic.to_string()).second) {
                report_.tell(diagnostic);
            }
        }
    }

    [[nodiscard]] std::size_t error_count() const { return errors_.size(); }

private:
    const Compiler& compiler_for(const std::optional<std::string>& nodes_file) {
        std::optional<Compiler>& compiler = compilers_[nodes_file ? detail::real_path(*nodes_file) : ""];
        if (!compiler) {
            compiler = Compiler::without_game(
                nodes_file ? std::optional{NodesFile{*nodes_file, disk_->read(*nodes_file)}} : std::nullopt);
            show(compiler->diagnostics());
        }
        return *compiler;
    }

    std::shared_ptr<FileSource> disk_;
    Report& report_;
    std::map<std::string, std::optional<Compiler>> compilers_;
    GlobalsSurvey globals_;
    std::set<std::string> errors_;
};

ExitStatus check_once(const Inputs& inputs, const std::optional<std::string>& nodes_file,
                      const ReportOptions& options, const std::shared_ptr<FileSource>& disk) {
    detail::Problems problems;
    const std::vector<std::string> files = find_files(inputs.paths, inputs.suffix, problems);
    Report report{options, files};
    Checker checker{disk, report};
    checker.show(problems.diagnostics());
    for (const std::string& file : files) {
        checker.check(file, nodes_file ? nodes_file : scenario::nearest_nodes_file(file));
    }
    const std::size_t warnings = report.warning_count();
    if (options.json) {
        print_json({{"checked", files.size()},
                    {"errors", checker.error_count()},
                    {"warnings", warnings},
                    {"diagnostics", report.take_diagnostics()}});
    } else if (checker.error_count() == 0) {
        std::cout << count_of(files.size(), "tree") << " checked, no errors"
                  << (warnings > 0 ? ", " + count_of(warnings, "warning") : "")
                  << (report.is_too_warned() ? "; --strict allows none\n" : "\n");
    }
    return checker.error_count() > 0 || report.is_too_warned() ? BadInput : Fine;
}

}  // namespace

ExitStatus check_command(const std::vector<std::string>& paths, const std::optional<std::string>& nodes_file,
                         const ReportOptions& options) {
    const Inputs inputs{paths, ".tree.json"};
    const Round round = [&](const auto& disk) { return check_once(inputs, nodes_file, options, disk); };
    if (options.watch) {
        run_and_watch(inputs, round);
    }
    return round(disk_files());
}

}  // namespace graft::cli
