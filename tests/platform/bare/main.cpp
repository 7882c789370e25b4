// Loads, ticks, edits and saves with the least of Graft, and tries what that leaves out.
#include <cstdio>
#include <memory>
#include <string>

#include <graft/graft.hpp>
#include <graft/observer.hpp>

namespace {

/// A whole build would warn that its Sequence repeats the Set.
class OneTree : public graft::FileSource {
public:
    graft::FileContents read(const std::string& /*path*/) override {
        return graft::FileContents::of(
            R"({"blackboard": {"x": {"type": "float"}}, "root": {"type": "Sequence", "children": [
            {"type": "Set", "params": {"key": "x", "value": {"expr": ")" +
            formula + R"("}}}, {"type": "Walk"}]}})");
    }

    std::string formula = "x + pow(random(1, 2), 0.3)";
};

bool expect(bool holds, const char* what) {
    if (!holds) {
        std::printf("it is not so that %s\n", what);
    }
    return holds;
}

}  // namespace

int main() {
    graft::Registry<> registry;
    registry.action("Walk", [] { return graft::Status::Running; });
    const auto files = std::make_shared<OneTree>();
    std::string log;
    graft::World world{registry,
                       {.hot_reload = true,
                        .files = files,
                        .on_log = [&](graft::LogLevel /*level*/, std::string_view line) { log += line; }}};
    expect(log.starts_with("hot_reload does nothing"), "the log tells that there is no poller");

    const graft::LoadResult tree = world.load("walk.tree.json");
    expect(tree && tree.diagnostics().empty(), "the tree loads without warnings");
    while (world.agent_count() < 100 && expect(static_cast<bool>(world.spawn(*tree, {})), "agents spawn")) {
        world.tick(0.1);
    }
    files->formula = "x +";
    expect(!world.reload(), "a bad edit is refused");
    files->formula = "x / 3";
    expect(static_cast<bool>(world.reload()), "a good edit applies");
    world.tick_parallel(0.1, {});

    const graft::SaveResult save = world.save();
    expect(!world.load_save(std::span{save.bytes()}.first(40)), "a cut save is refused");
    expect(static_cast<bool>(world.load_save(save.bytes())), "a whole save loads");
    expect(graft::write_save_file("save", save.bytes()).error() == graft::Error::Unsupported,
           "there is no disk");
    expect(!graft::World{registry}.load("walk.tree.json"), "a world needs a FileSource");
    graft::Observer observer;
    expect(world.add_observer(observer).error() == graft::Error::Unsupported, "there are no observers");
    std::printf("the hash is %s\n", std::to_string(world.state_hash()).c_str());
}
