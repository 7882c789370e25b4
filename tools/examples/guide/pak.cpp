// Trees from the game's own archive, and a patch that replaces one of them in mid-play.
#include <iostream>
#include <map>
#include <memory>
#include <string>

#include <graft/graft.hpp>

namespace {

class PakFiles : public graft::FileSource {
public:
    graft::FileContents read(const std::string& path) override {
        const auto entry = entries.find(path);
        return entry != entries.end() ? graft::FileContents::of(entry->second)
                                      : graft::FileContents::unreadable("it is not in ai.pak");
    }

    /// A real one would hold offsets into its file.
    std::map<std::string, std::string> entries;
};

}  // namespace

int main() {
    const auto pak = std::make_shared<PakFiles>();
    pak->entries = {
        {"ai/guard.tree.json", R"({ "root": { "type": "SubTree", "tree": "../common/rest.tree.json" } })"},
        {"common/rest.tree.json", R"({ "root": { "type": "WaitTime", "params": { "seconds": 60 } } })"}};

    const graft::Registry<> registry;
    graft::World world{registry, {.files = pak}};
    const auto tree = world.load("ai/guard.tree.json");
    std::cerr << tree.diagnostics();
    const graft::AgentId agent = world.spawn(*tree, graft::EntityId{1});
    world.tick(1);

    pak->entries["common/rest.tree.json"] =
        R"({ "root": { "type": "WaitTime", "params": { "seconds": 1 } } })";
    std::cout << world.reload().summary() << '\n';
    world.tick(1);

    return world.status(agent) == graft::Status::Success ? 0 : 1;
}
