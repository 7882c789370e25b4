#include "import/godot/limbo_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/godot/attributes.hpp"
#include "import/godot/limbo_converter.hpp"
#include "import/godot/variant_types.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

constexpr long long node_path_id = 22;

std::string kind_of_class(std::string_view name) {
    static const std::map<std::string_view, std::string> kinds{{"BTAction", "action"},
                                                               {"BTCondition", "condition"},
                                                               {"BTDecorator", "decorator"},
                                                               {"BTComposite", "composite"}};
    const auto found = kinds.find(name);
    return found != kinds.end() ? found->second : "";
}

/// Whether the reader deals with it, or it is only for the editor.
bool is_structural(std::string_view property) {
    return property == "children" || property == "custom_name" || property == "_enabled" ||
           is_of_the_editor(property);
}

/// "speed" for "var/speed/type".
std::string variable_of(const Property& property) {
    const std::size_t start = property.name.find('/') + 1;
    return property.name.substr(start, property.name.find('/', start) - start);
}

void add_comment(std::string& comments, const Element& comment) {
    add_line(comments, comment.label);
    add_line(comments, comment.description);
}

}  // namespace

bool LimboReader::add_trees_of(const TextFile& file) {
    const auto [place, is_new] = has_trees_.try_emplace(&file);
    if (!is_new) {
        return place->second;
    }
    project_.budget.spend_node({file.path()}, ++scenes_deep_);
    bool has_any = false;
    for (const Section& section : file.sections()) {
        if (section.tag == "node") {
            has_any = add_played_tree(section) || has_any;
        } else if ((section.tag == "resource" || section.tag == "sub_resource") &&
                   section.type() == "BehaviorTree") {
            add_tree(section, stem_of(file.path()), 0);
            has_any = true;
        }
    }
    --scenes_deep_;
    return place->second = has_any;
}

bool LimboReader::add_played_tree(const Section& node) {
    const std::string name = detail::in_quotes(node.text_field("name"));
    const Section* const plan = node.file->declaration_of(node.property("blackboard_plan"), node);
    if (plan != nullptr && plan->type() == "BlackboardPlan") {
        for (const Attribute& variable :
             variables_in(project_.follow(node.property("blackboard_plan"), node))) {
            report_.warn(node.location(), name + " gives " + detail::in_quotes(variable.name) +
                                              " a value of its own, " + detail::printable(variable.value) +
                                              "; set that key on its GraftAgent");
        }
    }
    const Section* const played = node.file->declaration_of(node.property("behavior_tree"), node);
    if (played == nullptr || played->type() != "BehaviorTree") {
        const Section* const base = node.field("parent").is_null()
                                        ? node.file->declaration_of(node.field("instance"), node)
                                        : nullptr;
        return base != nullptr && base->text_field("path").ends_with(".tscn") &&
               add_trees_of(project_.open(*base));
    }
    const Section& tree = *project_.follow(node.property("behavior_tree"), node);
    add_tree(tree, stem_of(tree.file->path()), 0);
    for (const Property& setting : node.properties) {
        if (setting.name != "behavior_tree" && setting.name != "blackboard_plan" &&
            !is_of_the_editor(setting.name)) {
            report_.warn(node.location(), name + " sets " + detail::in_quotes(setting.name) + " to " +
                                              detail::printable(setting.value.text()) +
                                              ", which is no part of a tree; see to that on its GraftAgent");
        }
    }
    return true;
}

std::size_t LimboReader::add_tree(const Section& resource, const std::string& name, std::size_t depth) {
    if (resource.type() != "BehaviorTree") {
        throw Refusal{resource.location(), "this is used as a BehaviorTree, but is " +
                                               detail::printable(detail::with_article(resource.type()))};
    }
    const auto [place, is_new] = indices_.try_emplace(&resource, source_.trees.size());
    const std::size_t index = place->second;
    if (!is_new) {
        return index;
    }
    source_.trees.push_back(
        {.library = Library::LimboAi,
         .name = name,
         .location = resource.location(),
         .description = resource.property("description").string().value_or(""),
         .properties = variables_in(project_.follow(resource.property("blackboard_plan"), resource))});
    const Section* const root = project_.follow(resource.property("root_task"), resource);
    if (root != nullptr) {
        Element element = read_task(*root, depth + 1);
        source_.trees[index].root = std::move(element);
    } else if (resource.tag == "resource" &&
               std::ranges::any_of(resource.file->sections(),
                                   [](const Section& section) { return section.type().starts_with("BT"); })) {
        throw Refusal{resource.location(), "this file is cut off: it has tasks, but no root_task"};
    }
    return index;
}

std::vector<Attribute> LimboReader::variables_in(const Section* plan) {
    std::vector<Attribute> variables;
    if (plan == nullptr) {
        return variables;
    }
    std::map<std::string, Value> by_name;
    for (const Property& property : plan->properties) {
        by_name[property.name] = property.value;
    }
    std::set<std::string> seen;
    for (const Property& property : plan->properties) {
        const std::string name = variable_of(property);
        const bool is_bound =
            property.name.starts_with("binding/") || property.name.ends_with("/property_binding");
        if (is_bound && !property.value.string().value_or("").empty()) {
            report_.warn(plan->location(), "the variable " + detail::in_quotes(name) +
                                               " behaves differently: LimboAI binds it to " +
                                               detail::in_quotes(property.value.string().value_or("")) +
                                               "; here it is a key, for the game to set");
        }
        if (!property.name.starts_with("var/") || !seen.insert(name).second) {
            continue;
        }
        const long long id = parse_int(by_name["var/" + name + "/type"].text()).value_or(0);
        Attribute& variable =
            variables.emplace_back(attribute_for(name, by_name["var/" + name + "/value"], *plan, project_));
        if (id == node_path_id && by_name["prefetch_nodepath_vars"].text() != "false") {
            variable.type = "entity";
        } else if (const VariantType* const type = variant_type(id);
                   type != nullptr && !variable.value.starts_with("Resource(")) {
            variable.type = type->graft_name;
        }
    }
    return variables;
}

Element LimboReader::read_task(const Section& task, std::size_t depth) {
    Element element{.type = task.type(),
                    .location = task.location(),
                    .label = task.property("custom_name").string().value_or(""),
                    .is_disabled = task.property("_enabled").text() == "false"};
    if (element.type.empty() || !chain_.insert(&task).second) {
        throw Refusal{element.location, element.type.empty()
                                            ? R"(a task needs a "type")"
                                            : "this task is below itself; tasks cannot form a cycle"};
    }
    project_.budget.spend_node(element.location, depth);
    project_.budget.spend_text(element.location, element.type.size() + element.label.size());
    if (Script* const script = scripts_.find(task.property("script"), task)) {
        scripts_.adopt(element, *script, kind_of_class(element.type));
    }
    const bool is_scope = element.type == "BTSubtree" || element.type == "BTNewScope";
    for (const Property& property : task.properties) {
        const bool is_of_scope =
            is_scope && (property.name == "subtree" || property.name == "blackboard_plan");
        if (!is_structural(property.name) && !is_of_scope && !property.value.is_null()) {
            add_attribute(element, property, task, project_);
        }
    }
    read_children(element, task, depth);
    if (is_scope) {
        read_scope(element, task, depth);
    }
    element.is_custom = element.is_custom || !is_limbo_task(element.type);
    chain_.erase(&task);
    return element;
}

/// A comment goes to the task after it, or else to its parent. Tasks below one never run.
void LimboReader::read_children(Element& element, const Section& task, std::size_t depth) {
    std::string comments;
    for (const Value reference : task.property("children").items()) {
        const Section* const section = project_.follow(reference, task);
        if (section == nullptr) {
            report_.warn(element, "has a child that is " + detail::printable(reference.text()) +
                                      ", which is left out");
            continue;
        }
        Element child = read_task(*section, depth + 1);
        if (child.type == "BTComment" && child.children.empty()) {
            add_comment(comments, child);
            continue;
        }
        add_line(comments, child.description);
        child.description = std::exchange(comments, {});
        child.is_disabled = child.is_disabled || child.type == "BTComment";
        element.children.push_back(std::move(child));
    }
    element.description = comments;
}

void LimboReader::read_scope(Element& element, const Section& task, std::size_t depth) {
    const Section* const plan = project_.follow(task.property("blackboard_plan"), task);
    std::vector<Attribute> variables = variables_in(plan);
    if (element.type == "BTNewScope") {
        Element inside{.type = "BTDecorator",
                       .location = element.location,
                       .children = std::exchange(element.children, {})};
        const bool has_one = inside.children.size() == 1 && !inside.children[0].is_disabled;
        element.callee = source_.trees.size();
        source_.trees.push_back(
            {.library = Library::LimboAi,
             .name = stem_of(task.file->path()) + '_' + (element.label.empty() ? "scope" : element.label),
             .location = element.location,
             .root = std::move(has_one ? inside.children[0] : inside),
             .properties = std::exchange(variables, {})});
    } else if (const Section* const subtree = project_.follow(task.property("subtree"), task)) {
        element.callee = add_tree(*subtree, stem_of(subtree->file->path()), depth);
    }
    for (Attribute& variable : variables) {
        variable.name.insert(0, "var/");
        element.attributes.push_back(std::move(variable));
    }
    for (const Property& property : plan != nullptr ? plan->properties : std::vector<Property>{}) {
        const std::string outer = property.value.string().value_or("");
        if (property.name.starts_with("mapping/") && !outer.empty()) {
            element.attributes.push_back({.name = property.name, .value = outer, .is_entry = true});
        }
    }
    check_port_count(element.location, element.attributes.size());
}

}  // namespace graft::importer::godot
