#include "engine/events/mailbox.hpp"

namespace graft::detail {

NamedValue reaction_of(NodeIndex action) {
    const std::int64_t number = action;
    return {reaction_field, builtin_type(ValueKind::Int), &number};
}

void Mailbox::post(Event event, std::span<const NamedValue> fields, Time first_seen) {
    letters_.push_back({event, first_seen, static_cast<std::uint32_t>(fields_.size())});
    for (const NamedValue& field : fields) {
        add_field(field);
    }
}

void Mailbox::add_field(const NamedValue& field) {
    fields_.push_back(field);
    ++letters_.back().field_count;
}

void Mailbox::post_all(const Mailbox& other) {
    for (const Letter& letter : other.letters_) {
        post(letter.event, other.fields_of(letter), letter.first_seen);
    }
}

void Mailbox::erase(std::size_t index) {
    const Letter erased = letters_[index];
    const auto first = fields_.begin() + static_cast<std::ptrdiff_t>(erased.first_field);
    fields_.erase(first, first + static_cast<std::ptrdiff_t>(erased.field_count));
    letters_.erase(letters_.begin() + static_cast<std::ptrdiff_t>(index));
    for (Letter& later : std::span{letters_}.subspan(index)) {
        later.first_field -= erased.field_count;
    }
}

void Mailbox::clear() {
    letters_.clear();
    fields_.clear();
}

void Mailbox::renumber_reactions(std::span<const NodeIndex> counterparts) {
    for (const NamedValue& field : fields_) {
        if (field.name() == reaction_field) {
            std::int64_t& node = *static_cast<std::int64_t*>(field.data());
            const auto index = static_cast<std::uint64_t>(node);
            node = index < counterparts.size() ? counterparts[static_cast<std::size_t>(index)] : no_node;
        }
    }
}

}  // namespace graft::detail
