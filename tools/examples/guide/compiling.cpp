// What an editor does on every change: compile its unsaved text, and show the problems and the nodes.
#include <iostream>
#include <map>
#include <memory>
#include <string>

#include <graft/compile.hpp>
#include <graft/graft.hpp>

namespace {

class OpenFiles : public graft::FileSource {
public:
    graft::FileContents read(const std::string& path) override {
        const auto text = unsaved.find(path);
        return text != unsaved.end() ? graft::FileContents::of(text->second) : disk_->read(path);
    }
    std::string resolve(const std::string& path) override { return disk_->resolve(path); }

    std::map<std::string, std::string> unsaved;

private:
    std::shared_ptr<graft::FileSource> disk_ = graft::disk_files();
};

}  // namespace

int main() {
    graft::Registry<> registry;
    registry.action("Patrol", [] { return graft::Status::Running; });

    const auto files = std::make_shared<OpenFiles>();
    files->unsaved["guard.tree.json"] = R"({ "root": { "type": "Selector", "children": [
        { "type": "Patrol", "disabled": true },
        { "type": "Patrl", "editor": { "x": 40 } } ] } })";

    const graft::Compiler compiler{registry};
    const graft::CompileResult result = compiler.compile("guard.tree.json", files);
    std::cerr << result.diagnostics();

    const graft::Outline outline = result.outline();
    for (const graft::NodeIndex index : outline[0].written_children()) {
        const graft::OutlineNode& node = outline[index];
        std::cout << "line " << node.range().begin.line << ": " << node.type()
                  << (node.is_disabled() ? " (disabled)" : "") << ' ' << node.editor() << '\n';
    }

    const std::string path = "graft.nodes.json";
    files->unsaved[path] = registry.to_nodes_json();
    const graft::Compiler tool = graft::Compiler::without_game(graft::NodesFile{path, files->read(path)});
    std::cerr << tool.diagnostics();
    std::cout << tool.vocabulary_json() << '\n';

    const bool is_outlined =
        outline[0].written_children().size() == 2 && outline[1].editor() == R"({"x":40})";
    return !result && is_outlined && tool.diagnostics().empty() ? 0 : 1;
}
