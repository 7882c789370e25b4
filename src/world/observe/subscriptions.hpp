#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <graft/observer.hpp>

#include "engine/program/tracer.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

/// Which observers watch which agents, and what tracing those agents takes. It is no part of the agents'
/// state, so it lasts through snapshots and saves for as long as their handles do.
class Subscriptions {
public:
    struct Watch {
        AgentId agent;
        Observer* observer;

        friend bool operator==(const Watch&, const Watch&) = default;
    };
    struct TracedTree {
        TracedTree(std::shared_ptr<const Program> program, Outline shape)
            : code(std::move(program)), outline(std::move(shape)) {}

        TracedCode code;
        Outline outline;
    };

    explicit Subscriptions(TreeLibrary& library) : library_(library) {}

    void add(Watch watch);
    void remove(Watch watch);
    void forget(const Observer& observer);
    void forget(AgentId agent);

    /// In order of slot.
    [[nodiscard]] const std::vector<Watch>& all() const { return watches_; }
    [[nodiscard]] bool has(Watch watch) const;
    // Ticks ask these, and most games watch nobody.
    [[nodiscard]] bool has(AgentId agent) const { return !watches_.empty() && search(agent); }
    [[nodiscard]] bool has_any_in(std::size_t first_slot, std::size_t end_slot) const {
        return !watches_.empty() && search(first_slot, end_slot);
    }

    /// Of the library's current version of the tree. Each is made when first asked for.
    [[nodiscard]] const Outline& outline(TreeIndex tree);
    void prepare(TreeIndex tree);
    /// For a tree that was prepared since it last changed. Any thread may call it.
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
    std::vector<Watch> watches_;
    std::vector<Tree> trees_;
};

}  // namespace graft::detail
