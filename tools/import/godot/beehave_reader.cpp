#include "import/godot/beehave_reader.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "import/godot/attributes.hpp"
#include "import/godot/beehave_converter.hpp"
#include "import/literals.hpp"
#include "language/source/paths.hpp"

namespace graft::importer::godot {

namespace {

/// Empty unless the script is one of Beehave's own.
std::string stock_class_at(const std::string& path) {
    static const std::map<std::string_view, std::string> classes{
        {"blackboard.gd", "Blackboard"},
        {"nodes/beehave_tree.gd", "BeehaveTree"},
        {"nodes/beehave_root.gd", "BeehaveTree"},
        {"nodes/beehave_node.gd", "BeehaveNode"},
        {"nodes/composites/selector.gd", "SelectorComposite"},
        {"nodes/composites/selector_random.gd", "SelectorRandomComposite"},
        {"nodes/composites/selector_reactive.gd", "SelectorReactiveComposite"},
        {"nodes/composites/sequence.gd", "SequenceComposite"},
        {"nodes/composites/sequence_random.gd", "SequenceRandomComposite"},
        {"nodes/composites/sequence_reactive.gd", "SequenceReactiveComposite"},
        {"nodes/composites/sequence_star.gd", "SequenceStarComposite"},
        {"nodes/composites/simple_parallel.gd", "SimpleParallelComposite"},
        {"nodes/decorators/cooldown.gd", "CooldownDecorator"},
        {"nodes/decorators/delayer.gd", "DelayDecorator"},
        {"nodes/decorators/failer.gd", "AlwaysFailDecorator"},
        {"nodes/decorators/inverter.gd", "InverterDecorator"},
        {"nodes/decorators/limiter.gd", "LimiterDecorator"},
        {"nodes/decorators/repeater.gd", "RepeaterDecorator"},
        {"nodes/decorators/succeeder.gd", "AlwaysSucceedDecorator"},
        {"nodes/decorators/time_limiter.gd", "TimeLimiterDecorator"},
        {"nodes/decorators/until_fail.gd", "UntilFailDecorator"},
        {"nodes/leaves/action.gd", "ActionLeaf"},
        {"nodes/leaves/condition.gd", "ConditionLeaf"},
        {"nodes/leaves/leaf.gd", "Leaf"},
        {"nodes/leaves/blackboard_compare.gd", "BlackboardCompareCondition"},
        {"nodes/leaves/blackboard_erase.gd", "BlackboardEraseAction"},
        {"nodes/leaves/blackboard_has.gd", "BlackboardHasCondition"},
        {"nodes/leaves/blackboard_set.gd", "BlackboardSetAction"}};
    constexpr std::string_view folder = "/beehave/";
    const std::size_t at = path.rfind(folder);
    const auto found = at != std::string::npos
                           ? classes.find(std::string_view{path}.substr(at + folder.size()))
                           : classes.end();
    return found != classes.end() ? found->second : "";
}

/// By the class that it extends or, if its file is not there, by its folder.
std::string kind_of_script(const Script& script) {
    for (const auto& [ending, kind] : {std::pair{"ConditionLeaf", "condition"},
                                       {"Condition", "condition"},
                                       {"ActionLeaf", "action"},
                                       {"Action", "action"},
                                       {"Decorator", "decorator"},
                                       {"Composite", "composite"}}) {
        const bool is_in_folder = script.path.find('/' + std::string{kind} + "s/") != std::string::npos;
        if (script.library_base.empty() ? is_in_folder : script.library_base.ends_with(ending)) {
            return kind;
        }
    }
    return {};
}

/// Whether that file has a say in the node, or in any below it. Only naming a tree's actor is none.
bool is_touched_by(const SceneNode& node, const TextFile& file, bool is_top) {
    const Section& last = *node.sections.back();
    const bool only_instances =
        is_top && node.sections.size() > 1 &&
        std::ranges::all_of(last.properties, [](const Property& property) {
            return property.name.starts_with("actor") || is_of_the_editor(property.name);
        });
    return (last.file == &file && !only_instances) ||
           std::ranges::any_of(node.children,
                               [&](const auto& child) { return is_touched_by(*child, file, false); });
}

/// Null if the tree makes its own.
SceneNode* blackboard_of(SceneNode& tree) {
    const std::string path = tree.property("blackboard").string().value_or("");
    return path.empty() ? nullptr : tree.find(path);
}

/// A scene does not know what is above its root, so made-up steps stand for that.
std::string path_of(const SceneNode& node) {
    return (node.parent != nullptr ? path_of(*node.parent) : "/above/above/above") + '/' + node.name;
}

/// The node that a NodePath starts from is gone, so the path must start from the actor.
std::string from_actor(Value value, const std::string& node_path, const std::string& actor_path) {
    if (value.is_array() && value.text().find("NodePath(") != std::string_view::npos) {
        std::string items;
        for (const Value item : value.items()) {
            items += (items.empty() ? "" : ", ") +
                     (item.is_array() ? std::string{item.text()} : from_actor(item, node_path, actor_path));
        }
        return '[' + items + ']';
    }
    const std::string path = value.string().value_or("");
    if (value.constructor() != "NodePath" || path.empty() || path[0] == '/' || path[0] == '%') {
        return std::string{value.text()};
    }
    const std::filesystem::path target = detail::to_native(detail::tidy_path(node_path + '/' + path));
    return "NodePath(" +
           json_string(detail::from_native(target.lexically_relative(detail::to_native(actor_path)))) + ')';
}

}  // namespace

Script* BeehaveReader::script_of(const SceneNode& node) {
    const Section* const setter = node.setter_of("script");
    return setter != nullptr ? scripts_.find(setter->property("script"), *setter) : nullptr;
}

std::string BeehaveReader::class_of(const SceneNode& node) {
    const Script* const script = script_of(node);
    const std::string stock = script != nullptr ? stock_class_at(script->path) : "";
    return script == nullptr || !stock.empty() ? stock : script->library_base;
}

bool BeehaveReader::add_trees_of(const TextFile& file, bool was_found) {
    SceneNode& root = scenes_.expand(file);
    std::vector<SceneNode*> trees;
    std::vector<const SceneNode*> unread;
    find_trees(root, trees, unread);
    std::erase_if(trees, [&](SceneNode* tree) {
        const SceneNode* const board = blackboard_of(*tree);
        return was_found && !is_touched_by(*tree, file, true) &&
               (board == nullptr || board->sections.back()->file != &file);
    });
    const std::string stem = stem_of(file.path());
    for (SceneNode* const tree : trees) {
        add_tree(*tree, trees.size() == 1 ? stem : stem + '_' + tree->name);
    }
    const std::string base = class_of(root);
    const bool is_branch =
        trees.empty() && !was_found && (is_beehave_node(base) || base == "Composite" || base == "Decorator");
    if (is_branch) {
        actor_path_ = detail::tidy_path(path_of(root) + "/../..");
        source_.trees.push_back({.library = Library::Beehave,
                                 .name = stem,
                                 .location = root.sections.back()->location(),
                                 .root = read_node(root, path_of(root), 1)});
    }
    for (const Section* section : std::exchange(read_, {})) {
        if (section == &section->file->last_node()) {
            require_whole(*section->file, true);
        }
    }
    if (!was_found || !trees.empty()) {
        require_whole(file, trees.empty() && !is_branch &&
                                file.text().text().find("/beehave/") != std::string_view::npos);
    }
    if (!unread.empty() && trees.empty() && !is_branch && !was_found) {
        throw Refusal{unread[0]->fault->errors()};
    }
    if (!unread.empty()) {
        const Diagnostic first = unread[0]->fault->errors()[0];
        report_.warn(first.location(),
                     first.message() + "; any tree in that scene is left out" +
                         (unread.size() > 1
                              ? ", as in " + std::to_string(unread.size() - 1) + " more that cannot be read"
                              : ""));
    }
    return !trees.empty() || is_branch;
}

/// A scene has no closing line, so only what it declares can tell that more was to come.
void BeehaveReader::require_whole(const TextFile& file, bool ends_in_a_tree) {
    const Section* const unused = file.unused_declaration();
    if (unused == nullptr) {
        return;
    }
    const std::string sign =
        "it declares " + detail::in_quotes(unused->text_field("path")) + ", but no node uses that";
    if (ends_in_a_tree || !file.text().text().ends_with('\n')) {
        throw Refusal{unused->location(),
                      "this file is cut off: " + sign + "; if it is whole, save it again in Godot"};
    }
    report_.warn(unused->location(), "this file may be cut off: " + sign);
}

void BeehaveReader::find_trees(SceneNode& node, std::vector<SceneNode*>& trees,
                               std::vector<const SceneNode*>& unread) {
    if (class_of(node) == "BeehaveTree") {
        trees.push_back(&node);
        return;
    }
    const Section& maker = *node.sections[0];
    if (node.fault &&
        maker.file->declaration_of(maker.field("instance"), maker)->text_field("path").ends_with("scn")) {
        unread.push_back(&node);
    }
    for (const auto& child : node.children) {
        find_trees(*child, trees, unread);
    }
}

void BeehaveReader::add_tree(SceneNode& node, const std::string& name) {
    std::string actor = node.property("actor").string().value_or("");
    actor = actor.empty() ? node.property("actor_node_path").string().value_or("") : actor;
    const bool is_elsewhere = !actor.empty() && actor != ".." && actor != ".";
    actor_path_ = detail::tidy_path(path_of(node) + '/' + (is_elsewhere ? actor : ".."));
    Element top = read_node(node, path_of(node), 1);
    std::erase_if(top.attributes, [](const Attribute& setting) {
        return setting.name == "actor" || setting.name == "actor_node_path";
    });
    if (is_elsewhere) {
        report_.warn(top, "acts for " + detail::in_quotes(actor) + "; make that the actor of its GraftAgent");
    }
    SourceTree tree{.library = Library::Beehave,
                    .name = name,
                    .location = top.location,
                    .description = std::exchange(top.description, {})};
    read_blackboard(node, tree);
    if (top.is_custom) {
        report_.warn(top, "extends BeehaveTree, and what its script adds is left out");
    }
    top.type = "BeehaveTree";
    top.is_custom = false;
    if (!top.children.empty()) {
        tree.root = std::move(top);
    }
    source_.trees.push_back(std::move(tree));
}

void BeehaveReader::read_blackboard(SceneNode& tree_node, SourceTree& tree) {
    const SceneNode* const board = blackboard_of(tree_node);
    if (board == nullptr) {
        return;
    }
    if (const auto [first, is_new] = blackboards_.try_emplace(board, tree.name); !is_new) {
        report_.warn(tree.location,
                     "the tree " + detail::in_quotes(tree.name) +
                         " behaves differently: it shares a Blackboard with " +
                         detail::in_quotes(first->second) +
                         R"(; here each agent has its own keys, unless you move them to "shared")");
    }
    const Section* const setter = board->setter_of("blackboard");
    const std::vector<Value> items = board->property("blackboard").items();
    for (std::size_t at = 0; setter != nullptr && at + 1 < items.size(); at += 2) {
        tree.properties.push_back(attribute_for(items[at].string().value_or(std::string{items[at].text()}),
                                                items[at + 1], *setter, project_));
    }
}

Element BeehaveReader::read_node(const SceneNode& node, const std::string& path, std::size_t depth) {
    Script& script = *script_of(node);
    Element element{.type = stock_class_at(script.path),
                    .location = node.sections.back()->location(),
                    .label = node.name,
                    .description = node.property("editor_description").string().value_or("")};
    project_.budget.spend_node(element.location, depth);
    project_.budget.spend_text(element.location, path.size() + element.description.size());
    if (element.type.empty()) {
        scripts_.adopt(element, script, kind_of_script(script));
    }
    for (const Section* section : node.sections) {
        read_.insert(section);
        for (const Property& property : section->properties) {
            if (!is_of_the_editor(property.name)) {
                add_attribute(element, property, *section, project_);
            }
        }
    }
    // Godot writes null for a property that a script gained after the scene was made.
    std::erase_if(element.attributes,
                  [](const Attribute& attribute) { return Value{attribute.value}.is_null(); });
    for (Attribute& attribute : element.attributes) {
        attribute.value = from_actor(Value{attribute.value}, path, actor_path_);
    }
    read_children(element, node, path, depth);
    return element;
}

void BeehaveReader::read_children(Element& element, const SceneNode& node, const std::string& path,
                                  std::size_t depth) {
    for (const auto& child : node.children) {
        if (child->fault) {
            throw Refusal{child->fault->errors()};
        }
        const Section& section = *child->sections.back();
        const std::string type = child->sections[0]->type();
        const bool has_script = script_of(*child) != nullptr;
        const bool wants_children = element.type.ends_with("Composite") ||
                                    element.type.ends_with("Decorator") || element.type == "BeehaveTree";
        if (wants_children && !has_script && type == "Node" &&
            child->sections[0] == &child->sections[0]->file->last_node()) {
            throw Refusal{child->sections[0]->location(),
                          "this file is cut off: its last node, in a tree, has no script"};
        }
        const std::string base = class_of(*child);
        if (has_script && type == "Node" && base != "Blackboard" && base != "Node") {
            element.children.push_back(read_node(*child, path + '/' + child->name, depth + 1));
        } else if (base != "Blackboard") {
            report_.warn(section.location(),
                         detail::in_quotes(child->name) +
                             " is no behavior node, so it and any nodes below it are left out");
        }
    }
}

}  // namespace graft::importer::godot
