// What a game's own decorators and composites steer. Graft halts whatever they leave running.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <graft/detail/op.hpp>
#include <graft/fwd.hpp>
#include <graft/status.hpp>

namespace graft {

namespace detail {
struct Branch;
}

/// One child of the node whose hook is running. Valid until that hook returns.
class Child {
public:
    /// Starts the child, or resumes it if it is running.
    Status tick() const;
    /// Halts the child if it is running, and forgets its status.
    void halt() const;
    /// What it last returned, if it was ticked since its parent started and not halted since. This follows
    /// the child through reloads and saves, so a parent seldom needs state of its own.
    [[nodiscard]] std::optional<Status> status() const noexcept;

    /// Whether the parent should tick it again after it has finished: it is a predicate, and the parent has
    /// `"abort": "self"`. One that tests for an event is tested again only while it fails, since an event is
    /// a moment. See NodeTraits::takes_abort.
    [[nodiscard]] bool is_retested() const noexcept;
    /// Whether a node with NodeTraits::commits, at or below it, is running its child. Its parent should then
    /// not turn away from it. is_retested() and interrupt() allow for this by themselves.
    [[nodiscard]] bool is_committed() const noexcept;

    /// Watches a child that the parent has passed over. If a guard in it fires, and no decorator refuses,
    /// this halts the other children, ticks this one and returns its status. See NodeTraits::watches_guards.
    [[nodiscard]] std::optional<Status> interrupt() const;
    /// Makes the guards at and below it count as not passed, so that those which still hold fire again.
    void rearm_guards() const noexcept;

private:
    friend struct detail::Access;
    Child(const detail::Branch* branch, detail::Frame& frame) noexcept : branch_(branch), frame_(&frame) {}

    const detail::Branch* branch_;
    detail::Frame* frame_;
};

/// The children of the composite whose hook is running. Valid until that hook returns.
class Children {
public:
    /// For `for (graft::Child child : children)`.
    class Iterator {
    public:
        [[nodiscard]] Child operator*() const { return (*children_)[index_]; }
        Iterator& operator++() noexcept {
            ++index_;
            return *this;
        }
        friend bool operator==(const Iterator&, const Iterator&) = default;

    private:
        friend class Children;
        Iterator(const Children& children, std::size_t index) noexcept
            : children_(&children), index_(index) {}

        const Children* children_;
        std::size_t index_;
    };

    [[nodiscard]] Iterator begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {*this, size()}; }
    [[nodiscard]] std::size_t size() const noexcept;
    /// An index past the end is logged, and gives a child that only fails.
    [[nodiscard]] Child operator[](std::size_t index) const;
    /// The index of the first child that is running.
    [[nodiscard]] std::optional<std::size_t> running() const noexcept;
    /// Whether any child is_committed().
    [[nodiscard]] bool is_committed() const noexcept;

    /// Reads each child's `weight`, in order. A child gets 0 if its weight is not above 0, or if its status
    /// is failure; that one's is not read. The list is the caller's to change, until a child is ticked.
    [[nodiscard]] std::span<double> read_weights() const;

private:
    friend struct detail::Access;
    Children(const detail::Op& op, detail::Frame& frame) noexcept : op_(&op), frame_(&frame) {}

    const detail::Op* op_;
    detail::Frame* frame_;
};

/// Where a reload moved a node's children: for a `reloaded` hook whose state holds an index.
class ChildMap {
public:
    /// Empty if that child was not kept.
    [[nodiscard]] std::optional<std::size_t> operator()(std::size_t old_index) const noexcept {
        return old_index < moves_.size() ? moves_[old_index] : std::nullopt;
    }

private:
    friend struct detail::Access;
    explicit ChildMap(std::span<const std::optional<std::size_t>> moves) noexcept : moves_(moves) {}

    std::span<const std::optional<std::size_t>> moves_;
};

}  // namespace graft
