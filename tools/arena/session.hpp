#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include <graft/debug.hpp>

#include "game/game.hpp"
#include "game/quick_save.hpp"

namespace arena {

struct SessionOptions {
    std::string trees;
    std::size_t crowd_size = 5000;
};

/// A game with what surrounds it: hot reload, the debugger, and the quick-save. Use it on one thread.
class Session {
public:
    explicit Session(SessionOptions options);

    void play_frame(const Controls& controls);
    /// Carries out "save", "load", "restart", "boss", "village" or "crowd", and says what happened. Empty for
    /// any other.
    [[nodiscard]] std::optional<Outcome> command(std::string_view name);
    /// The debugger's page for the enemy with that index; empty if there is none.
    [[nodiscard]] std::optional<std::string> debugger_url(std::size_t enemy) const;

    /// The JSON that the page draws.
    [[nodiscard]] std::string frame() const;

private:
    /// The beginning of the place that the player is in.
    [[nodiscard]] SavedGame& opening();
    [[nodiscard]] Outcome start_again(std::string success);
    void record_cast();
    [[nodiscard]] std::string name_of(graft::AgentId agent) const;

    SessionOptions options_;
    nlohmann::json last_reload_;
    std::uint64_t reloads_ = 0;
    bool is_held_ = false;

    Game game_;
    SavedGame courtyard_opening_ = game_.save();      ///< Starting again is just another load.
    SavedGame village_opening_ = courtyard_opening_;  ///< Replaced on going there.
    QuickSave quick_save_;
    graft::debug::Debugger debugger_;
};

}  // namespace arena
