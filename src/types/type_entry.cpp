// The library's half of Registry's templates and their builders.
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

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
    std::array<char, 32> text{};
    char* const end = std::to_chars(text.data(), text.data() + text.size(), static_cast<float>(number)).ptr;
    return nlohmann::json::parse(text.data(), end).get<double>();
}

std::size_t offset_within(const void* prototype, const void* member) {
    return static_cast<std::size_t>(static_cast<const std::byte*>(member) -
                                    static_cast<const std::byte*>(prototype));
}

}  // namespace

const void* keep(Catalog& catalog, const Owned& object) {
    return catalog.keep(std::shared_ptr<void>{object.object, object.destroy});
}

NodeDefinition& TypeEntry::definition() const noexcept {
    return *type_;
}

void TypeEntry::describe(std::string_view description) const {
    type_->description = description;
}

void TypeEntry::set_traits(const NodeTraits& traits) const {
    type_->traits = traits;
    type_->traits.can_refuse = type_->refuses != nullptr;
}

ParamDefinition& TypeEntry::add(const void* member, std::string_view name,
                                std::string_view description) const {
    return type_->params.emplace_back(ParamDefinition{.name = std::string{name},
                                                      .description = std::string{description},
                                                      .inlined = {offset_within(type_->user, member)}});
}

void TypeEntry::declare(const DynamicParam& member, const ParamDefinition& param) const {
    ParamDefinition& added = type_->params.emplace_back(param);
    added.inlined = {offset_within(type_->user, &member)};
    catalog_->keep_default(added, type_->name);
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
