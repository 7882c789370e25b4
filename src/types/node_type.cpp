// A node type, filled in from what the public templates declare.
#include "types/node_type.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

namespace graft::detail {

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

void shorten_floats(ParamSpec& param) {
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

}  // namespace

NodeKind kind_named(std::string_view name) {
    for (const NodeKind kind :
         {NodeKind::Condition, NodeKind::Service, NodeKind::Decorator, NodeKind::Composite}) {
        if (name == to_string(kind)) {
            return kind;
        }
    }
    return NodeKind::Action;
}

std::shared_ptr<void> adopt(const Owned& owned) {
    return owned.object != nullptr ? std::shared_ptr<void>{owned.object, owned.destroy} : nullptr;
}

ParamSpec& NodeType::add_param(std::string_view param_name, const void* member, ConnectFunction connect) {
    ParamSpec& param = params.emplace_back();
    param.name = param_name;
    param.member_offset = static_cast<std::size_t>(static_cast<const std::byte*>(member) -
                                                   static_cast<const std::byte*>(prototype.get()));
    param.connect = connect;
    return param;
}

void* TypeEntry::prototype() const noexcept {
    return type_->prototype.get();
}

void TypeEntry::describe(std::string_view description) const {
    type_->description = description;
}

void TypeEntry::accept_any_params() const noexcept {
    type_->accepts_any_params = true;
}

void TypeEntry::add(const ParamDeclaration& param) const {
    ParamSpec& spec = type_->add_param(param.name, param.member, param.connect);
    spec.description = param.description;
    if (param.is_output) {
        spec.form = ParamForm::Output;
    } else if (param.literal_only) {
        spec.form = ParamForm::Literal;
    }
    spec.type = param.type;
    spec.required = param.required;
    spec.default_value = adopt(param.default_value);
    spec.min = param.min;
    spec.max = param.max;
    if (param.is_single_precision) {
        shorten_floats(spec);
    }
}

}  // namespace graft::detail
