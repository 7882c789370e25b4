// What the tests of the game layer have in common.
#pragma once

#include <string>

#include <graft/observer.hpp>

#include "lint/terse_trees.hpp"

namespace graft::testing::terse {

inline const std::string run = R"({"type": "Run"})";
inline const std::string act = R"({"type": "Act"})";

inline std::string leaf(const std::string& type, const std::string& params) {
    return R"({"type": ")" + type + R"(", "params": {)" + params + "}}";
}

inline std::string assign(const std::string& key, const std::string& expression) {
    return leaf("Set", R"("key": ")" + key + R"(", "value": {"expr": ")" + expression + R"("})");
}

inline std::string holds(const std::string& expression) {
    return leaf("Check", R"("expr": ")" + expression + '"');
}

/// A file with more top-level `fields` than tree_of() gives.
inline std::string file_of(const std::string& root, const std::string& keys, const std::string& fields) {
    return with(tree_of(root, keys), fields);
}

/// Saves the rig's world, and loads the save again.
inline void save_and_load(Rig& rig) {
    const std::uint64_t hash = rig.world().state_hash();
    const LoadSaveResult loaded = rig.world().load_save(rig.world().save().bytes());
    REQUIRE_MESSAGE(static_cast<bool>(loaded), loaded.message());
    CHECK(rig.world().state_hash() == hash);
}

/// Counts the ticks in which one agent was not asleep.
class TickCounter : public Observer {
public:
    TickCounter(WorldBase& world, AgentId agent) {
        world.add_observer(*this);
        watch(agent);
    }
    void on_trace(const Trace& /*trace*/) override { ++ticks; }

    int ticks = 0;
};

}  // namespace graft::testing::terse
