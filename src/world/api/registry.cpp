#include <utility>

#include <nlohmann/json.hpp>

#include <graft/registry.hpp>

#include "language/schema/nodes_file.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/schema/value_json.hpp"
#include "language/source/problems.hpp"
#include "nodes/builtins.hpp"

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

RegistryBase::~RegistryBase() = default;

detail::TypeEntry RegistryBase::add(std::string_view name, const detail::NodeCode& code,
                                    const detail::Owned& prototype) {
    detail::NodeType type{code, std::string{name}};
    type.prototype = adopt(prototype);
    return {*core_, core_->add(std::move(type))};
}

void RegistryBase::add_value_type(std::string_view name, detail::TypeId id, const detail::ObjectOps& ops) {
    core_->add_value_type(std::string{name}, id, ops, sketch_of(ops));
}

Diagnostics RegistryBase::diagnostics() const {
    detail::Problems problems;
    for (const std::string& mistake : core_->mistakes()) {
        problems.error({"the registry"}, mistake);
    }
    return problems.diagnostics();
}

std::string RegistryBase::to_nodes_json() const {
    return detail::to_text(detail::write_nodes_file(*core_), 2) + '\n';
}

std::string RegistryBase::to_schema() const {
    return detail::to_text(detail::make_tree_schema(*core_), 2) + '\n';
}

}  // namespace graft
