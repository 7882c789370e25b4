#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include <graft/world.hpp>

#include "level.hpp"
#include "screen.hpp"

namespace demo {

/// The game loop: a level whose guards run one tree file, with hot reload. A wait that runs out throws,
/// and so does an interrupt.
class Stage {
public:
    Stage(std::string_view tree_path, Screen& screen);

    [[nodiscard]] const Level& level() const { return level_; }

    void play_for(double seconds);
    void play_until(std::string_view awaited, const std::function<bool()>& has_happened);
    /// Waits for the watcher to notice a saved file. Game time stands still meanwhile, so that the story is
    /// the same however long that takes.
    graft::ReloadReport await_reload();

private:
    void tick(graft::Time dt);
    void play_frame();

    Screen& screen_;
    Level level_;
    std::optional<graft::ReloadReport> report_;
    graft::World<Guard*> world_;  ///< Last, since it refers to the members above until it is destroyed.
};

}  // namespace demo
