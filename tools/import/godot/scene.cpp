#include "import/godot/scene.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

void attach(SceneNode& parent, std::unique_ptr<SceneNode> child, std::size_t index) {
    child->parent = &parent;
    parent.children_by_name.emplace(child->name, child.get());
    parent.children.insert(
        parent.children.begin() + static_cast<std::ptrdiff_t>(std::min(index, parent.children.size())),
        std::move(child));
}

std::size_t depth_of(const SceneNode& node) {
    return node.parent != nullptr ? depth_of(*node.parent) + 1 : 1;
}

}  // namespace

const Section* SceneNode::setter_of(std::string_view property) const {
    const Section* last = nullptr;
    for (const Section* const section : sections) {
        last = section->property(property).text().empty() ? last : section;
    }
    return last;
}

Value SceneNode::property(std::string_view property) const {
    const Section* const setter = setter_of(property);
    return setter != nullptr ? setter->property(property) : Value{};
}

SceneNode* SceneNode::find(std::string_view path, bool stops_short) {
    SceneNode* node = this;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        const auto child = node->children_by_name.find(step);
        SceneNode* next = child != node->children_by_name.end() ? child->second : nullptr;
        if (step == "." || step == "..") {
            next = step == "." ? node : node->parent;
        }
        if (next == nullptr) {
            return stops_short ? node : nullptr;
        }
        node = next;
    }
    return node;
}

SceneNode& Scenes::expand(const TextFile& file) {
    const auto [place, is_new] = roots_.try_emplace(&file);
    if (!is_new && !place->second) {
        throw Refusal{{file.path()}, "this scene is instanced within itself; scenes cannot form a cycle"};
    }
    if (is_new) {
        budget_.spend_node({file.path()}, ++scenes_deep_);
        std::unique_ptr<SceneNode> root;
        for (const Section& section : file.sections()) {
            if (section.tag == "node" && root) {
                add(*root, section);
            } else if (section.tag == "node") {
                root = make(section, 1);
            }
        }
        --scenes_deep_;
        place->second = std::move(root);
    }
    return *place->second;
}

void Scenes::add(SceneNode& root, const Section& section) {
    const std::string path = section.text_field("parent");
    const std::string name = section.text_field("name");
    const bool is_override = section.field("type").is_null() && section.field("instance").is_null() &&
                             section.field("instance_placeholder").is_null();
    const std::string wanted = is_override ? path + '/' + name : path;
    SceneNode* const found = root.find(wanted);
    if (found != nullptr && is_override) {
        found->sections.push_back(&section);
        return;
    }
    SceneNode& parent = *root.find(wanted, true);
    if (found == nullptr && !parent.fault) {
        report_.warn(section.location(), detail::in_quotes(name) +
                                             " is left out, because the scene has no node at " +
                                             detail::in_quotes(wanted));
    } else if (!is_override) {
        // Below a scene that cannot be read, it goes as near to its place as it can.
        const long long index = parse_int(section.text_field("index")).value_or(-1);
        attach(parent, make(section, depth_of(parent) + 1), static_cast<std::size_t>(index));
    }
}

std::unique_ptr<SceneNode> Scenes::make(const Section& section, std::size_t depth) {
    budget_.spend_node(section.location(), depth);
    auto node = std::make_unique<SceneNode>();
    if (const Section* const instanced = section.file->declaration_of(section.field("instance"), section)) {
        std::shared_ptr<const Refusal>& fault = faults_by_path_[instanced->text_field("path")];
        const TextFile* file = nullptr;
        try {
            file = fault ? nullptr : &project_.open(*instanced);
            if (file != nullptr && !file->is_scene()) {
                throw Refusal{instanced->location(), "this is instanced, but is no scene"};
            }
        } catch (const Refusal& refusal) {
            fault = std::make_shared<Refusal>(refusal);
        }
        if (fault) {
            node->fault = fault;
        } else {
            node = copy(expand(*file), section, depth);
        }
    }
    node->name = section.text_field("name");
    node->sections.push_back(&section);
    return node;
}

std::unique_ptr<SceneNode> Scenes::copy(const SceneNode& original, const Section& instancer,
                                        std::size_t depth) {
    budget_.spend_text(instancer.location(),
                       original.name.size() + (original.sections.size() * sizeof(void*)));
    auto node = std::make_unique<SceneNode>(SceneNode{original.name, original.sections, original.fault});
    for (const auto& child : original.children) {
        budget_.spend_node(instancer.location(), depth + 1);
        attach(*node, copy(*child, instancer, depth + 1), node->children.size());
    }
    return node;
}

}  // namespace graft::importer::godot
