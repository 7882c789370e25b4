#include "import/godot/task_properties.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "import/godot/value.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

/// Some thirty years of seconds, which Graft's clock can hold.
constexpr double largest_number = 1e9;

template <class Parse>
auto read_as(const Attribute& attribute, const char* wanted, const Parse& parse) {
    const auto value = attribute.is_entry ? std::nullopt : parse(attribute.value);
    if (!value) {
        throw Unconvertible{"its " + detail::in_quotes(attribute.name) + " is not " + wanted};
    }
    return *value;
}

}  // namespace

double TaskProperties::number(std::string_view name, double otherwise) {
    const Attribute* const attribute = take(name);
    if (attribute == nullptr || attribute->value == "inf") {
        return attribute == nullptr ? otherwise : largest_number;
    }
    return std::clamp(read_as(*attribute, "a number", parse_float), -largest_number, largest_number);
}

long long TaskProperties::whole(std::string_view name, long long otherwise) {
    return static_cast<long long>(number(name, static_cast<double>(otherwise)));
}

bool TaskProperties::flag(std::string_view name, bool otherwise) {
    const Attribute* const attribute = take(name);
    return attribute != nullptr ? read_as(*attribute, "true or false", parse_bool) : otherwise;
}

std::string TaskProperties::text(std::string_view name) {
    const Attribute* const attribute = take(name);
    return attribute != nullptr
               ? read_as(*attribute, "text", [](std::string_view value) { return Value{value}.string(); })
               : "";
}

std::vector<std::string> TaskProperties::texts(std::string_view name) {
    const Attribute* const attribute = take(name);
    std::vector<std::string> all;
    if (attribute == nullptr) {
        return all;
    }
    for (const Value item : Value{attribute->value}.items()) {
        all.push_back(
            read_as(*attribute, "a list of texts", [&](std::string_view /*list*/) { return item.string(); }));
    }
    return all;
}

std::string TaskProperties::choice(std::string_view name, const std::vector<std::string_view>& words) {
    const auto index = static_cast<std::size_t>(whole(name, 0));
    if (index >= words.size()) {
        throw Unconvertible{"its " + detail::in_quotes(name) + " is none that this importer knows"};
    }
    return std::string{words[index]};
}

}  // namespace graft::importer::godot
