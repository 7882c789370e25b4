#include "world/save/saved_value.hpp"

#include <nlohmann/json.hpp>

#include "base/clock.hpp"

namespace graft::detail {

bool SavedValue::is(bool (Json::*test)() const noexcept) const {
    return json_ != nullptr && verdict_->require((json_->*test)(), "its layout");
}

const Json& SavedValue::json() const {
    static const Json null;
    return json_ != nullptr ? *json_ : null;
}

SavedValue SavedValue::find(const char* name) const {
    const auto field = json().find(name);
    return field != json().end() ? SavedValue{*field, *verdict_} : SavedValue{*verdict_};
}

SavedValue SavedValue::at(const char* name) const {
    const SavedValue field = find(name);
    verdict_->require(static_cast<bool>(field), "its layout");
    return field;
}

SavedValue SavedValue::item(std::size_t index) const {
    return verdict_->require(json().is_array() && index < json().size(), "its layout")
               ? SavedValue{json()[index], *verdict_}
               : SavedValue{*verdict_};
}

std::vector<SavedValue> SavedValue::items() const {
    std::vector<SavedValue> all;
    if (is(&Json::is_array)) {
        all.reserve(json_->size());
        for (const Json& each : *json_) {
            all.emplace_back(each, *verdict_);
        }
    }
    return all;
}

bool SavedValue::flag() const {
    return is(&Json::is_boolean) && json_->get<bool>();
}

std::uint64_t SavedValue::number() const {
    return json_ != nullptr && verdict_->require(json_->is_number_unsigned(), "a number")
               ? json_->get<std::uint64_t>()
               : 0;
}

Time SavedValue::clock() const {
    return verdict_->require(number() < static_cast<std::uint64_t>(longest_time.count()), "a clock")
               ? Time{static_cast<Time::rep>(number())}
               : Time{};
}

const std::string& SavedValue::text() const {
    static const std::string none;
    return is(&Json::is_string) ? json().get_ref<const std::string&>() : none;
}

std::vector<std::string> SavedValue::texts() const {
    std::vector<std::string> all;
    for (const SavedValue each : items()) {
        all.push_back(each.text());
    }
    return all;
}

std::optional<std::uint32_t> SavedValue::index_below(std::size_t limit, const char* what) const {
    return verdict_->require(json().is_number_unsigned() && json().get<std::uint64_t>() < limit, what)
               ? std::optional{json().get<std::uint32_t>()}
               : std::nullopt;
}

}  // namespace graft::detail
