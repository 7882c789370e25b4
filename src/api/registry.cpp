#include <utility>

#include <nlohmann/json.hpp>

#include <graft/registry.hpp>

#include "nodes/builtins.hpp"
#include "schema/nodes_file.hpp"
#include "schema/tree_schema.hpp"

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

detail::NodeSpec& RegistryBase::add(detail::NodeSpec spec) {
    return core_->add({std::move(spec)});
}

void RegistryBase::add_value_type(std::string name, detail::TypeId id, const detail::ObjectOps& ops) {
    core_->add_value_type(std::move(name), id, ops);
}

std::string RegistryBase::to_nodes_json() const {
    return detail::to_text(detail::write_nodes_file(*core_), 2) + '\n';
}

std::string RegistryBase::to_schema() const {
    return detail::to_text(detail::make_tree_schema(*core_), 2) + '\n';
}

}  // namespace graft
