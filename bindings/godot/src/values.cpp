#include "values.hpp"

#include <algorithm>
#include <span>

namespace graft::godot {

namespace {

/// Each field has four bytes.
struct ValueType {
    Type type;
    const char* name;
    graft_field_kind kind;
    std::array<const char*, 4> fields;
    std::array<float, 4> initial{};

    [[nodiscard]] std::size_t field_count() const {
        return fields.size() - static_cast<std::size_t>(std::ranges::count(fields, nullptr));
    }
};

const std::vector<ValueType> value_types{
    {Type::Vector2, "Vector2", GRAFT_FIELD_REAL, {"x", "y"}},
    {Type::Vector2i, "Vector2i", GRAFT_FIELD_SIGNED, {"x", "y"}},
    {Type::Rect2, "Rect2", GRAFT_FIELD_REAL, {"x", "y", "width", "height"}},
    {Type::Vector3i, "Vector3i", GRAFT_FIELD_SIGNED, {"x", "y", "z"}},
    {Type::Vector4, "Vector4", GRAFT_FIELD_REAL, {"x", "y", "z", "w"}},
    {Type::Quaternion, "Quaternion", GRAFT_FIELD_REAL, {"x", "y", "z", "w"}, {0, 0, 0, 1}},
    {Type::Color, "Color", GRAFT_FIELD_REAL, {"r", "g", "b", "a"}, {0, 0, 0, 1}},
};

Variant object_to_variant(const graft_value& value) {
    const auto type = std::ranges::find(value_types, std::string_view{value.type}, &ValueType::name);
    return type != value_types.end() ? Variant::of(type->type, value.as.object.data) : Variant{};
}

}  // namespace

void add_value_types(graft_registry* registry) {
    for (const ValueType& type : value_types) {
        std::vector<graft_field> fields(type.field_count());
        for (std::size_t index = 0; index < fields.size(); ++index) {
            fields[index] = {
                type.fields.at(index), index * sizeof(float), sizeof(float), type.kind, 0, nullptr};
        }
        auto layout = sized<graft_layout>();
        layout.bytes = fields.size() * sizeof(float);
        layout.initial = type.initial.data();
        layout.fields = fields.data();
        layout.field_count = fields.size();
        check(graft_registry_add_value_type(registry, type.name, &layout));
    }
}

Variant to_variant(const graft_value& value) {
    switch (value.kind) {
        case GRAFT_BOOL:
            return Variant::flag(value.as.boolean);
        case GRAFT_INT:
            return Variant::whole(value.as.integer);
        case GRAFT_FLOAT:
            return Variant::real(value.as.real);
        case GRAFT_STRING:
        case GRAFT_JSON:
            return Variant::text({value.as.text.data, value.as.text.size});
        case GRAFT_VEC3: {
            const auto& [x, y, z] = value.as.vec3;
            const std::array vector{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
            return Variant::of(Type::Vector3, vector.data());
        }
        case GRAFT_ENTITY:
            return Variant::object(value.as.entity);
        case GRAFT_OBJECT:
            return object_to_variant(value);
        case GRAFT_LIST: {
            std::vector<Variant> items(value.as.list.count);
            std::ranges::transform(std::span{value.as.list.items, items.size()}, items.begin(), to_variant);
            return Variant::array(items);
        }
        default:
            return {};
    }
}

graft_value Loans::single(const Variant& variant) {
    switch (variant.type()) {
        case Type::Bool:
            return {GRAFT_BOOL, "bool", {.boolean = variant.is_true()}};
        case Type::Int:
            return {GRAFT_INT, "int", {.integer = variant.to_whole()}};
        case Type::Float:
            return {GRAFT_FLOAT, "float", {.real = variant.to_real()}};
        case Type::String:
        case Type::StringName:
        case Type::NodePath:
            return {GRAFT_STRING, "string", {.text = {text(variant), 0}}};
        case Type::Vector3: {
            std::array<float, 3> vector{};
            variant.copy_to(Type::Vector3, vector.data());
            return {GRAFT_VEC3, "vec3", {.vec3 = {vector[0], vector[1], vector[2]}}};
        }
        case Type::Nil:
        case Type::Object: {
            const graft_entity entity = variant.object_id();
            if (entity != 0) {
                entities_.insert(entity);
            }
            return {GRAFT_ENTITY, "entity", {.entity = entity}};
        }
        default:
            break;
    }
    const auto type = std::ranges::find(value_types, variant.type(), &ValueType::type);
    if (type == value_types.end()) {
        throw std::runtime_error{"no key can hold a value such as " + variant.to_text().substr(0, 60)};
    }
    void* const bytes = objects_.emplace_back().data();
    variant.copy_to(type->type, bytes);
    return {GRAFT_OBJECT, type->name, {.object = {bytes, type->field_count() * sizeof(float)}}};
}

graft_value Loans::value(const Variant& variant) {
    if (variant.type() < Type::Array) {
        return single(variant);
    }
    std::vector<graft_value>& items = lists_.emplace_back();
    for (const Variant& item : variant.items()) {
        items.push_back(single(item));
    }
    if (items.empty()) {
        return {GRAFT_JSON, nullptr, {.text = {"[]", 0}}};
    }
    const bool has_floats = std::ranges::count(items, GRAFT_FLOAT, &graft_value::kind) > 0;
    const std::string& type = texts_.emplace_back(std::string{has_floats ? "float" : items[0].type} + "[]");
    return {GRAFT_LIST, type.c_str(), {.list = {items.data(), items.size()}}};
}

graft_event Loans::event(const Variant& name, const Variant& data) {
    for (const Variant& field : data.call(Name{"keys"}).items()) {
        fields_.push_back({text(field), value(data.get(field))});
    }
    return {text(name), fields_.data(), fields_.size()};
}

}  // namespace graft::godot
