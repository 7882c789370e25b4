#include <utility>

#include <nlohmann/json.hpp>

#include <graft/registry.hpp>

#include "base/text.hpp"
#include "language/schema/nodes_file.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/schema/value_json.hpp"
#include "language/source/problems.hpp"
#include "nodes/builtins.hpp"
#include "types/mistakes.hpp"

namespace graft {

RegistryBase::RegistryBase() : core_(std::make_unique<detail::Catalog>(detail::builtin_catalog())) {}

RegistryBase::RegistryBase(const RegistryBase& other)
    : core_(std::make_unique<detail::Catalog>(*other.core_)) {}

RegistryBase& RegistryBase::operator=(const RegistryBase& other) {
    if (this != &other) {
        *core_ = *other.core_;
    }
    return *this;
}

void RegistryBase::add(const NodeDefinition& definition) {
    core_->add(definition);
    if (definition.tick == nullptr) {
        core_->add_mistake(detail::in_quotes(definition.name) + " has no tick function");
    }
}

void RegistryBase::add_value_type(std::string_view name, const ObjectType& type, detail::TypeId id,
                                  const std::optional<detail::ListType>& list) {
    if (type.serialize == nullptr || !detail::is_storable(type)) {
        core_->add_mistake("the value type " + detail::in_quotes(name) + " needs a serialize function, " +
                           std::string{detail::storable_in_words});
        return;
    }
    const detail::ObjectOps ops{type};
    core_->add_value_type(std::string{name}, id, ops, sketch_of(ops), list);
}

std::optional<OwnedValue> RegistryBase::make_value(std::string_view type) const {
    const detail::ValueType* const found = core_->find_value_type(type);
    return found != nullptr ? std::optional{detail::Access::make<OwnedValue>(*found)} : std::nullopt;
}

const NodeDefinition* RegistryBase::find_node(std::string_view name) const {
    return core_->find_node(name);
}

const NodeDefinition* RegistryBase::find_service(std::string_view name) const {
    return core_->find_service(name);
}

std::vector<const NodeDefinition*> RegistryBase::definitions() const {
    std::vector<const NodeDefinition*> all;
    for (const detail::Catalog::Types* types : {&core_->nodes(), &core_->services()}) {
        for (const auto& [name, type] : *types) {
            all.push_back(type.get());
        }
    }
    return all;
}

Diagnostics RegistryBase::diagnostics() const {
    detail::Problems problems;
    for (const std::string& mistake : core_->mistakes()) {
        problems.error({"the registry"}, mistake);
    }
    return problems.diagnostics();
}

std::string RegistryBase::to_nodes_json() const {
    return detail::nodes_file_text(*core_);
}

std::string RegistryBase::to_schema() const {
    return detail::to_text(detail::make_tree_schema(*core_), 2) + '\n';
}

}  // namespace graft
