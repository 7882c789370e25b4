#include "quick_save.hpp"

#include <utility>

namespace arena {

Outcome QuickSave::save(const Game& game) {
    const auto refuse = [this](const std::string& reason) {
        return Outcome{false, "Not saved: " + reason + (saved_ ? ". The earlier save is kept." : "")};
    };
    if (game.scene().is_over()) {
        return refuse("the game is over");
    }
    SavedGame saved = game.save();
    if (!saved.world) {
        return refuse(saved.world.message());
    }
    // Or a save made just before the last blow would load only to lose again.
    saved.scene.player.grace = frames_per_second;
    saved_ = std::move(saved);
    return {true, "Saved"};
}

Outcome QuickSave::load(Game& game) const {
    if (!saved_) {
        return {false, "There is no quick-save yet"};
    }
    const graft::LoadSaveResult loaded = game.load(*saved_);
    return loaded ? Outcome{true, "Loaded"} : Outcome{false, "Not loaded: " + loaded.message()};
}

}  // namespace arena
