#include "types/catalog.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "types/heap_list.hpp"
#include "types/mistakes.hpp"

namespace graft::detail {

namespace {

constexpr std::array builtin_kinds{ValueKind::Bool,   ValueKind::Int,  ValueKind::Float,
                                   ValueKind::String, ValueKind::Vec3, ValueKind::Entity};

const NodeType* find_in(const Catalog::Types& types, std::string_view name) {
    const auto found = types.find(name);
    return found == types.end() ? nullptr : found->second.get();
}

/// A game's own type may take the name or the C++ type of `tree`, or of a list.
bool can_be_hidden(const ValueType& type) {
    return &type == &tree_type() || type.item_type != nullptr;
}

}  // namespace

std::vector<std::string_view> names_of(const Catalog::Types& types) {
    std::vector<std::string_view> names;
    names.reserve(types.size());
    for (const auto& [name, type] : types) {
        names.emplace_back(name);
    }
    return names;
}

std::string weighted_types(const Catalog& catalog) {
    std::vector<std::string_view> names;
    for (const auto& [name, type] : catalog.nodes()) {
        if (type->takes_weights()) {
            names.emplace_back(name);
        }
    }
    return names.empty() ? "a type that takes weights" : one_of(names);
}

std::shared_ptr<NodeType>& Catalog::add(NodeDefinition definition) {
    NodeType type{std::move(definition)};
    for (ParamDefinition& param : type.params) {
        keep_default(param, type.name);
    }
    Types& types = type.kind == NodeKind::Service ? services_ : nodes_;
    const NodeType* earlier = find_in(types, type.name);
    if (earlier != nullptr && earlier->origin != Origin::Builtin) {
        mistakes_.push_back(in_quotes(type.name) + " is registered twice");
    } else if (type.name.empty()) {
        mistakes_.push_back(with_article(to_string(type.kind)) + " is registered without a name");
    }
    std::shared_ptr<NodeType>& entry = types[type.name];
    entry = std::make_shared<NodeType>(std::move(type));
    return entry;
}

const void* Catalog::keep(std::shared_ptr<const void> object) {
    return kept_.emplace_back(std::move(object)).get();
}

void Catalog::keep_default(ParamDefinition& param, std::string_view owner) {
    if (param.default_value == nullptr) {
        return;
    }
    const bool takes_default = param.form <= ParamForm::Literal;
    const ValueType* type = takes_default ? type_of(param) : nullptr;
    if (type == nullptr) {
        add_mistake(
            "the param " + in_quotes(param.name) + " of " + in_quotes(owner) + " has a default, " +
            (takes_default ? "so its value type must be registered first" : "which its form cannot have"));
    }
    param.default_value = type != nullptr ? keep(make_object(*type->ops, param.default_value)) : nullptr;
}

void Catalog::mark_builtin() {
    for (Types* types : {&nodes_, &services_}) {
        for (auto& [name, type] : *types) {
            type->origin = Origin::Builtin;
        }
    }
}

void Catalog::give_structure(const std::string& name, Structure structure, decltype(NodeType::link) link) {
    NodeType& type = *nodes_.at(name);
    type.structure = structure;
    type.link = link;
}

void Catalog::make_state_type(const std::string& name) {
    state_type_ = std::move(nodes_.extract(name).mapped());
    state_type_->origin = Origin::Builtin;
}

void Catalog::set_keyed_subtree_type(NodeDefinition definition) {
    keyed_subtree_type_ = std::make_shared<NodeType>(std::move(definition));
    keyed_subtree_type_->origin = Origin::Builtin;
    keyed_subtree_type_->structure = Structure::KeyedSubTree;
}

void Catalog::add_value_type(std::string name, TypeId id, const ObjectOps& ops, ValueSketch sketch,
                             const std::optional<ListType>& list) {
    const auto* const kept = static_cast<const ObjectOps*>(keep(std::make_shared<const ObjectOps>(ops)));
    add_with_list({std::move(name), id, kept, false, std::move(sketch)}, list);
}

const ValueType& Catalog::add_opaque_type(std::string name, ValueSketch sketch) {
    ListType texts = list_type<std::string>();
    texts.id = {ValueKind::Custom};
    return add_with_list(
        {std::move(name), {ValueKind::Custom}, &value_ops<std::string>, true, std::move(sketch)}, texts);
}

const ValueType& Catalog::add_with_list(ValueType described, const std::optional<ListType>& list) {
    const auto type = std::make_shared<ValueType>(std::move(described));
    const ValueType* const twin = find_value_type(type->id);
    if (type->name.empty()) {
        mistakes_.emplace_back("a value type is registered without a name");
    } else if (!is_free_type_name(type->name)) {
        mistakes_.push_back("the value type name " + in_quotes(type->name) + " is already taken");
    } else if (twin != nullptr && !can_be_hidden(*twin)) {
        mistakes_.push_back("one C++ type is registered as both " + in_quotes(twin->name) + " and " +
                            in_quotes(type->name));
    }
    const ListType lists = list ? *list : heap_list_of(*type);
    const auto* const list_ops =
        static_cast<const ObjectOps*>(keep(std::make_shared<const ObjectOps>(lists.object)));
    type->list_type = static_cast<const ValueType*>(
        keep(std::make_shared<const ValueType>(make_list_of(*type, lists, *list_ops))));

    custom_types_by_name_.emplace(type->name, type.get());
    if (type->id.custom != nullptr) {
        custom_types_by_cpp_type_.emplace(type->id.custom, type.get());
    }
    return *custom_types_.emplace_back(type);
}

const NodeType* Catalog::find_node(std::string_view name) const {
    return find_in(nodes_, name);
}

const NodeType* Catalog::find_service(std::string_view name) const {
    return find_in(services_, name);
}

bool Catalog::is_free_type_name(std::string_view name) const {
    const ValueType* const namesake = find_value_type(name);
    return namesake == nullptr || can_be_hidden(*namesake);
}

std::vector<const ValueType*> Catalog::value_types() const {
    std::vector<const ValueType*> types;
    types.reserve(builtin_kinds.size() + custom_types_.size());
    for (const ValueKind kind : builtin_kinds) {
        types.push_back(&builtin_type(kind));
    }
    if (!custom_types_by_name_.contains(tree_type().name)) {
        types.push_back(&tree_type());
    }
    for (const auto& type : custom_types_) {
        types.push_back(type.get());
    }
    return types;
}

const ValueType* Catalog::find_value_type(std::string_view name) const {
    for (const ValueKind kind : builtin_kinds) {
        if (builtin_type(kind).name == name) {
            return &builtin_type(kind);
        }
    }
    if (const auto found = custom_types_by_name_.find(name); found != custom_types_by_name_.end()) {
        return found->second;
    }
    if (name.ends_with("[]") && !name.ends_with("[][]")) {
        const ValueType* const item = find_value_type(name.substr(0, name.size() - 2));
        return item != nullptr ? item->list_type : nullptr;
    }
    return name == tree_type().name ? &tree_type() : nullptr;
}

const ValueType* Catalog::find_value_type(TypeId id) const {
    if (id.kind != ValueKind::Custom) {
        return &builtin_type(id.kind);
    }
    if (id.custom == nullptr) {
        return nullptr;
    }
    if (const auto found = custom_types_by_cpp_type_.find(id.custom);
        found != custom_types_by_cpp_type_.end()) {
        return found->second;
    }
    const auto twin = std::ranges::find_if(custom_types_, [&](const auto& type) { return type->id == id; });
    if (twin != custom_types_.end()) {
        return twin->get();
    }
    for (const ValueType* item : value_types()) {
        if (item->list_type->id == id) {
            return item->list_type;
        }
    }
    return id == tree_type().id ? &tree_type() : nullptr;
}

const ValueType* Catalog::type_of(const ParamDefinition& param) const {
    if (param.form >= ParamForm::Condition) {
        return &builtin_type(param.form == ParamForm::Condition ? ValueKind::Bool : ValueKind::String);
    }
    return find_value_type(param.type);
}

std::vector<std::string> Catalog::mistakes() const {
    std::vector<std::string> mistakes = mistakes_;
    for (const Types* types : {&nodes_, &services_}) {
        for (const auto& [name, type] : *types) {
            if (type->origin != Origin::Builtin) {
                std::ranges::move(mistakes_in(*type, *this), std::back_inserter(mistakes));
            }
        }
    }
    return mistakes;
}

}  // namespace graft::detail
