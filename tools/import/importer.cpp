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

/// By its first character, since these files go by many extensions.
bool is_xml(std::string_view bytes) {
    using namespace std::string_view_literals;
    const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFF\xFE"sv);
    return first != std::string_view::npos && bytes[first] == '<';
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

void require_source_spared(const OutputFiles& files, const std::string& file, const std::string& folder) {
    for (const auto& [name, text] : files) {
        std::error_code absent;
        if (std::filesystem::equivalent(detail::to_native(file),
                                        detail::to_native(folder) / detail::to_native(name), absent)) {
            throw Refusal{{file}, "the output would replace this file; choose another folder"};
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

std::string convert_and_write(const std::string& file, const std::string& folder, bool overwrites,
                              Report& report) {
    const FileContents contents = disk_files()->read(file);
    if (!contents) {
        throw Refusal{{file}, "cannot read this file: " + std::string{contents.reason()}};
    }
    const auto [files, main_file] = convert_trees(file, contents.bytes(), report);
    require_source_spared(files, file, folder);
    write_all(files, folder, overwrites);
    return detail::from_native(detail::to_native(folder) / detail::to_native(main_file));
}

}  // namespace

Conversion convert_trees(const std::string& file, std::string_view bytes, Report& report) {
    const bool xml = is_xml(bytes);
    const Source source = xml ? btcpp::read(file, bytes, report) : behavior3::read(file, bytes, report);
    std::vector<Tree> trees = xml ? btcpp::convert(source, report) : behavior3::convert(source, report);

    OutputFiles files;
    files.emplace(detail::nodes_file_name, settle_game_types(trees, source.models, report));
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

std::optional<std::string> import_trees(const std::string& file, const std::string& folder, bool overwrites,
                                        std::ostream& log) {
    try {
        Report report;
        std::string main_tree = convert_and_write(file, folder, overwrites, report);
        log << report.diagnostics();
        return main_tree;
    } catch (const Refusal& refusal) {
        log << refusal.errors();
        return std::nullopt;
    }
}

}  // namespace graft::importer
