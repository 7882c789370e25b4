#include "import/importer.hpp"

#include <filesystem>
#include <memory>
#include <ostream>
#include <system_error>

#include <graft/compile.hpp>
#include <graft/file_source.hpp>
#include <graft/registry.hpp>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "import/behavior3/converter.hpp"
#include "import/behavior3/reader.hpp"
#include "import/btcpp/converter.hpp"
#include "import/btcpp/reader.hpp"
#include "import/game_types.hpp"
#include "import/godot/converter.hpp"
#include "import/godot/reader.hpp"
#include "import/leaf_kinds.hpp"
#include "import/literals.hpp"
#include "import/output_folder.hpp"
#include "import/tree_text.hpp"
#include "language/schema/nodes_file.hpp"
#include "world/api/compile_facts.hpp"

namespace graft::importer {

namespace {

/// In all trees together. Each may share one large subtree, and is compiled with it.
constexpr std::size_t most_expanded_nodes = 2'000'000;
constexpr std::size_t most_compiled_mebibytes = 512;

class ConvertedFiles : public FileSource {
public:
    explicit ConvertedFiles(const OutputFiles& files) : files_(files) {}

    FileContents read(const std::string& path) override {
        bytes_read_ += files_.at(path).size();
        return FileContents::of(files_.at(path));
    }

    [[nodiscard]] std::size_t mebibytes_read() const { return bytes_read_ >> 20U; }

private:
    const OutputFiles& files_;
    std::size_t bytes_read_ = 0;
};

Source read_source(const InputFiles& inputs, Report& report) {
    const Syntax syntax = syntax_of(inputs[0]);
    for (const InputFile& file : inputs) {
        if (syntax_of(file) != syntax) {
            throw Refusal{{file.path},
                          "this file is of another tool than " + detail::in_quotes(inputs[0].path) +
                              "; import them one at a time"};
        }
    }
    if (syntax == Syntax::Godot) {
        return godot::read(inputs, report);
    }
    return syntax == Syntax::Xml ? btcpp::read(inputs, report) : behavior3::read(inputs, report);
}

std::vector<Tree> convert_source(Source& source, Report& report) {
    switch (source.trees[source.main].library) {
        case Library::Behavior3:
            return behavior3::convert(source, report);
        case Library::BehaviorTreeCpp:
            return btcpp::convert(source, report);
        case Library::LimboAi:
        case Library::Beehave:
            break;
    }
    return godot::convert(source, report);
}

void refuse_errors(const Diagnostics& diagnostics, const Location& blame) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity() == Severity::Error) {
            throw Refusal{blame, "Graft would refuse the converted " + diagnostic.location().file + ": " +
                                     diagnostic.message()};
        }
    }
}

/// Some limits, such as that on nodes with subtrees expanded, show only in the result.
void require_loadable(const OutputFiles& files, const Source& source, const std::vector<Tree>& trees) {
    detail::Problems problems;
    Registry<> registry;
    const std::string nodes_file{detail::nodes_file_name};
    if (const auto document = detail::Document::parse(nodes_file, files.at(nodes_file), problems)) {
        read_nodes_file(*document, detail::Access::core(registry), problems);
    }
    refuse_errors(problems.diagnostics(), source.trees[source.main].location);

    const Compiler compiler{registry};
    const auto converted = std::make_shared<ConvertedFiles>(files);
    const std::vector<bool> called = find_called(source);
    std::size_t expanded = 0;
    for (std::size_t index = 0; index < trees.size(); ++index) {
        if (called[index]) {
            continue;
        }
        const Location& location = source.trees[index].location;
        const CompileResult result = compiler.compile(trees[index].file, converted);
        refuse_errors(result.diagnostics(), location);
        expanded += detail::Access::core(result).tree.places.size();
        if (converted->mebibytes_read() >= most_compiled_mebibytes) {
            throw Refusal{location, "each with its subtrees, these trees have more text than the limit of " +
                                        std::to_string(most_compiled_mebibytes) + " MiB"};
        }
        if (expanded > most_expanded_nodes) {
            throw Refusal{location,
                          "with their subtrees expanded, these trees have more nodes than the limit of " +
                              std::to_string(most_expanded_nodes)};
        }
    }
}

void require_sources_spared(const OutputFiles& files, const InputFiles& inputs, const std::string& folder) {
    for (const InputFile& input : inputs) {
        const std::filesystem::path real = detail::to_native(detail::real_path(input.path));
        if (std::error_code absent;
            files.contains(detail::from_native(real.filename())) &&
            std::filesystem::equivalent(real.parent_path(), detail::to_native(folder), absent)) {
            throw Refusal{{input.path}, "the output would replace this file; choose another folder"};
        }
    }
}

/// The game's code may use a key by its name.
void report_renamed_keys(const Tree& tree, const Location& location, Report& report) {
    for (const Key& key : tree.keys) {
        if (key.source_name != key.name && key.source_name != '@' + key.name) {
            report.warn(location, "this tree's key " + detail::in_quotes(key.source_name) +
                                      " is renamed to " + detail::in_quotes(key.name));
        }
    }
}

std::string convert_and_write(const Request& request, Report& report) {
    const InputFiles inputs = read_inputs(request.sources, report);
    const auto [files, main_file] = convert_trees(inputs, request.conditions, report);
    require_sources_spared(files, inputs, request.output_folder);
    write_all(files, request.output_folder, request.overwrites);
    return detail::from_native(detail::to_native(request.output_folder) / detail::to_native(main_file));
}

}  // namespace

Conversion convert_trees(const InputFiles& inputs, const std::vector<std::string>& conditions,
                         Report& report) {
    Source source = read_source(inputs, report);
    settle_leaf_kinds(source, conditions, report);
    std::vector<Tree> trees = convert_source(source, report);

    OutputFiles files;
    files.emplace(detail::nodes_file_name, settle_game_types(trees, source, report));
    for (std::size_t index = 0; index < trees.size(); ++index) {
        const SourceTree& original = source.trees[index];
        std::string comment = trees[index].file == original.name + ".tree.json" ? "" : original.name;
        add_line(comment, original.description);
        report_renamed_keys(trees[index], original.location, report);
        files.emplace(trees[index].file, tree_text(trees[index], comment));
    }
    require_loadable(files, source, trees);
    return {std::move(files), trees[source.main].file};
}

std::optional<std::string> import_trees(const Request& request, std::ostream& log) {
    try {
        Report report;
        std::string main_tree = convert_and_write(request, report);
        log << report.diagnostics();
        return main_tree;
    } catch (const Refusal& refusal) {
        log << refusal.errors();
        return std::nullopt;
    }
}

}  // namespace graft::importer
