#include "import/godot/attributes.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "import/godot/variant_types.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

std::string with_paths(Value value, const Section& owner) {
    const auto path_for = [&](Value item) {
        const Section* const declaration = owner.file->declaration_of(item, owner);
        return declaration != nullptr && declaration->tag == "ext_resource"
                   ? "Resource(" + json_string(declaration->text_field("path")) + ')'
                   : std::string{item.text()};
    };
    if (!value.is_array() || value.text().find("ExtResource") == std::string_view::npos) {
        return path_for(value);
    }
    std::string items;
    for (const Value item : value.items()) {
        items += (items.empty() ? "" : ", ") + path_for(item);
    }
    return '[' + items + ']';
}

/// Null unless the value is one of LimboAI's parameters.
const Section* parameter_at(Value value, const Section& owner, Project& project) {
    const Section* const declaration = owner.file->declaration_of(value, owner);
    return declaration != nullptr && declaration->type().starts_with("BB") ? project.follow(value, owner)
                                                                           : nullptr;
}

}  // namespace

bool is_of_the_editor(std::string_view property) {
    static const std::set<std::string_view> names{
        "script",        "editor_description",      "unique_name_in_owner",    "resource_name",
        "resource_path", "resource_local_to_scene", "resource_scene_unique_id"};
    return names.contains(property) ||
           (property.starts_with("metadata/_") && property != "metadata/_weight_");
}

Attribute attribute_for(std::string name, Value value, const Section& owner, Project& project) {
    const Section* const parameter = parameter_at(value, owner, project);
    Attribute attribute{std::move(name), ""};
    if (parameter == nullptr) {
        attribute.value = with_paths(value, owner);
    } else {
        const VariantType* const type =
            parameter->type() == "BBVariant"
                ? variant_type(parse_int(parameter->property("type").text()).value_or(0))
                : variant_type(parameter->type());
        const Value saved = parameter->property("saved_value");
        attribute.type = type != nullptr ? type->graft_name : "";
        attribute.is_entry = parameter->property("value_source").text() == "1";
        if (attribute.is_entry) {
            attribute.value = parameter->property("variable").string().value_or("");
        } else {
            attribute.value =
                saved.is_null() && type != nullptr ? std::string{type->zero} : with_paths(saved, *parameter);
        }
    }
    project.budget.spend_text(owner.location(),
                              sizeof attribute + attribute.name.size() + attribute.value.size());
    return attribute;
}

void add_attribute(Element& element, const Property& property, const Section& owner, Project& project) {
    const std::vector<Value> items =
        property.value.is_array() ? property.value.items() : std::vector<Value>{};
    const bool has_parameters =
        std::ranges::any_of(items, [&](Value item) { return parameter_at(item, owner, project) != nullptr; });
    // Of two with one name, Godot keeps the last.
    std::erase_if(element.attributes,
                  [&](const Attribute& earlier) { return earlier.name == property.name; });
    if (!has_parameters) {
        element.attributes.push_back(attribute_for(property.name, property.value, owner, project));
    }
    for (std::size_t index = 0; has_parameters && index < items.size(); ++index) {
        element.attributes.push_back(
            attribute_for(property.name + '/' + std::to_string(index), items[index], owner, project));
    }
    check_port_count(element.location, element.attributes.size());
}

}  // namespace graft::importer::godot
