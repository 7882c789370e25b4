// Reloads and saves follow the same rules, so most tests of them run both ways.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <graft/outline.hpp>

#include "support/rig.hpp"

namespace graft::testing {

/// What a game is told of a patch.
struct PatchNews {
    /// The warnings about lost values, one to a line.
    std::string losses;
    /// The types of the nodes that stopped, each followed by a space.
    std::string stopped;
    std::string stopped_builtin_parents;

    template <class List>
    PatchNews(const Diagnostics& diagnostics, const List& nodes, const List& builtin_parents) {
        for (const Diagnostic& diagnostic : diagnostics) {
            losses += diagnostic.name().empty() ? diagnostic.message() + '\n' : "";
        }
        for (const auto& each : nodes) {
            stopped += each.node().type() + ' ';
        }
        for (const auto& each : builtin_parents) {
            stopped_builtin_parents += each.node().type() + ' ';
        }
    }
};

struct ByReload : Rig {
    static constexpr bool calls_halt = true;

    PatchNews patch(std::string text, const std::string& path = "main.tree.json") {
        const ReloadReport report = edit(std::move(text), path);
        REQUIRE_MESSAGE(report.outcome() == ReloadOutcome::Applied, report.diagnostics().to_string());
        halts = take_trace();
        return {report.diagnostics(), report.halted(), report.halted_builtin_parents()};
    }

    /// The trace of the last patch.
    std::string halts;
};

struct BySave : Rig {
    static constexpr bool calls_halt = false;

    PatchNews patch(std::string text, const std::string& path = "main.tree.json") {
        const SaveResult save = world().save();
        world().discard_agents();
        const ReloadReport report = edit(std::move(text), path);
        REQUIRE_MESSAGE(report.outcome() == ReloadOutcome::Applied, report.diagnostics().to_string());
        const LoadSaveResult loaded = world().load_save(save.bytes());
        REQUIRE(loaded.message() == "");
        halts = take_trace();
        return {loaded.diagnostics(), loaded.interrupted(), loaded.interrupted_builtin_parents()};
    }

    std::string halts;
};

/// The value of the agent's key, as its innermost scope sees it.
[[nodiscard]] inline std::string innermost_value(Rig& rig, std::string_view name) {
    const std::size_t scopes = rig.world().outline(rig.tree).scopes().size();
    return rig.world().blackboard(rig.agent, scopes - 1).get_json(name).value_or("no key");
}

/// A node's JSON. `more` is further fields, each after a comma.
[[nodiscard]] inline std::string leaf_of(std::string_view type, std::string_view more = {}) {
    return R"({"type": ")" + std::string{type} + '"' + std::string{more} + '}';
}

[[nodiscard]] inline std::string around(std::string_view type, const std::string& child,
                                        std::string_view more = {}) {
    return leaf_of(type, std::string{more} + R"(, "child": )" + child);
}

[[nodiscard]] inline std::string parent_of(std::string_view type, const Lines& children,
                                           std::string_view more = {}) {
    std::string list;
    for (const std::string& child : children) {
        list += (list.empty() ? "" : ", ") + child;
    }
    return leaf_of(type, std::string{more} + R"(, "children": [)" + list + ']');
}

}  // namespace graft::testing

TYPE_TO_STRING(graft::testing::ByReload);
TYPE_TO_STRING(graft::testing::BySave);
