// The library's half of Registry's templates and their builders.
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <utility>

#include <graft/registry.hpp>

#include "types/catalog.hpp"

namespace graft {
namespace detail {
namespace {

/// The number with the fewest digits that is the same `float`: 0.1, not 0.10000000149.
double shortest_decimal(double number) {
    if (!(std::abs(number) < double{std::numeric_limits<float>::max()})) {
        return number;
    }
    // Apple's library has std::to_chars for floats only from macOS 13.3 on.
    double decimal = number;
    for (int digits = 0; digits < std::numeric_limits<float>::max_digits10; ++digits) {
        std::array<char, 32> text{};
        std::ignore = std::snprintf(text.data(), text.size(), "%.*e", digits, number);
        // The locale chooses the decimal point that the two agree on.
        decimal = std::strtod(text.data(), nullptr);
        if (static_cast<float>(decimal) == static_cast<float>(number)) {
            break;
        }
    }
    return decimal;
}

std::size_t offset_within(const void* prototype, const void* member) {
    return static_cast<std::size_t>(static_cast<const std::byte*>(member) -
                                    static_cast<const std::byte*>(prototype));
}

}  // namespace

const void* keep(Catalog& catalog, const Owned& object) {
    return catalog.keep(std::shared_ptr<void>{object.object, object.destroy});
}

NodeDefinition& TypeEntry::definition() const {
    if (type_->use_count() > 1) {
        *type_ = std::make_shared<NodeType>(**type_);
    }
    return **type_;
}

void TypeEntry::describe(std::string_view description) const {
    definition().description = description;
}

void TypeEntry::set_traits(const NodeTraits& traits) const {
    definition().traits = traits;
    definition().traits.can_refuse = definition().refuses != nullptr;
}

ParamDefinition& TypeEntry::add(const void* member, std::string_view name,
                                std::string_view description) const {
    return definition().params.emplace_back(
        ParamDefinition{.name = std::string{name},
                        .description = std::string{description},
                        .inlined = {offset_within(definition().user, member)}});
}

void TypeEntry::declare(const DynamicParam& member, const ParamDefinition& param) const {
    ParamDefinition& added = definition().params.emplace_back(param);
    added.inlined = {offset_within(definition().user, &member)};
    catalog_->keep_default(added, definition().name);
}

void TypeEntry::complete(ParamDefinition& param) const {
    if (!param.inlined.is_single_precision) {
        return;
    }
    if (param.default_value != nullptr) {
        param.default_value =
            keep_copy(*catalog_, shortest_decimal(*static_cast<const double*>(param.default_value)));
    }
    for (std::optional<double>* bound : {&param.min, &param.max}) {
        if (*bound) {
            *bound = shortest_decimal(**bound);
        }
    }
}

}  // namespace detail

RegistryBase::RegistryBase(const detail::Catalog& types) : core_(std::make_unique<detail::Catalog>(types)) {}

RegistryBase::~RegistryBase() = default;

detail::TypeEntry RegistryBase::add_struct(std::string_view name, NodeDefinition&& definition) {
    definition.name = name;
    return {*core_, core_->add(std::move(definition))};
}

}  // namespace graft
