#include "hand_written.hpp"

#include <bit>
#include <utility>

namespace bench {

namespace {

using graft::Status;

/// One tick of one guard. Each function returns the tag of the Work that is left running, or 0.
class GuardTurn {
public:
    GuardTurn(Creature& self, std::uint8_t running) : self_(self), unreached_(running) {}

    std::uint8_t run() {
        const std::uint8_t running = decide();
        if (unreached_ != 0) {
            leaves.halt_work(self_, unreached_);
        }
        return running;
    }

private:
    bool works(std::uint8_t tag, std::uint32_t length) {
        const bool starting = unreached_ != tag;
        unreached_ = starting ? unreached_ : 0;
        return leaves.work(self_, tag, length, starting) == Status::Running;
    }

    std::uint8_t two_works(std::uint8_t first, std::uint32_t first_length, std::uint32_t second_length) {
        const auto second = static_cast<std::uint8_t>(first + 1);
        if (unreached_ != second && works(first, first_length)) {
            return first;
        }
        return works(second, second_length) ? second : 0;
    }

    std::uint8_t fight() {
        const bool shoots = unreached_ == 3 || (unreached_ != 4 && leaves.has_ammo(self_));
        if (shoots ? works(3, 4) : works(4, 15)) {
            return shoots ? 3 : 4;
        }
        if (shoots) {
            leaves.fire(self_);
        } else {
            leaves.refill(self_);
        }
        return 0;
    }

    std::uint8_t decide() {
        if (leaves.flag(self_, 0) && !leaves.flag(self_, 1)) {
            return two_works(1, 15, 20);
        }
        if (leaves.flag(self_, 2)) {
            return fight();
        }
        if (leaves.flag(self_, 3)) {
            return two_works(5, 25, 10);
        }
        if (leaves.flag(self_, 4)) {
            return works(7, 30) ? 7 : 0;
        }
        if (unreached_ != 9 && unreached_ != 10) {
            leaves.step(self_, 8);
        }
        return two_works(9, 40, 15);
    }

    Creature& self_;
    std::uint8_t unreached_;
};

template <std::uint32_t Tag>
void pass(Creature& self) {
    if (leaves.flag(self, Tag % 5)) {
        leaves.step(self, Tag);
        leaves.step(self, Tag + 1);
    } else {
        leaves.step(self, Tag + 2);
    }
}

template <std::uint32_t Tag>
void miss(Creature& self) {
    leaves.step(self, Tag);
    if (!leaves.flag(self, Tag % 5)) {
        leaves.step(self, Tag + 1);
    }
    leaves.never(self);
}

/// An odd level and the even one below it, for each of `Odd`.
template <std::uint32_t... Odd>
void descend(Creature& self) {
    ((pass<11 * Odd>(self), pass<(11 * Odd) + 3>(self), miss<11 * (Odd + 1)>(self),
      miss<(11 * (Odd + 1)) + 3>(self)),
     ...);
}

template <std::uint32_t... Odd>
void ascend(Creature& self) {
    ((pass<(11 * Odd) + 6>(self), leaves.step(self, Odd)), ...);
}

std::size_t frames_to_wait(Creature& self) {
    if (leaves.chance(self, 3)) {
        return 60;
    }
    return leaves.chance(self, 2) ? 120 : 180;
}

}  // namespace

void HandGuard::tick(std::span<Creature> creatures, std::int64_t /*frame*/) {
    std::uint8_t* running = running_.data();
    for (Creature& self : creatures) {
        *running = GuardTurn{self, *running}.run();
        ++running;
    }
}

void HandDeep::tick(std::span<Creature> creatures, std::int64_t /*frame*/) {
    static constexpr std::array<std::uint32_t, 4> lengths{0, 60, 30, 60};
    std::uint8_t* running = running_.data();
    for (Creature& self : creatures) {
        std::uint8_t tag = *running;
        bool starting = tag == 0;
        if (starting) [[unlikely]] {
            descend<1, 3, 5, 7, 9>(self);
            tag = 1;
        }
        while (leaves.work(self, tag, lengths[tag], starting) != Status::Running) [[unlikely]] {
            starting = true;
            if (++tag == lengths.size()) {
                ascend<9, 7, 5, 3, 1>(self);
                tag = 0;
                break;
            }
        }
        *running++ = tag;
    }
}

void HandIdle::spawn(std::size_t agents) {
    next_.resize(agents);
    awake_.resize((agents + 63) / 64);
    woken_.resize(awake_.size());
    for (std::size_t index = 0; index < agents; ++index) {
        awake_[index / 64] |= std::uint64_t{1} << (index % 64);
    }
}

void HandIdle::tick(std::span<Creature> creatures, std::int64_t frame) {
    const auto spoke = static_cast<std::size_t>(frame);
    for (std::uint32_t link = std::exchange(first_[spoke % spokes], 0); link != 0; link = next_[link - 1]) {
        woken_[(link - 1) / 64] |= std::uint64_t{1} << ((link - 1) % 64);
    }
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        const std::uint64_t woken = std::exchange(woken_[word], 0);
        awake_[word] |= woken;
        for (std::uint64_t left = awake_[word]; left != 0; left &= left - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(left));
            const std::size_t index = (word * 64) + lane;
            Creature& self = creatures[index];
            if (((woken >> lane) & 1U) != 0) {
                leaves.step(self, 2);
            } else if (leaves.roam(self) != Status::Running) {
                std::uint32_t& first = first_[(spoke + frames_to_wait(self)) % spokes];
                next_[index] = std::exchange(first, static_cast<std::uint32_t>(index + 1));
                awake_[word] &= ~(std::uint64_t{1} << lane);
            }
        }
    }
}

}  // namespace bench
