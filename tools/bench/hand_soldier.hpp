// trees/squad.tree.json, written by hand.
#pragma once

#include "leaves.hpp"

namespace bench {

/// How far away the enemy seems. It differs a little nearly every time.
inline double perceive(const Creature& self) {
    return 31 - self.flags + ((self.acc % 8) / 8.0);
}

struct Squad {
    std::uint8_t attackers = 0;
    bool is_alert = false;
};

/// Times are counted in frames.
class HandSoldier {
public:
    void take_blow(int amount) { health_ -= amount; }
    void tick(Creature& self, Squad& squad, int now);

private:
    /// The numbers are the tags of their Work, and the first four are in order of urgency.
    enum class Task : std::uint8_t { None, Heal, Attack, Reload, Flank, Patrol, Rest, Scan };

    [[nodiscard]] bool is_called_for(Task task, Creature& self, const Squad& squad) const;
    [[nodiscard]] Task choose_pastime(int now);
    void work_at(Task task, Creature& self, Squad& squad);
    void stop(Creature& self, Squad& squad);
    void finish(Squad& squad);

    double distance_ = 30;
    int health_ = 100;
    int ammo_ = 6;
    int next_look_ = 0;
    int next_scoring_ = 0;
    Task task_ = Task::None;
};

}  // namespace bench
