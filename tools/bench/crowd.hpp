#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include <graft/world.hpp>

namespace bench {

inline constexpr std::int64_t frame_microseconds = 16667;
inline constexpr double frame_seconds = frame_microseconds * 1e-6;

/// A frame is just over a sixtieth of a second, so a wait of these many seconds ends after exactly these many
/// frames.
constexpr int frames_in(double seconds) {
    return static_cast<int>((seconds * 60) + 0.25);
}

/// Many agents of one workload, and whatever drives them.
class Crowd {
public:
    virtual ~Crowd() = default;

    /// Gives each agent its state in the engine. The game's own objects already exist.
    virtual void spawn() = 0;
    /// The game's part of a frame, which is not timed.
    virtual void sense() = 0;
    /// Gives the engine what that has changed. It is timed with the tick.
    virtual void hand_over() {}
    virtual void tick() = 0;
    [[nodiscard]] virtual std::uint64_t checksum() const = 0;
    /// Null for hand-written code.
    [[nodiscard]] virtual graft::WorldBase* world() { return nullptr; }
    /// Only the bosses that Graft runs have these two.
    [[nodiscard]] virtual std::vector<std::byte> save() { return {}; }
    virtual void load(std::span<const std::byte> /*save*/) {}
};

using MakeCrowd = std::unique_ptr<Crowd> (*)(std::size_t agents);

struct Workload {
    std::string_view name;
    std::size_t agents;
    MakeCrowd with_graft;

    MakeCrowd by_hand;
    /// After 600 frames, for `agents` agents.
    std::uint64_t checksum;
};

extern const Workload boss_workload;
extern const Workload squad_workload;
extern const Workload guard_workload;
extern const Workload deep_workload;
extern const Workload idle_workload;

inline graft::TreeId loaded(const graft::LoadResult& result) {
    if (!result) {
        throw std::runtime_error{result.diagnostics().to_string()};
    }
    return *result;
}

}  // namespace bench
