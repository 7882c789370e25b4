#include "world/save/object_unpacker.hpp"

#include <algorithm>
#include <bit>

#include "base/exceptions.hpp"
#include "base/limits.hpp"

namespace graft::detail {

std::optional<std::string> ObjectUnpacker::read(Unpacker value, const ObjectOps& ops, void* object) {
    open_.clear();
    fits_ = true;
    enter(value);
    GRAFT_TRY {
        ops.serialize(*this, object);
    }
    GRAFT_CATCH(...) {
        fits_ = false;
    }
    return fits_ ? std::nullopt : object_from_json(ops, UnpackedJson{value, names_}.json, object, rules_);
}

std::optional<std::string> ObjectUnpacker::read(Unpacker value, const ValueType& type, void* object) {
    return type.opaque ? value_from_json(type, UnpackedJson{value, names_}.json, object, rules_)
                       : read(value, *type.ops, object);
}

void ObjectUnpacker::enter(Unpacker value) {
    const Unpacker::Item head = expect(open_.size() <= limits::json_depth) ? value.next() : Unpacker::Item{};
    open_.push_back({head, value, value});
}

bool ObjectUnpacker::expect(bool holds) {
    fits_ = fits_ && holds;
    return holds;
}

void ObjectUnpacker::take_number(const Unpacker::Item& item, double& number) {
    if (expect(item.kind == Kind::Real)) {
        number = std::bit_cast<double>(item.bits);
    }
}

bool ObjectUnpacker::enter_field(std::string_view name) {
    Level& map = open_.back();
    // Fields are nearly always read in the order in which they were written, so the search starts after the
    // last.
    for (std::uint64_t left = expect(map.head.kind == Kind::Map) ? map.head.bits : 0; left > 0; --left) {
        if (map.passed++ == map.head.bits) {
            map.next = map.contents;
            map.passed = 1;
        }
        const Unpacker::Item key = map.next.next();
        if (!expect(key.kind == Kind::Text)) {
            return false;
        }
        const Unpacker value = map.next.take();
        const std::string* const full_name = names_ != nullptr ? names_->name_of(key.text()) : nullptr;
        if ((full_name != nullptr ? *full_name : key.text()) == name) {
            enter(value);
            return true;
        }
    }
    return false;
}

bool ObjectUnpacker::is_present(bool /*current*/) {
    return here().kind != Kind::Null;
}

std::size_t ObjectUnpacker::list_size(std::size_t current, bool is_fixed) {
    Level& list = open_.back();
    list.next = list.contents;
    return expect(list.head.kind == Kind::List && (!is_fixed || list.head.bits == current))
               ? static_cast<std::size_t>(list.head.bits)
               : 0;
}

void ObjectUnpacker::enter_item(std::size_t /*index*/) {
    enter(open_.back().next.take());
}

void ObjectUnpacker::transfer(bool& flag) {
    if (expect(here().kind == Kind::Flag)) {
        flag = here().bits != 0;
    }
}

void ObjectUnpacker::transfer(std::string& text) {
    if (expect(here().kind == Kind::Text)) {
        text = here().text();
    }
}

void ObjectUnpacker::transfer(Vec3& vector) {
    if (Unpacker parts = open_.back().contents; expect(here().kind == Kind::List && here().bits == 3)) {
        for (double* const part : {&vector.x, &vector.y, &vector.z}) {
            take_number(parts.next(), *part);
        }
    }
}

void ObjectUnpacker::transfer(EntityId& entity) {
    if (expect(here().kind == Kind::Natural)) {
        entity = EntityId{here().bits};
        if (rules_.remap_entity != nullptr && entity != EntityId::None) {
            entity = (*rules_.remap_entity)(entity);
        }
    }
}

void ObjectUnpacker::transfer_signed(std::int64_t& number, std::int64_t min, std::int64_t max) {
    const auto saved = static_cast<std::int64_t>(here().bits);
    if (expect(here().kind == (saved < 0 ? Kind::Negative : Kind::Natural) && saved >= min && saved <= max)) {
        number = saved;
    }
}

void ObjectUnpacker::transfer_unsigned(std::uint64_t& number, std::uint64_t max) {
    if (expect(here().kind == Kind::Natural && here().bits <= max)) {
        number = here().bits;
    }
}

void ObjectUnpacker::transfer_choice(std::size_t& index, std::span<const std::string_view> names) {
    const auto found = here().kind == Kind::Text ? std::ranges::find(names, here().text()) : names.end();
    if (expect(found != names.end())) {
        index = static_cast<std::size_t>(found - names.begin());
    }
}

}  // namespace graft::detail
