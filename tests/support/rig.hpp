#pragma once

#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

#include <graft/graft.hpp>

#include "support/memory_files.hpp"

namespace graft {

inline std::ostream& operator<<(std::ostream& stream, Status status) {
    return stream << to_string(status);
}

}  // namespace graft

namespace graft::testing {

using Lines = std::vector<std::string>;

/// A world whose files are in memory and whose log is kept. Register types, then call start().
///
/// Already registered, each leaving a token in the trace: the actions Run and Walk, which run until halted
/// (`+Run`, `Run`, `-Run`); the action Act, which succeeds; and the condition Sees, which returns `sees`.
class Rig {
public:
    Rig();
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig();

    /// Made at the first use, from `registry` and `options`.
    World<>& world();

    /// Loads `text` as main.tree.json.
    LoadResult load(std::string text);
    /// The same, requiring that it loads, and spawns `agent`.
    void start(std::string text, SpawnOptions spawn = {});
    /// Changes a file and reloads.
    ReloadReport edit(std::string text, const std::string& path = "main.tree.json");

    /// Ticks, and returns the trace since the last call.
    std::string tick(double seconds = 0.1);
    std::string take_trace();
    void note(const std::string& token);

    [[nodiscard]] Status status();
    [[nodiscard]] Blackboard keys() { return world().blackboard(agent); }

    Registry<> registry;
    WorldOptions options;
    std::shared_ptr<MemoryFiles> files = std::make_shared<MemoryFiles>();
    Lines log;
    bool sees = false;
    TreeId tree;
    AgentId agent;

private:
    std::string trace_;
    std::optional<World<>> world_;
};

/// `{"root": ROOT}`, with a blackboard of `keys` if given.
[[nodiscard]] std::string tree_of(std::string_view root, std::string_view keys = {});

/// What loading `text` reports, with the rig's types.
[[nodiscard]] std::string diagnostics_of(std::string text);

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace graft::testing
