#include "session.hpp"

#include <memory>
#include <utility>

#include "game/level.hpp"
#include "game/tree_folder.hpp"
#include "studio/http/json_text.hpp"
#include "view.hpp"

namespace arena {

Session::Session(SessionOptions options)
    : options_(std::move(options)),
      game_({.hot_reload = true,
             .files = std::make_shared<TreeFolder>(options_.trees),
             .on_reload =
                 [this](const graft::ReloadReport& report) {
                     last_reload_ = reload_view(report);
                     last_reload_["number"] = ++reloads_;
                 }}),
      debugger_(game_.world(), {.agent_name = [this](graft::AgentId agent) { return name_of(agent); },
                                .editable_folder = options_.trees}) {
    record_cast();
}

/// So that a first click on an enemy can already show why it did what it just did.
void Session::record_cast() {
    for (const Enemy& enemy : game_.scene().enemies) {
        debugger_.record(enemy.agent);
    }
}

void Session::play_frame(const Controls& controls) {
    is_held_ = !game_.step(controls);
}

std::optional<Outcome> Session::command(std::string_view name) {
    if (name == "save") {
        return quick_save_.save(game_);
    }
    if (name == "load") {
        return quick_save_.load(game_);
    }
    if (name == "restart") {
        return start_again("A new game");
    }
    if (name == "boss") {
        Outcome outcome = start_again("Straight to the boss");
        if (outcome.is_done) {
            game_.skip_to_boss();
        }
        return outcome;
    }
    if (name == "village") {
        const bool is_in_village = game_.scene().is_village();
        game_.begin(is_in_village ? opening_scene() : village_scene());
        opening() = game_.save();
        record_cast();
        return Outcome{true, is_in_village ? "The Warden's courtyard" : "The village"};
    }
    if (name == "crowd") {
        game_.set_crowd(game_.scene().has_crowd() ? 0 : options_.crowd_size);
        return Outcome{true, game_.scene().has_crowd() ? "A crowd arrives" : "The crowd leaves"};
    }
    return std::nullopt;
}

SavedGame& Session::opening() {
    return game_.scene().is_village() ? village_opening_ : courtyard_opening_;
}

Outcome Session::start_again(std::string success) {
    const graft::LoadSaveResult loaded = game_.load(opening());
    return loaded ? Outcome{true, std::move(success)} : Outcome{false, "Not started: " + loaded.message()};
}

std::optional<std::string> Session::debugger_url(std::size_t enemy) const {
    if (enemy >= game_.scene().enemies.size() || !debugger_) {
        return std::nullopt;
    }
    return debugger_.url(game_.scene().enemies[enemy].agent);
}

std::string Session::name_of(graft::AgentId agent) const {
    const std::optional<Actor> actor = game_.world().entity(agent);
    return actor ? (*actor)->name : "";
}

std::string Session::frame() const {
    nlohmann::json view = game_view(game_);
    view["held"] = is_held_;
    view["folder"] = options_.trees;
    view["reload"] = last_reload_;
    return graft::http::write_json(view);
}

}  // namespace arena
