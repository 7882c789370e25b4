#include "layout.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "arguments.hpp"
#include "base/text.hpp"

namespace graft::c {
namespace {

constexpr std::size_t most_bytes = std::size_t{1} << 20U;
constexpr std::size_t most_names = 1000;
constexpr std::size_t deepest = 8;

template <class T>
T load(const std::byte* place) {
    T value{};
    std::memcpy(static_cast<void*>(&value), place, sizeof value);
    return value;
}

/// Lets `change` read and write the T at that place, which need not be aligned. Only a change is stored.
template <class T, class Change>
void update(std::byte* place, const Change& change) {
    T value = load<T>(place);
    change(value);
    if (const void* bytes = &value; std::memcmp(place, bytes, sizeof value) != 0) {
        std::memcpy(place, bytes, sizeof value);
    }
}

/// Calls `use` with a value of whichever of the types has that size.
template <class... Types, class Use>
void with_type_of_size(std::size_t bytes, const Use& use) {
    ((sizeof(Types) == bytes ? use(Types{}) : void()), ...);
}

template <class Use>
void with_unsigned(std::size_t bytes, const Use& use) {
    with_type_of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(bytes, use);
}

bool is_size_of_integer(std::size_t bytes) {
    return std::has_single_bit(bytes) && bytes <= sizeof(std::uint64_t);
}

bool suits(graft_field_kind kind, std::size_t bytes) {
    switch (kind) {
        case GRAFT_FIELD_BOOL:
            return bytes == 1;
        case GRAFT_FIELD_SIGNED:
        case GRAFT_FIELD_UNSIGNED:
            return is_size_of_integer(bytes);
        case GRAFT_FIELD_REAL:
            return bytes == sizeof(float) || bytes == sizeof(double);
        case GRAFT_FIELD_VEC3:
            return bytes == sizeof(Vec3);
        case GRAFT_FIELD_ENTITY:
            return bytes == sizeof(EntityId);
        case GRAFT_FIELD_CHILD:
            return bytes == sizeof(std::int32_t);
        default:
            return bytes > 0 && (kind == GRAFT_FIELD_TEXT || kind == GRAFT_FIELD_NESTED);
    }
}

std::string_view text_at(const std::byte* place, std::size_t bytes) {
    const std::string_view whole{reinterpret_cast<const char*>(place), bytes};
    return whole.substr(0, whole.find('\0'));
}

/// One field, or one item of an array, in the form that Archive takes.
struct Item {
    const Layout::Field* field = nullptr;
    std::byte* place = nullptr;

    void serialize(Archive& archive) const {
        const auto transfer = [&]<class T>(T /*tag*/) {
            update<T>(place, [&](T& value) { archive.value(value); });
        };
        switch (field->kind) {
            case GRAFT_FIELD_BOOL:
                update<std::uint8_t>(place, [&](std::uint8_t& byte) {
                    bool flag = byte != 0;
                    archive.value(flag);
                    byte = flag ? 1 : 0;
                });
                break;
            case GRAFT_FIELD_SIGNED:
            case GRAFT_FIELD_CHILD:
                with_type_of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(field->bytes,
                                                                                         transfer);
                break;
            case GRAFT_FIELD_UNSIGNED:
                with_unsigned(field->bytes, transfer);
                break;
            case GRAFT_FIELD_REAL:
                with_type_of_size<float, double>(field->bytes, transfer);
                break;
            case GRAFT_FIELD_VEC3:
                transfer(Vec3{});
                break;
            case GRAFT_FIELD_ENTITY:
                transfer(EntityId{});
                break;
            case GRAFT_FIELD_TEXT:
                serialize_text(archive);
                break;
            default:
                field->layout->serialize(archive, place);
                break;
        }
    }

    void serialize_text(Archive& archive) const {
        std::string text{text_at(place, field->bytes)};
        archive.value(text);
        if (text == text_at(place, field->bytes)) {
            return;
        }
        if (text.size() >= field->bytes || text.find('\0') != std::string::npos) {
            throw std::length_error{detail::in_quotes(field->name) + " holds at most " +
                                    std::to_string(field->bytes - 1) + " bytes, and no NUL"};
        }
        std::memcpy(place, text.c_str(), text.size() + 1);
    }
};

struct Array {
    const Layout::Field* field;
    std::byte* place;

    /// An item that a longer list has added is ignored.
    struct Slot {
        Item item;
        void serialize(Archive& archive) const {
            if (item.place != nullptr) {
                item.serialize(archive);
            }
        }
    };

    void serialize(Archive& archive) const {
        std::vector<Slot> slots(field->count);
        for (std::size_t index = 0; index < slots.size(); ++index) {
            slots[index].item = {field, place + (index * field->bytes)};
        }
        archive.value(slots);
        if (slots.size() != field->count) {
            throw std::length_error{detail::in_quotes(field->name) + " holds " +
                                    std::to_string(field->count) + " items"};
        }
    }
};

bool are_equal(const Layout::Field& field, const std::byte* left, const std::byte* right) {
    switch (field.kind) {
        case GRAFT_FIELD_TEXT:
            return text_at(left, field.bytes) == text_at(right, field.bytes);
        case GRAFT_FIELD_NESTED:
            return field.layout->equal(left, right);
        case GRAFT_FIELD_VEC3:
            return load<Vec3>(left) == load<Vec3>(right);
        case GRAFT_FIELD_REAL:
            return field.bytes == sizeof(float) ? load<float>(left) == load<float>(right)
                                                : load<double>(left) == load<double>(right);
        default:
            return std::memcmp(left, right, field.bytes) == 0;
    }
}

const Layout& layout_at(void* user) {
    return *static_cast<const Layout*>(user);
}

}  // namespace

Layout::Layout(const graft_layout& given, std::size_t depth) {
    const graft_layout layout = sized(&given, "a layout");
    bytes_ = layout.bytes;
    is_transient_ = layout.is_transient;
    require(bytes_ > 0 && bytes_ <= most_bytes, "a layout", "must have from 1 byte to 1 MiB");
    require(depth <= deepest, "a layout", "is nested more than 8 deep");
    require(layout.field_count <= most_names && layout.choice_count <= most_names, "a layout",
            "has more than 1,000 fields or choices");
    require((layout.field_count > 0) != (layout.choice_count > 0) || (is_transient_ && depth == 0),
            "a layout", "needs either fields or choices, or saves would lose it");
    require(layout.choice_count == 0 || is_size_of_integer(bytes_), "an enum",
            "must have 1, 2, 4 or 8 bytes");
    if (const auto* const first = static_cast<const std::byte*>(layout.initial)) {
        initial_.assign(first, first + bytes_);
    }
    for (const graft_field& field : items(layout.fields, layout.field_count, "a layout's list of fields")) {
        add_field(field, depth);
    }
    for (const char* const name : items(layout.choices, layout.choice_count, "a layout's list of choices")) {
        const std::string_view choice = text(name, "a choice");
        require(std::ranges::count(choices_, choice) == 0, detail::in_quotes(choice), "is listed twice");
        choices_.emplace_back(choice);
    }
    choice_views_.assign(choices_.begin(), choices_.end());
}

void Layout::add_field(const graft_field& given, std::size_t depth) {
    const std::size_t count = std::max<std::size_t>(given.count, 1);
    Field field{std::string{text(given.name, "a field's name")},
                given.kind,
                given.offset,
                given.bytes / count,
                given.count > 0,
                count};
    const std::string subject = "the field " + detail::in_quotes(field.name);
    require(std::ranges::count(fields_, field.name, &Field::name) == 0, subject, "is listed twice");
    require(given.offset <= bytes_ && given.bytes <= bytes_ - given.offset, subject, "lies outside its type");
    require(given.bytes % count == 0 && suits(field.kind, field.bytes), subject,
            "has a size that does not suit its kind");
    if (field.kind == GRAFT_FIELD_NESTED) {
        field.layout =
            std::make_unique<Layout>(required(given.layout, "the layout of " + subject), depth + 1);
        require(field.layout->bytes() == field.bytes, subject, "has a layout of another size");
    }
    fields_.push_back(std::move(field));
}

ObjectType Layout::object_type() const {
    // A type's size is a multiple of its alignment.
    const std::size_t alignment = std::min<std::size_t>(std::size_t{1} << std::countr_zero(bytes_), 16);
    ObjectType type{.size = bytes_, .alignment = alignment, .user = const_cast<Layout*>(this)};
    if (!initial_.empty()) {
        type.construct = [](void* user, void* place) {
            std::ranges::copy(layout_at(user).initial_, static_cast<std::byte*>(place));
        };
    }
    if (!is_transient_) {
        type.serialize = [](void* user, Archive& archive, void* object) {
            layout_at(user).serialize(archive, static_cast<std::byte*>(object));
        };
        type.equal = [](void* user, const void* left, const void* right) {
            return layout_at(user).equal(static_cast<const std::byte*>(left),
                                         static_cast<const std::byte*>(right));
        };
    }
    return type;
}

void Layout::serialize(Archive& archive, std::byte* object) const {
    if (!choices_.empty()) {
        with_unsigned(bytes_, [&]<class T>(T /*tag*/) {
            update<T>(object, [&](T& index) { archive.choice(index, std::span{choice_views_}); });
        });
        return;
    }
    for (const Field& field : fields_) {
        Array array{&field, object + field.offset};
        Item item{&field, object + field.offset};
        field.is_array ? archive.field(field.name, array) : archive.field(field.name, item);
    }
}

bool Layout::equal(const std::byte* left, const std::byte* right) const {
    if (!choices_.empty()) {
        return std::memcmp(left, right, bytes_) == 0;
    }
    for (const Field& field : fields_) {
        for (std::size_t index = 0; index < field.count; ++index) {
            const std::size_t offset = field.offset + (index * field.bytes);
            if (!are_equal(field, left + offset, right + offset)) {
                return false;
            }
        }
    }
    return true;
}

bool Layout::has_child_indices() const {
    return std::ranges::any_of(fields_, [](const Field& field) {
        return field.kind == GRAFT_FIELD_CHILD || (field.layout && field.layout->has_child_indices());
    });
}

void Layout::move_child_indices(std::byte* object, const ChildMap& children) const {
    const auto move = [&](std::int32_t& index) {
        const auto moved = index >= 0 ? children(static_cast<std::size_t>(index)) : std::nullopt;
        index = moved ? static_cast<std::int32_t>(*moved) : -1;
    };
    for (const Field& field : fields_) {
        for (std::size_t index = 0; index < field.count; ++index) {
            std::byte* const place = object + field.offset + (index * field.bytes);
            if (field.kind == GRAFT_FIELD_CHILD) {
                update<std::int32_t>(place, move);
            } else if (field.layout) {
                field.layout->move_child_indices(place, children);
            }
        }
    }
}

}  // namespace graft::c
