#include "language/schema/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/validate/mismatch.hpp"

namespace graft::detail {

std::optional<std::string> JsonReader::finish() {
    leave();
    return fault_;
}

void JsonReader::fail(const std::string& complaint) {
    if (fault_) {
        return;
    }
    std::string path;
    for (const Level& level : open_) {
        path += level.step;
    }
    fault_ = path.empty() ? complaint : "is wrong at " + path + ": it " + complaint;
}

bool JsonReader::expect(bool fits, std::string_view expectation) {
    if (!fits) {
        fail(mismatch(expectation, here()));
    }
    return fits;
}

bool JsonReader::enter_field(std::string_view name) {
    if (!rules_.refuse_unknown_fields && here().is_null()) {
        return false;  // Saved when the type had no fields.
    }
    if (!expect(here().is_object(), "an object")) {
        return false;
    }
    const std::string& known = open_.back().known_fields.emplace_back(name);
    const auto field = here().find(known);
    if (field == here().end()) {
        return false;
    }
    open_.push_back({&*field, '.' + known});
    return true;
}

bool JsonReader::is_present(bool /*current*/) {
    return !here().is_null();
}

std::size_t JsonReader::list_size(std::size_t current, bool is_fixed) {
    const bool fits = here().is_array() && (!is_fixed || here().size() == current);
    return expect(fits, is_fixed ? "a list of " + std::to_string(current) : "a list") ? here().size() : 0;
}

void JsonReader::enter_item(std::size_t index) {
    open_.push_back({&here()[index], '[' + std::to_string(index) + ']'});
}

void JsonReader::leave() {
    if (rules_.refuse_unknown_fields && here().is_object()) {
        const std::vector<std::string_view> known(open_.back().known_fields.begin(),
                                                  open_.back().known_fields.end());
        for (const auto& [name, value] : here().get_ref<const Json::object_t&>()) {
            if (!fault_ && std::ranges::find(known, name) == known.end()) {
                fail("has no field " + in_quotes(name) + suggest_or_list(name, known));
            }
        }
    }
    open_.pop_back();
}

void JsonReader::transfer(bool& flag) {
    if (expect(here().is_boolean(), "true or false")) {
        flag = here().get<bool>();
    }
}

void JsonReader::transfer(double& number) {
    if (expect(here().is_number(), "a number")) {
        number = here().get<double>();
    }
}

void JsonReader::transfer(std::string& text) {
    if (expect(here().is_string(), "text")) {
        text = here().get<std::string>();
    }
}

void JsonReader::transfer(Vec3& vector) {
    const Json& json = here();
    const bool fits = json.is_array() && json.size() == 3 &&
                      std::ranges::all_of(json.get_ref<const Json::array_t&>(), &Json::is_number);
    if (expect(fits, "a list of 3 numbers")) {
        vector = {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
    }
}

void JsonReader::transfer(EntityId& entity) {
    auto number = static_cast<std::uint64_t>(entity);
    transfer_unsigned(number, std::numeric_limits<std::uint64_t>::max());
    entity = EntityId{number};
    if (rules_.remap_entity != nullptr && entity != EntityId::None) {
        entity = (*rules_.remap_entity)(entity);
    }
}

void JsonReader::transfer_signed(std::int64_t& number, std::int64_t min, std::int64_t max) {
    const Json& json = here();
    const bool fits =
        json.is_number_unsigned()
            ? json.get<std::uint64_t>() <= static_cast<std::uint64_t>(max)
            : json.is_number_integer() && json.get<std::int64_t>() >= min && json.get<std::int64_t>() <= max;
    if (fits) {
        number = json.get<std::int64_t>();
    } else {
        const bool name_range =
            json.is_number() && (json.is_number_integer() || std::abs(json.get<double>()) >= 0x1p63);
        expect(false, name_range ? "a whole number from " + std::to_string(min) + " to " + std::to_string(max)
                                 : "a whole number");
    }
}

void JsonReader::transfer_unsigned(std::uint64_t& number, std::uint64_t max) {
    const Json& json = here();
    const bool is_natural =
        json.is_number_unsigned() || (json.is_number_integer() && json.get<std::int64_t>() >= 0);
    if (is_natural && json.get<std::uint64_t>() <= max) {
        number = json.get<std::uint64_t>();
    } else {
        expect(false, "a whole number from 0 to " + std::to_string(max));
    }
}

void JsonReader::transfer_choice(std::size_t& index, std::span<const std::string_view> names) {
    const auto found = here().is_string() ? std::ranges::find(names, here().get<std::string>()) : names.end();
    if (found != names.end()) {
        index = static_cast<std::size_t>(found - names.begin());
    } else {
        expect(false, one_of(names));
    }
}

}  // namespace graft::detail
