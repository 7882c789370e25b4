#pragma once

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "language/source/document.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {

class JsonWriter final : public BasicArchive {
public:
    explicit JsonWriter(Json& root, bool keeps_choices = false)
        : open_{&root}, keeps_choices_(keeps_choices) {}

    /// With `keeps_choices`: the names that the whole value was chosen from, if it was.
    [[nodiscard]] const std::vector<std::string>& choices() const { return choices_; }

private:
    /// Processors differ in the sign and payload that they give a NaN.
    static double portable(double number) {
        return std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
    }

    Json& here() { return *open_.back(); }

    bool enter_field(std::string_view name) override {
        open_.push_back(&here()[std::string{name}]);
        return true;
    }
    bool is_present(bool current) override {
        // What is present but has no fields must not read as absent.
        here() = current ? Json::object() : Json{};
        return current;
    }
    std::size_t list_size(std::size_t current, bool /*is_fixed*/) override {
        here() = Json::array_t(current);
        return current;
    }
    void enter_item(std::size_t index) override { open_.push_back(&here()[index]); }
    void leave() override { open_.pop_back(); }

    void transfer(bool& flag) override { here() = flag; }
    void transfer(double& number) override { here() = portable(number); }
    void transfer(std::string& text) override { here() = text; }
    void transfer(Vec3& vector) override {
        here() = Json::array({portable(vector.x), portable(vector.y), portable(vector.z)});
    }
    void transfer(EntityId& entity) override { here() = static_cast<std::uint64_t>(entity); }
    void transfer_signed(std::int64_t& number, std::int64_t /*min*/, std::int64_t /*max*/) override {
        here() = number;
    }
    void transfer_unsigned(std::uint64_t& number, std::uint64_t /*max*/) override { here() = number; }
    void transfer_choice(std::size_t& index, std::span<const std::string_view> names) override {
        here() = index < names.size() ? Json(names[index]) : Json(index);
        if (keeps_choices_ && open_.size() == 1) {
            choices_.assign(names.begin(), names.end());
        }
    }

    std::vector<Json*> open_;
    bool keeps_choices_;
    std::vector<std::string> choices_;
};

}  // namespace graft::detail
