// The files that only tools read.
#include <memory>

#include <graft/compile.hpp>

#include "import/importer.hpp"
#include "scenario/scenario.hpp"
#include "support/memory_files.hpp"
#include "targets.hpp"

namespace graft::fuzz {

void fuzz_nodes_file(std::string_view input) {
    const Compiler compiler =
        Compiler::without_game(NodesFile{"graft.nodes.json", FileContents::of(std::string{input})});
    require(!compiler.vocabulary_json().empty(), "any list of types has a vocabulary");
    const auto files = std::make_shared<testing::MemoryFiles>();
    files->write("a.tree.json",
                 R"({"root": {"type": "Sequence", "services": [{"type": "Detect"}], "children": [
        {"type": "Patrol"}, {"type": "Chase", "params": {"speed": 1}}, {"type": "MoveTo", "params": {"target": [1, 2, 3]}}]}})");
    const CompileResult result = compiler.compile("a.tree.json", files);
    require_no_throw(result.diagnostics());
    require(!result.outline().nodes().empty(), "a tree has an outline with any list of types");
}

void fuzz_scenario(std::string_view input) {
    detail::Problems problems;
    const bool is_read =
        scenario::read_scenario(detail::Document::parse("a.scenario.json", input, problems), problems)
            .has_value();
    require(is_read != problems.has_errors(), "a scenario is refused if and only if it has errors");
}

void fuzz_importer(std::string_view input) {
    try {
        importer::Report report;
        const importer::Conversion conversion =
            importer::convert_trees({{"absent/source", std::string{input}}}, {}, report);
        require(conversion.files.contains(conversion.main_file), "an import has its main tree");
    } catch (const importer::Refusal& refusal) {
        require(refusal.errors().has_errors(), "a refusal says why");
    }
}

}  // namespace graft::fuzz
