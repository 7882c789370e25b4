#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <graft/observer.hpp>

#include "base/containers.hpp"
#include "engine/program/tracer.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

struct Subscription {
    AgentId agent;
    const Observer* observer;

    // With a defaulted ==, Microsoft's std::find would compare bytes under clang-cl, and cannot for 16 of
    // them.
    friend bool operator==(const Subscription& left, const Subscription& right) {
        return left.agent == right.agent && left.observer == right.observer;
    }
};

/// Knows which observers follow which agents, and what tracing those agents takes. It is no part of the
/// agents' state, so it lasts through snapshots and saves for as long as their handles do.
class Subscriptions {
public:
    struct TracedTree {
        TracedTree(const std::shared_ptr<const Program>& program, Outline shape)
            : code(program, shape), outline(std::move(shape)) {}

        TracedCode code;
        Outline outline;
    };

    explicit Subscriptions(TreeLibrary& library) : library_(library) {}

    void add(Subscription subscription);
    void remove(Subscription subscription);
    void forget(const Observer* observer);
    void forget(AgentId agent);

    /// The list is in order of the agents' slots.
    [[nodiscard]] const Vector<Subscription>& all() const { return by_slot_; }
    [[nodiscard]] bool has(Subscription subscription) const;
    // Ticks ask these, and most games observe nobody.
    [[nodiscard]] bool has(AgentId agent) const {
        return has_observers && !by_slot_.empty() && search(agent);
    }
    [[nodiscard]] bool has_any_in(std::size_t first_slot, std::size_t end_slot) const {
        return has_observers && !by_slot_.empty() && search(first_slot, end_slot);
    }

    /// The outline is of the library's current version of the tree, and is made when first asked for.
    [[nodiscard]] const Outline& outline(TreeIndex tree);
    void prepare(TreeIndex tree);
    /// The tree must have been prepared since it last changed. Any thread may call it.
    [[nodiscard]] const TracedTree& traced(TreeIndex tree) const { return *trees_[tree].traced; }
    void forget_version(TreeIndex tree);

private:
    struct Tree {
        std::optional<Outline> outline;
        std::unique_ptr<const TracedTree> traced;
    };

    [[nodiscard]] bool search(AgentId agent) const;
    [[nodiscard]] bool search(std::size_t first_slot, std::size_t end_slot) const;
    [[nodiscard]] Tree& tree_at(TreeIndex tree);

    TreeLibrary& library_;
    Vector<Subscription> by_slot_;
    Vector<Tree> trees_;
};

}  // namespace graft::detail
