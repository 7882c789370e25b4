// An edit can often be read in several ways. This finds the reading that keeps the most.
#pragma once

#include <cstdint>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engine/pair/likeness.hpp"
#include "engine/pair/siblings.hpp"
#include "engine/pair/wrapping.hpp"

namespace graft::detail {

/// Counts of the nodes that a reading keeps.
struct ReadingScore {
    std::uint32_t kept = 0;
    /// Or unwrapped.
    std::uint32_t wrapped = 0;
    /// With their own settings as they were.
    std::uint32_t untuned = 0;

    void operator+=(const ReadingScore& more) {
        kept += more.kept;
        wrapped += more.wrapped;
        untuned += more.untuned;
    }
    [[nodiscard]] bool beats(const ReadingScore& other) const {
        return std::tie(kept, other.wrapped, untuned) > std::tie(other.kept, wrapped, other.untuned);
    }
};

/// What is kept below one pair of nodes.
struct Reading {
    /// The nearest kept nodes: children and services, or nodes inside wrappers.
    std::vector<NodePair> pairs;
    /// For those and all below them.
    ReadingScore score;

    void operator+=(const Reading& more) {
        pairs.insert(pairs.end(), more.pairs.begin(), more.pairs.end());
        score += more.score;
    }
};

class EditReader {
public:
    explicit EditReader(TreeComparison& trees) : trees_(trees) {}

    [[nodiscard]] Reading read_roots() { return read_lists({0}, {0}); }
    /// For two nodes that can pair. It is worked out once.
    [[nodiscard]] const Reading& read_below(NodePair pair);

private:
    /// The siblings that are left once ids and equality have paired what they can.
    struct Remainder {
        NodeList old_list;
        NodeList new_list;
        std::vector<Resemblance> ranked{};
    };

    [[nodiscard]] Reading read_machine(const Node& old_machine, const Node& new_machine);
    [[nodiscard]] Reading read_state(const Node& old_state, const Node& new_state);
    [[nodiscard]] Reading read_lists(const NodeList& old_list, const NodeList& new_list);
    [[nodiscard]] Reading read_remainder(Remainder left);
    [[nodiscard]] Reading read_with_wrappings(const Remainder& left, Reading best, WrappingDepths depths);
    [[nodiscard]] WrappingDepths depths_worth_trying(const Remainder& left,
                                                     const ReadingScore& to_beat) const;
    [[nodiscard]] Reading reading_of(const std::vector<NodePair>& pairs);
    [[nodiscard]] ReadingScore score_of(NodePair pair);

    TreeComparison& trees_;
    std::unordered_map<std::uint64_t, Reading> known_;
};

}  // namespace graft::detail
