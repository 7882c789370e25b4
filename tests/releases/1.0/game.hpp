#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/graft.hpp>

namespace game {

struct Unit {
    graft::EntityId id{};
    /// What its nodes did.
    std::string diary{};

    void note(const std::string& word) { diary += word + ' '; }
    [[nodiscard]] bool is_veteran() const { return id == graft::EntityId{1}; }
};

enum class Stance : std::uint8_t { Stand, Crouch };
void serialize(graft::Archive& archive, Stance& stance);

/// It has every kind of field.
struct Kit {
    bool is_packed = false;
    std::int16_t arrows = 0;
    std::uint64_t serial = 0;
    float weight = 0;
    std::string name{};
    graft::Vec3 cache{};
    graft::EntityId owner{};
    graft::AgentId bearer{};
    graft::Time age{};
    Stance stance{};
    std::vector<int> charges{};
    std::array<double, 2> span{};
    std::optional<std::string> motto{};

    void serialize(graft::Archive& archive);
    bool operator==(const Kit&) const = default;
};

using World = graft::World<Unit*>;

[[nodiscard]] graft::Registry<Unit*> make_registry();

/// Counts a failure unless it holds.
void expect(bool holds, const char* what);
#define EXPECT(...) ::game::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

void check_calls();
void check_inspection();
void check_saves(const std::string& scratch_folder);

}  // namespace game
