#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <graft/archive.hpp>

#include "source/document.hpp"

namespace graft::detail {

class JsonWriter final : public Archive {
public:
    explicit JsonWriter(Json& root) : open_{&root} {}

private:
    Json& here() { return *open_.back(); }

    bool enter_field(std::string_view name) override {
        open_.push_back(&here()[std::string{name}]);
        return true;
    }
    std::size_t list_size(std::size_t current) override {
        here() = Json::array_t(current);
        return current;
    }
    void enter_item(std::size_t index) override { open_.push_back(&here()[index]); }
    void leave() override { open_.pop_back(); }

    void transfer(bool& flag) override { here() = flag; }
    void transfer(double& number) override { here() = number; }
    void transfer(std::string& text) override { here() = text; }
    void transfer(Vec3& vector) override { here() = Json::array({vector.x, vector.y, vector.z}); }
    void transfer(EntityId& entity) override { here() = static_cast<std::uint64_t>(entity); }
    void transfer_signed(std::int64_t& number, std::int64_t /*min*/, std::int64_t /*max*/) override {
        here() = number;
    }
    void transfer_unsigned(std::uint64_t& number, std::uint64_t /*max*/) override { here() = number; }
    void transfer_choice(std::size_t& index, std::span<const std::string_view> names) override {
        here() = index < names.size() ? Json(names[index]) : Json(index);
    }

    std::vector<Json*> open_;
};

}  // namespace graft::detail
