#include "import/behavior3/limits.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer::behavior3 {

namespace {

/// A count from here up is never reached.
constexpr double endless = 1e18;

/// As JavaScript's `||` sees it.
bool is_falsy(const Attribute* property) {
    return property == nullptr || property->value.empty() ||
           (property->type != "string" &&
            (property->value == "false" || parse_float(property->value) == 0.0));
}

double number_in(const Attribute& property) {
    const std::string_view text = trimmed(property.value);
    if (text == "Infinity" || text == "1e999") {
        return endless;
    }
    const std::optional<double> number = parse_float(text);
    if (!number) {
        throw Unconvertible{"its " + property.name + ", " + detail::in_quotes(text) + ", is not a number"};
    }
    return std::min(*number, endless);
}

/// The property `name`, unless that is unset and another has one of the `other_names`.
const Attribute* property_for(Properties& properties, std::string_view name,
                              std::initializer_list<std::string_view> other_names) {
    const Attribute* const own = properties.take(name);
    const auto other = std::ranges::find_if(properties.left(), [&](const Attribute* property) {
        return !is_falsy(property) && std::ranges::any_of(other_names, [&](std::string_view each) {
            return detail::equal_ignoring_case(property->name, each);
        });
    });
    return is_falsy(own) && other != properties.left().end() ? properties.take((*other)->name) : own;
}

void report_stand_in(const Element& element, const Attribute& property, std::string_view name,
                     const std::string& meaning, Report& report) {
    report.differs(element, "behavior3js reads only " + detail::in_quotes(name) + "; here " +
                                detail::in_quotes(property.name) + " is taken for " + meaning);
}

}  // namespace

double milliseconds_in(const Element& element, Properties& properties, std::string_view name,
                       Report& report) {
    const Attribute* const property =
        property_for(properties, name,
                     {"milliseconds", "maxTime", "ms", "duration", "time", "timer", "waitTime", "endTime",
                      "delay", "timeout", "seconds"});
    if (is_falsy(property)) {
        return 0;
    }
    const double number = number_in(*property);
    if (property->name == name) {
        return number;
    }
    // A title such as "Wait <duration>s" tells the unit, and so does a fraction.
    const auto title_has = [&](const char* unit) {
        return element.label.find(property->value + unit) != std::string::npos;
    };
    const bool is_seconds = detail::equal_ignoring_case(property->name, "seconds") || title_has("s") ||
                            title_has(" s") || (number != std::floor(number) && !title_has("ms"));
    report_stand_in(element, *property, name,
                    json_number(number) + (is_seconds ? " seconds" : " milliseconds"), report);
    return is_seconds ? std::round(number * 1000) : number;
}

long long turns_in(const Element& element, Properties& properties, Report& report) {
    const Attribute* const property =
        property_for(properties, "maxLoop", {"maxLoop", "count", "times", "loops"});
    if (is_falsy(property)) {
        return -1;
    }
    const double number = number_in(*property);
    if (property->name != "maxLoop") {
        report_stand_in(element, *property, "maxLoop", "that", report);
    }
    return number < 0 || number == endless ? -1 : static_cast<long long>(std::ceil(number));
}

}  // namespace graft::importer::behavior3
