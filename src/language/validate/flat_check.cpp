#include "language/validate/flat_check.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace graft::detail {

namespace {

constexpr std::uint32_t kind_bit(JsonKind kind) {
    return 1U << static_cast<std::uint32_t>(kind);
}

/// `type` is a name, or a list of names.
std::uint32_t kinds_of_type(JsonRef type) {
    constexpr std::uint32_t integers = kind_bit(JsonKind::Whole) | kind_bit(JsonKind::Natural);
    constexpr std::array<std::pair<std::string_view, std::uint32_t>, 7> types{{
        {"null", kind_bit(JsonKind::Null)},
        {"boolean", kind_bit(JsonKind::Flag)},
        {"integer", integers},
        {"number", integers | kind_bit(JsonKind::Real)},
        {"string", kind_bit(JsonKind::Text)},
        {"array", kind_bit(JsonKind::List)},
        {"object", kind_bit(JsonKind::Object)},
    }};
    std::uint32_t kinds = 0;
    for (const JsonRef each : type) {
        kinds |= kinds_of_type(each);
    }
    for (const auto& [name, bits] : types) {
        kinds |= type.text() == name ? bits : 0;
    }
    return kinds;
}

std::size_t count_or(JsonRef keyword, std::size_t otherwise) {
    return keyword ? static_cast<std::size_t>(keyword.number()) : otherwise;
}

/// Exact for integers, where the JSON library would wrap one of 2^63 or more round to a negative one.
bool is_less_number(const Json& left, const Json& right) {
    const auto first = left.get<double>();
    const auto second = right.get<double>();
    if (first != second || left.is_number_float() || right.is_number_float()) {
        return first < second;
    }
    // The two have one sign, so their order is that of their bits.
    return left.get<std::uint64_t>() < right.get<std::uint64_t>();
}

}  // namespace

FlatCheck::FlatCheck(JsonRef schema)
    : kinds_(schema.find("type") ? kinds_of_type(schema.find("type")) : ~0U),
      choices_(schema.find("enum")),
      minimum_(schema.find("minimum")),
      maximum_(schema.find("maximum")),
      min_length_(count_or(schema.find("minLength"), 0)),
      min_items_(count_or(schema.find("minItems"), 0)),
      max_items_(count_or(schema.find("maxItems"), std::numeric_limits<std::size_t>::max())) {}

bool FlatCheck::accepts(JsonRef value) const {
    if ((kinds_ & kind_bit(value.kind())) == 0 || (choices_ && !is_a_choice(value))) {
        return false;
    }
    if (value.is_string()) {
        return std::cmp_greater_equal(std::ranges::count_if(value.text().view(), starts_character),
                                      min_length_);
    }
    if (value.is_array()) {
        return value.size() >= min_items_ && value.size() <= max_items_;
    }
    return !value.is_number() || is_in_range(value);
}

bool FlatCheck::is_in_range(JsonRef number) const {
    const Json value = number.surface();
    return (!minimum_ || !is_less_number(value, minimum_.surface())) &&
           (!maximum_ || !is_less_number(maximum_.surface(), value));
}

bool FlatCheck::is_a_choice(JsonRef value) const {
    // NOLINTNEXTLINE(readability-use-anyofallof): a JsonRef is no standard range.
    for (const JsonRef choice : choices_) {
        if (choice.is_string() ? value.is_string() && choice.text() == value.text()
                               : choice.surface() == value.surface()) {
            return true;
        }
    }
    return false;
}

}  // namespace graft::detail
