// No warning is a false alarm: what each says of a random tree holds when that tree runs.
// GRAFT_PROPERTY_CASES sets how many are tried.
#include <algorithm>
#include <cstdlib>
#include <set>

#include <graft/observer.hpp>

#include "language/source/problems.hpp"
#include "support/crowd.hpp"
#include "support/rig.hpp"

namespace graft::testing {

namespace {

constexpr std::uint64_t turns_for_each_tree = 30;

std::uint64_t linted_tree_count() {
    const char* const cases = std::getenv("GRAFT_PROPERTY_CASES");
    return cases != nullptr ? std::stoull(cases) : 12;
}

class PlacesReached : public Observer {
public:
    void before_tick(Time /*dt*/) override {
        for (const AgentId agent : world()->agents()) {
            watch(agent);
        }
    }

    void on_trace(const Trace& trace) override {
        for (const Step& step : trace.steps()) {
            const OutlineNode& node = trace.outline()[step.node()];
            const bool is_transition = step.kind() == StepKind::TransitionTaken;
            places.insert(detail::to_string(is_transition ? node.transitions()[step.transition()].location()
                                                          : node.location()));
        }
    }

    std::set<std::string> places;
};

std::vector<Diagnostic> warnings_of(Crowd& crowd) {
    std::vector<Diagnostic> all;
    for (const char* path : {"a.tree.json", "b.tree.json"}) {
        const LoadResult loaded = crowd.world().load(path);
        all.insert(all.end(), loaded.diagnostics().begin(), loaded.diagnostics().end());
    }
    return all;
}

/// Whether the node with this `abort` would be a predicate without it, and so be tested again by its parent.
bool has_only_predicates(Crowd& crowd, const Location& abort, const std::string& text) {
    for (const TreeId tree : crowd.world().trees()) {
        const Outline outline = crowd.world().outline(tree);
        for (const OutlineNode& node : outline.nodes()) {
            // The fields of a random tree are in alphabetical order, so "abort" follows the bracket.
            const Location& at = node.location();
            if (at.file == abort.file && at.column + 1 == abort.column) {
                return std::ranges::all_of(node.children(),
                                           [&](NodeIndex child) { return outline[child].is_predicate(); });
            }
        }
    }
    FAIL("no node has the abort at " << abort.column << " of " << text);
    return true;
}

}  // namespace

TEST_CASE("nothing that is warned of as unreachable is ever reached") {
    std::size_t judged = 0;
    for (std::uint64_t seed = 1; seed <= linted_tree_count(); ++seed) {
        Dice dice{seed};
        Crowd crowd{random_trees(dice), 4};
        PlacesReached reached;
        crowd.world().add_observer(reached);
        for (std::uint64_t turn = 0; turn < turns_for_each_tree; ++turn) {
            crowd.play_turn(dice.bits());
        }
        REQUIRE_FALSE(reached.places.empty());
        for (const Diagnostic& warning : warnings_of(crowd)) {
            if (warning.name().starts_with("unreachable")) {
                ++judged;
                const std::string line = "seed " + std::to_string(seed) + ": " + warning.to_string();
                CHECK_MESSAGE(!reached.places.contains(detail::to_string(warning.location())), line);
            }
        }
    }
    CHECK(judged > 0);
}

TEST_CASE("taking away the aborts that are warned of changes no call") {
    std::size_t judged = 0;
    for (std::uint64_t seed = 1; seed <= linted_tree_count(); ++seed) {
        Dice dice{seed};
        TreeFiles files = random_trees(dice);
        Crowd warned{files, 4};
        for (const Diagnostic& warning : warnings_of(warned)) {
            std::string& text = files.at(warning.location().file);
            if (warning.message().starts_with(R"(this "abort" has no effect here)") &&
                !has_only_predicates(warned, warning.location(), text)) {
                ++judged;
                const auto begin = static_cast<std::size_t>(warning.location().column - 1);
                const std::size_t length = text[begin] == '"' ? text.find(',', begin) + 1 - begin : 0;
                text.replace(begin, length, length, ' ');
            }
        }
        Crowd plain{files, 4};
        for (std::uint64_t turn = 0; turn < turns_for_each_tree; ++turn) {
            INFO(seed);
            const std::uint64_t bits = dice.bits();
            REQUIRE(warned.play_turn(bits) == plain.play_turn(bits));
        }
    }
    CHECK(judged > 0);
}

}  // namespace graft::testing
