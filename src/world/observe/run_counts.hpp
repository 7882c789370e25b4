#pragma once

#include <memory>
#include <vector>

#include <graft/node_info.hpp>

#include "base/containers.hpp"
#include "engine/program/wrapped_code.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

/// Counts how often each node of a world's trees starts, while the game wants that.
class RunCounts {
public:
    explicit RunCounts(const TreeLibrary& library) : library_(library) {}

    /// Sets all counts to 0.
    void restart(bool is_counting);
    /// Catches up with the library. A node that an edit keeps keeps its count.
    void update();

    /// Returns null unless runs are being counted.
    [[nodiscard]] RunCounter* counter_of(TreeIndex tree) const {
        return tree < trees_.size() ? trees_[tree].counter.get() : nullptr;
    }
    [[nodiscard]] std::vector<NodeRuns> list() const;

private:
    struct Tree {
        std::shared_ptr<const Program> program{};
        std::unique_ptr<RunCounter> counter{};
        /// For a variant, these two are of its base.
        TreeIndex base = 0;
        TreeId id{};
    };

    static void hand_on(const Tree& former, const Tree& heir);

    const TreeLibrary& library_;
    bool is_counting_ = false;
    Vector<Tree> trees_;
};

}  // namespace graft::detail
