#include "types/catalog.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <utility>

#include "base/text.hpp"
#include "types/mistakes.hpp"

namespace graft::detail {

namespace {

constexpr std::array builtin_kinds{ValueKind::Bool,   ValueKind::Int,  ValueKind::Float,
                                   ValueKind::String, ValueKind::Vec3, ValueKind::Entity};

const NodeType* find_in(const Catalog::Types& types, std::string_view name) {
    const auto found = types.find(name);
    return found == types.end() ? nullptr : &found->second;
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
        if (type.takes_weights()) {
            names.emplace_back(name);
        }
    }
    return names.empty() ? "a type that takes weights" : one_of(names);
}

NodeType& Catalog::add(NodeDefinition definition) {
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
    NodeType& entry = types[type.name];
    entry = std::move(type);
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
            type.origin = Origin::Builtin;
        }
    }
}

void Catalog::give_structure(const std::string& name, Structure structure, decltype(NodeType::link) link) {
    NodeType& type = nodes_.at(name);
    type.structure = structure;
    type.link = link;
}

void Catalog::make_state_type(const std::string& name) {
    state_type_ = std::move(nodes_.extract(name).mapped());
    state_type_.origin = Origin::Builtin;
}

void Catalog::add_value_type(std::string name, TypeId id, const ObjectOps& ops, ValueSketch sketch) {
    const auto* const kept = static_cast<const ObjectOps*>(keep(std::make_shared<const ObjectOps>(ops)));
    add_value_type(
        std::make_shared<const ValueType>(ValueType{std::move(name), id, kept, false, std::move(sketch)}));
}

const ValueType& Catalog::add_opaque_type(std::string name, ValueSketch sketch) {
    const auto type = std::make_shared<ValueType>(
        ValueType{std::move(name), {ValueKind::Custom}, &value_ops<std::string>, true, std::move(sketch)});
    add_value_type(type);
    return *type;
}

void Catalog::add_value_type(std::shared_ptr<const ValueType> type) {
    if (type->name.empty()) {
        mistakes_.emplace_back("a value type is registered without a name");
    } else if (find_value_type(type->name) != nullptr) {
        mistakes_.push_back("the value type name " + in_quotes(type->name) + " is already taken");
    } else if (const ValueType* earlier = find_value_type(type->id)) {
        mistakes_.push_back("one C++ type is registered as both " + in_quotes(earlier->name) + " and " +
                            in_quotes(type->name));
    }
    custom_types_by_name_.emplace(type->name, type.get());
    if (type->id.custom != nullptr) {
        custom_types_by_cpp_type_.emplace(type->id.custom, type.get());
    }
    custom_types_.push_back(std::move(type));
}

const NodeType* Catalog::find_node(std::string_view name) const {
    return find_in(nodes_, name);
}

const NodeType* Catalog::find_service(std::string_view name) const {
    return find_in(services_, name);
}

std::vector<const ValueType*> Catalog::value_types() const {
    std::vector<const ValueType*> types;
    types.reserve(builtin_kinds.size() + custom_types_.size());
    for (const ValueKind kind : builtin_kinds) {
        types.push_back(&builtin_type(kind));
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
    const auto found = custom_types_by_name_.find(name);
    return found != custom_types_by_name_.end() ? found->second : nullptr;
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
    return twin != custom_types_.end() ? twin->get() : nullptr;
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
            if (type.origin != Origin::Builtin) {
                std::ranges::move(mistakes_in(type, *this), std::back_inserter(mistakes));
            }
        }
    }
    return mistakes;
}

}  // namespace graft::detail
