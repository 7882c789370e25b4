#pragma once

#include <optional>
#include <string>

#include "game.hpp"

namespace arena {

/// What to tell the player about something that they asked for.
struct Outcome {
    bool is_done = true;
    std::string text{};
};

/// The game's one save. Only a save that can be played on from replaces it.
class QuickSave {
public:
    [[nodiscard]] Outcome save(const Game& game);
    [[nodiscard]] Outcome load(Game& game) const;

private:
    std::optional<SavedGame> saved_;
};

}  // namespace arena
