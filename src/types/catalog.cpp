#include "types/catalog.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace graft::detail {

namespace {

constexpr std::array builtin_kinds{ValueKind::Bool,   ValueKind::Int,  ValueKind::Float,
                                   ValueKind::String, ValueKind::Vec3, ValueKind::Entity};

const NodeType* find_in(const Catalog::Types& types, std::string_view name) {
    const auto found = types.find(name);
    return found == types.end() ? nullptr : &found->second;
}

bool is_number(const ParamSpec& param) {
    return param.type.kind == ValueKind::Int || param.type.kind == ValueKind::Float;
}

bool default_is_in_range(const ParamSpec& param) {
    if (!param.default_value || !is_number(param)) {
        return true;
    }
    const void* stored = param.default_value.get();
    const double value = param.type.kind == ValueKind::Int
                             ? static_cast<double>(*static_cast<const std::int64_t*>(stored))
                             : *static_cast<const double*>(stored);
    return value >= param.min.value_or(value) && value <= param.max.value_or(value);
}

}  // namespace

const void* keep(Catalog& catalog, const Owned& callback) {
    return catalog.callbacks_.emplace_back(adopt(callback)).get();
}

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

NodeType& Catalog::add(NodeType type) {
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

void Catalog::add_value_type(std::string name, TypeId id, const ObjectOps& ops, ValueSketch sketch) {
    add_value_type(
        std::make_shared<const ValueType>(ValueType{std::move(name), id, &ops, false, std::move(sketch)}));
}

const ValueType& Catalog::add_opaque_type(std::string name, ValueSketch sketch) {
    const auto type = std::make_shared<ValueType>(
        ValueType{std::move(name), {}, &value_ops<std::string>, true, std::move(sketch)});
    type->id = {ValueKind::Custom, type.get()};
    add_value_type(type);
    return *type;
}

void Catalog::add_value_type(std::shared_ptr<const ValueType> type) {
    if (find_value_type(type->name) != nullptr) {
        mistakes_.push_back("the value type name " + in_quotes(type->name) + " is already taken");
    } else if (const ValueType* earlier = find_value_type(type->id)) {
        mistakes_.push_back("one C++ type is registered as both " + in_quotes(earlier->name) + " and " +
                            in_quotes(type->name));
    }
    custom_types_by_name_.emplace(type->name, type.get());
    custom_types_by_tag_.emplace(type->id.custom, type.get());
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
    const auto found = custom_types_by_tag_.find(id.custom);
    return found != custom_types_by_tag_.end() ? found->second : nullptr;
}

std::vector<std::string> Catalog::mistakes() const {
    std::vector<std::string> mistakes = mistakes_;
    for (const Types* types : {&nodes_, &services_}) {
        for (const auto& [name, type] : *types) {
            std::ranges::move(mistakes_in(type), std::back_inserter(mistakes));
        }
    }
    return mistakes;
}

std::vector<std::string> Catalog::mistakes_in(const NodeType& type) const {
    std::vector<std::string> mistakes;
    std::set<std::string_view> seen;
    for (const ParamSpec& param : type.params) {
        const auto report = [&](std::string_view what) {
            mistakes.push_back("the param " + in_quotes(param.name) + " of " + in_quotes(type.name) + ' ' +
                               std::string{what});
        };
        if (!seen.insert(param.name).second) {
            report("is declared twice");
        } else if (find_value_type(param.type) == nullptr) {
            report("has a C++ type that is not registered; call Registry::value_type for it");
        } else if ((param.min || param.max) && !is_number(param)) {
            report("has a range, but is not a number");
        } else if (param.min && param.max && *param.min > *param.max) {
            report("has a min above its max");
        } else if (!default_is_in_range(param)) {
            report("has a default outside its range");
        }
    }
    return mistakes;
}

}  // namespace graft::detail
