#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/registry.hpp>

#include "nodes/builtins.hpp"
#include "schema/nodes_file.hpp"
#include "schema/tree_schema.hpp"

namespace graft {

namespace {

/// The number with the fewest digits that is the same `float`.
double shortest_decimal(double number) {
    if (std::abs(number) < double{std::numeric_limits<float>::max()}) {
        std::array<char, 32> text{};
        const char* const end =
            std::to_chars(text.data(), text.data() + text.size(), static_cast<float>(number)).ptr;
        std::from_chars(text.data(), end, number);
    }
    return number;
}

}  // namespace

void detail::shorten_floats(ParamSpec& param) {
    if (param.default_value) {
        param.default_value = std::make_shared<const double>(
            shortest_decimal(*static_cast<const double*>(param.default_value.get())));
    }
    for (std::optional<double>* bound : {&param.min, &param.max}) {
        if (*bound) {
            *bound = shortest_decimal(**bound);
        }
    }
}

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
