#include "hand_soldier.hpp"

#include <algorithm>
#include <array>

#include "crowd.hpp"

namespace bench {

void HandSoldier::tick(Creature& self, Squad& squad, int now) {
    if (now >= next_look_) {
        distance_ = perceive(self);
        next_look_ = now + frames_in(0.25);
    }
    for (const Task task : {Task::Heal, Task::Attack, Task::Reload, Task::Flank}) {
        if (is_called_for(task, self, squad)) {
            work_at(task, self, squad);
            return;
        }
        if (task == task_) {
            stop(self, squad);
        }
    }
    work_at(choose_pastime(now), self, squad);
}

bool HandSoldier::is_called_for(Task task, Creature& self, const Squad& squad) const {
    switch (task) {
        case Task::Heal:
            return health_ < 60 && distance_ > 6;
        case Task::Attack:
            return (task_ == Task::Attack || squad.attackers < 2) && ammo_ > 0 &&
                   distance_ < (squad.is_alert ? 24 : 15);
        case Task::Reload:
            return ammo_ == 0 || (ammo_ < 3 && distance_ > 25);
        default:
            return squad.is_alert && health_ >= 60 && !leaves.flag(self, 0);
    }
}

HandSoldier::Task HandSoldier::choose_pastime(int now) {
    if (task_ != Task::None && now < next_scoring_) {
        return task_;
    }
    next_scoring_ = now + frames_in(1);
    const std::array scores{0.25, 1 - (health_ / 100.0), 1 - (distance_ / 30)};
    const auto best = static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin());
    constexpr auto first = static_cast<std::size_t>(Task::Patrol);
    const double present = task_ != Task::None ? scores[static_cast<std::size_t>(task_) - first] : 0;
    return present <= 0 || scores[best] > present + 0.1 ? static_cast<Task>(first + best) : task_;
}

void HandSoldier::work_at(Task task, Creature& self, Squad& squad) {
    constexpr std::array<std::uint32_t, 8> lengths{0, 60, 20, 45, 60, 120, 90, 60};
    const bool starting = task != task_;
    if (starting) {
        stop(self, squad);
        task_ = task;
        if (task == Task::Attack) {
            ++squad.attackers;
        }
    }
    const auto tag = static_cast<std::uint32_t>(task);
    if (leaves.work(self, tag, lengths[tag], starting) != graft::Status::Running) {
        finish(squad);
    }
}

void HandSoldier::stop(Creature& self, Squad& squad) {
    if (task_ != Task::None) {
        leaves.halt_work(self, static_cast<std::uint32_t>(task_));
    }
    if (task_ == Task::Attack) {
        --squad.attackers;
    }
    task_ = Task::None;
}

void HandSoldier::finish(Squad& squad) {
    switch (task_) {
        case Task::Heal:
            health_ = std::min(health_ + 50, 100);
            break;
        case Task::Attack:
            --ammo_;
            --squad.attackers;
            squad.is_alert = true;
            break;
        case Task::Reload:
            ammo_ = 6;
            break;
        case Task::Flank:
            squad.is_alert = false;
            break;
        default:
            break;
    }
    task_ = Task::None;
}

}  // namespace bench
