#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <graft/detail/op.hpp>
#include <graft/event.hpp>
#include <graft/handles.hpp>

#include "base/containers.hpp"
#include "types/named_value.hpp"

namespace graft::detail {

/// An event in a mailbox.
struct Letter {
    Event event;
    /// For one with `keep`, this is the time of its first tick on its agent's clock.
    Time first_seen = never;
    std::uint32_t first_field = 0;
    std::uint32_t field_count = 0;
};

/// A field of this name is none of the event's. It is an `int`: a `do` that has run for the event.
inline constexpr std::uint64_t reaction_field = 0;

[[nodiscard]] NamedValue reaction_of(NodeIndex action);

/// The events that are pending for one agent, in the order sent. It keeps its memory when it is cleared.
class Mailbox {
public:
    void post(Event event, std::span<const NamedValue> fields, Time first_seen = never);
    /// Adds to the last letter.
    void add_field(const NamedValue& field);
    void post_all(const Mailbox& other);
    void erase(std::size_t index);
    void clear();
    void reserve(std::size_t letters, std::size_t fields) {
        letters_.reserve(letters);
        fields_.reserve(fields);
    }

    [[nodiscard]] bool empty() const { return letters_.empty(); }
    [[nodiscard]] std::size_t size() const { return letters_.size(); }
    [[nodiscard]] std::span<const Letter> letters() const { return letters_; }

    [[nodiscard]] std::span<const NamedValue> fields_of(const Letter& letter) const {
        return std::span{fields_}.subspan(letter.first_field, letter.field_count);
    }

    /// These are the fields of all letters.
    [[nodiscard]] std::span<const NamedValue> fields() const { return fields_; }

    /// Follows an edit of the tree. `counterparts` gives each old node's new index, or no_node.
    void renumber_reactions(std::span<const NodeIndex> counterparts);

private:
    Vector<Letter> letters_;
    Vector<NamedValue> fields_;
};

}  // namespace graft::detail
