#include "values.hpp"

#include <cstring>
#include <ranges>

#include "arguments.hpp"
#include "base/text.hpp"

namespace graft::c {
namespace {

static_assert(sizeof(graft_vec3) == sizeof(Vec3));

graft_kind kind_of(std::string_view type, const Types& types) {
    for (graft_kind kind = GRAFT_BOOL; kind <= GRAFT_ENTITY; ++kind) {
        if (type == builtin_name(kind)) {
            return kind;
        }
    }
    if (types.layouts.contains(type)) {
        return GRAFT_OBJECT;
    }
    if (type.ends_with("[]")) {
        return GRAFT_LIST;
    }
    return type == "tree" ? GRAFT_STRING : GRAFT_JSON;
}

std::string_view item_type(std::string_view list_type) {
    return list_type.substr(0, list_type.size() - 2);
}

std::size_t inline_size(graft_kind kind) {
    if (kind == GRAFT_VEC3) {
        return sizeof(Vec3);
    }
    return kind == GRAFT_BOOL ? sizeof(bool) : sizeof(std::int64_t);
}

}  // namespace

std::string_view text_of(const graft_value& value) {
    const auto& [data, size] = value.as.text;
    return size == 0 ? text(data, "a value's text")
                     : utf8({&required(data, "a value's text"), size}, "a value's text");
}

void Converter::refuse_type(std::string_view type) const {
    throw Refusal{GRAFT_WRONG_TYPE, detail::in_quotes(subject_) + " holds " + detail::with_article(type)};
}

const OwnedValue& Converter::make(std::string_view type) {
    std::optional<OwnedValue> value = types_.registry.make_value(type);
    if (!value) {
        throw Refusal{GRAFT_WRONG_TYPE, detail::in_quotes(subject_) + " has the type " +
                                            detail::in_quotes(type) + ", which is not registered"};
    }
    return arena.keep(std::move(*value));
}

graft_value Converter::text_value(graft_kind kind, std::string_view type, const std::string& text) const {
    graft_value value = only_type(type, kind);
    value.as.text = {text.c_str(), text.size()};
    return value;
}

graft_value Converter::describe(std::string_view type, const void* object) const {
    const graft_kind kind = kind_of(type, types_);
    graft_value value = only_type(type, kind);
    if (is_stored_inline(kind)) {
        std::memcpy(&value.as, object, inline_size(kind));
    } else if (kind == GRAFT_OBJECT) {
        value.as.object = {object, types_.layouts.find(type)->second->bytes()};
    } else if (kind != GRAFT_LIST) {
        return text_value(kind, type,
                          type == "tree" ? static_cast<const TreePath*>(object)->path
                                         : *static_cast<const std::string*>(object));
    }
    return value;
}

graft_value Converter::to_c(const DynamicValue& value, graft_kind wanted) {
    require(wanted >= GRAFT_NOTHING && wanted <= GRAFT_ANY, "the wanted kind",
            "is none of its enum's values");
    const std::string_view type = value.type();
    if (wanted == GRAFT_NOTHING || type.empty()) {
        return only_type(type);
    }
    if (wanted == GRAFT_JSON) {
        return text_value(GRAFT_JSON, type, arena.keep(value.to_json()));
    }
    graft_value given = describe(type, value.data());
    if (given.kind == GRAFT_INT && wanted == GRAFT_FLOAT) {
        given.kind = GRAFT_FLOAT;
        given.as.real = static_cast<double>(given.as.integer);
    }
    if (given.kind != wanted && wanted != GRAFT_ANY) {
        refuse_type(type);
    }
    if (given.kind == GRAFT_LIST) {
        const std::string& of_items = arena.keep(std::string{item_type(type)});
        arena.list(std::views::iota(std::size_t{0}, value.size()), given.as.list.items, given.as.list.count,
                   [&](std::size_t index) { return describe(of_items, value.item(index)); });
    }
    return given;
}

const void* Converter::to_stored(const graft_value& value, std::string_view type) {
    const graft_kind kind = kind_of(type, types_);
    if (value.kind == GRAFT_JSON) {
        const OwnedValue& stored = make(type);
        const std::string fault = stored.read_json(text_of(value));
        require(fault.empty(), detail::in_quotes(subject_) + ':', fault);
        return stored.data();
    }
    if (value.kind == GRAFT_INT && kind == GRAFT_FLOAT) {
        return &arena.keep(static_cast<double>(value.as.integer));
    }
    if (value.kind != kind) {
        refuse_type(type);
    }
    if (kind == GRAFT_STRING) {
        std::string text{text_of(value)};
        return type == "tree" ? static_cast<void*>(&arena.keep(TreePath{std::move(text)}))
                              : &arena.keep(std::move(text));
    }
    if (kind == GRAFT_OBJECT) {
        if (value.as.object.size != types_.layouts.find(type)->second->bytes() ||
            (value.type != nullptr && value.type != type)) {
            refuse_type(type);
        }
        return &required(static_cast<const std::byte*>(value.as.object.data), "a value's object");
    }
    if (kind == GRAFT_LIST) {
        const OwnedValue& list = make(type);
        for (const graft_value& item : items(value.as.list.items, value.as.list.count, "a value's list")) {
            list.append(Converter{types_, subject_}.to_stored(item, item_type(type)));
        }
        return list.data();
    }
    return &value.as;
}

}  // namespace graft::c
