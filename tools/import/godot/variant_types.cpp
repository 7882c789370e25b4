#include "import/godot/variant_types.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

const std::vector<VariantType> variant_types{
    {1, "bool", "bool", "false"},
    {2, "int", "int", "0"},
    {3, "float", "float", "0.0"},
    {4, "String", "string", R"("")"},
    {5, "Vector2", "Vector2", "Vector2(0, 0)"},
    {6, "Vector2i", "Vector2i", "Vector2i(0, 0)"},
    {7, "Rect2", "Rect2", "Rect2(0, 0, 0, 0)"},
    {8, "Rect2i", "", "Rect2i(0, 0, 0, 0)"},
    {9, "Vector3", "vec3", "Vector3(0, 0, 0)"},
    {10, "Vector3i", "Vector3i", "Vector3i(0, 0, 0)"},
    {11, "Transform2D", "", "Transform2D(1, 0, 0, 1, 0, 0)"},
    {12, "Vector4", "Vector4", "Vector4(0, 0, 0, 0)"},
    {13, "Vector4i", "", "Vector4i(0, 0, 0, 0)"},
    {14, "Plane", "", "Plane(0, 0, 0, 0)"},
    {15, "Quaternion", "Quaternion", "Quaternion(0, 0, 0, 1)"},
    {16, "AABB", "", "AABB(0, 0, 0, 0, 0, 0)"},
    {17, "Basis", "", "Basis(1, 0, 0, 0, 1, 0, 0, 0, 1)"},
    {18, "Transform3D", "", "Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)"},
    {19, "Projection", "", "Projection(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)"},
    {20, "Color", "Color", "Color(0, 0, 0, 1)"},
    {21, "StringName", "string", R"(&"")"},
    {22, "NodePath", "string", R"(NodePath(""))"},
    {24, "Node", "entity", "null"},
    {27, "Dictionary", "", "{}"},
    {28, "Array", "", "[]"},
    {29, "PackedByteArray", "int[]", "PackedByteArray()"},
    {30, "PackedInt32Array", "int[]", "PackedInt32Array()"},
    {31, "PackedInt64Array", "int[]", "PackedInt64Array()"},
    {32, "PackedFloat32Array", "float[]", "PackedFloat32Array()"},
    {33, "PackedFloat64Array", "float[]", "PackedFloat64Array()"},
    {34, "PackedStringArray", "string[]", "PackedStringArray()"},
    {35, "PackedVector2Array", "Vector2[]", "PackedVector2Array()"},
    {36, "PackedVector3Array", "vec3[]", "PackedVector3Array()"},
    {37, "PackedColorArray", "Color[]", "PackedColorArray()"},
    {38, "PackedVector4Array", "Vector4[]", "PackedVector4Array()"},
};

const std::map<std::string_view, std::vector<std::string_view>> components_by_type{
    {"vec3", {"", "", ""}},
    {"Vector2", {"x", "y"}},
    {"Vector2i", {"x", "y"}},
    {"Vector3i", {"x", "y", "z"}},
    {"Vector4", {"x", "y", "z", "w"}},
    {"Quaternion", {"x", "y", "z", "w"}},
    {"Rect2", {"x", "y", "width", "height"}},
    {"Color", {"r", "g", "b", "a"}}};

std::optional<Literal> vector_literal(std::string_view type, std::span<const Value> numbers) {
    const std::vector<std::string_view>& components = components_by_type.at(type);
    if (numbers.size() != components.size()) {
        return std::nullopt;
    }
    std::string json;
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const auto number = literal_as(numbers[index].text(), type.ends_with('i') ? "int" : "float");
        if (!number) {
            return std::nullopt;
        }
        json +=
            (index > 0 ? ", " : "") + (type == "vec3" ? "" : json_string(components[index]) + ": ") + *number;
    }
    return Literal{std::string{type}, type == "vec3" ? '[' + json + ']' : "{ " + json + " }"};
}

std::optional<Literal> single_literal(Value value) {
    const std::string_view text = value.text();
    if (const std::optional<std::string> string = value.string()) {
        return Literal{"string", json_string(*string)};
    }
    if (value.is_null()) {
        return Literal{"entity", "0"};
    }
    if (text == "true" || text == "false") {
        return Literal{"bool", std::string{text}};
    }
    if (const std::string type = graft_type_for(value.constructor()); components_by_type.contains(type)) {
        return vector_literal(type, value.items());
    }
    const std::string type = text.find_first_of(".eE") == std::string_view::npos ? "int" : "float";
    const std::optional<std::string> number = literal_as(text, type);
    return number ? std::optional{Literal{type, *number}} : std::nullopt;
}

/// `item_type` may be empty. A packed array of vectors lists all their numbers in a row.
std::optional<Literal> list_literal(Value value, std::string item_type) {
    const std::vector<Value> items = value.items();
    const bool is_flat = value.constructor().starts_with("Packed") && components_by_type.contains(item_type);
    const std::size_t stride = is_flat ? components_by_type.at(item_type).size() : 1;
    std::string json;
    for (std::size_t at = 0; at < items.size(); at += stride) {
        const std::optional<Literal> item =
            is_flat
                ? vector_literal(item_type, std::span{items}.subspan(at, std::min(stride, items.size() - at)))
                : single_literal(items[at]);
        if (item && (item_type.empty() || (item_type == "int" && item->type == "float"))) {
            item_type = item->type;
        }
        if (!item || !item->fits(item_type)) {
            return std::nullopt;
        }
        json += (at > 0 ? ", " : "") + item->json;
    }
    return Literal{item_type.empty() ? "" : item_type + "[]", '[' + json + ']'};
}

}  // namespace

const VariantType* variant_type(long long id) {
    const auto found = std::ranges::find(variant_types, id, &VariantType::id);
    return found != variant_types.end() ? &*found : nullptr;
}

const VariantType* variant_type(std::string_view name) {
    const auto found = std::ranges::find_if(variant_types, [&](const VariantType& type) {
        const std::string_view unpacked = type.name.substr(type.name.starts_with("Packed") ? 6 : 0);
        return name == type.name ||
               (name.starts_with("BB") && detail::equal_ignoring_case(name.substr(2), unpacked));
    });
    return found != variant_types.end() ? &*found : nullptr;
}

std::string graft_type_for(std::string_view name) {
    constexpr std::string_view typed_array = "Array[";
    const bool is_list = name.starts_with(typed_array);
    if (is_list) {
        name = name.substr(typed_array.size(), name.find(']') - typed_array.size());
    }
    const VariantType* const type = variant_type(name == "Node2D" || name == "Node3D" ? "Node" : name);
    if (type == nullptr || type->graft_name.empty() || (is_list && type->graft_name.ends_with("[]"))) {
        return {};
    }
    return std::string{type->graft_name} + (is_list ? "[]" : "");
}

std::set<std::string> addon_value_types() {
    std::set<std::string> names;
    for (const auto& [name, components] : components_by_type) {
        names.emplace(name);
    }
    names.erase("vec3");
    return names;
}

bool Literal::fits(std::string_view key_type) const {
    return type == key_type || (type.empty() && key_type.ends_with("[]")) ||
           (type == "int" && key_type == "float") || (type == "int[]" && key_type == "float[]");
}

std::optional<Literal> literal_of(Value value) {
    const std::string_view made_by = value.constructor();
    if (!value.text().starts_with('[') && !made_by.ends_with("Array")) {
        return single_literal(value);
    }
    const std::string list_type = graft_type_for(made_by == "Array" ? value.text() : made_by);
    return list_literal(value, list_type.substr(0, list_type.find('[')));
}

}  // namespace graft::importer::godot
