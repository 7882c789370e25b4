#include "world/agents/cadence.hpp"

#include <algorithm>
#include <utility>

namespace graft::detail {

void Cadence::advance(Time now) {
    ++ticks_;
    in_turn_.clear();
    for (std::size_t first = 0; first < cohorts_.size(); first += cohorts_[first].beat.interval) {
        const std::size_t index = first + static_cast<std::size_t>(ticks_ % cohorts_[first].beat.interval);
        Cohort& cohort = cohorts_[index];
        cohort.step = now - cohort.last_turn;
        cohort.last_turn = now;
        in_turn_.push_back(index);
    }
}

void Cadence::restart(std::uint64_t ticks) {
    ticks_ = ticks;
    cohorts_.clear();
    in_turn_.clear();
}

std::span<Cadence::Cohort> Cadence::cohorts_of(unsigned interval) {
    auto first =
        std::ranges::find(cohorts_, interval, [](const Cohort& cohort) { return cohort.beat.interval; });
    if (first == cohorts_.end()) {
        for (unsigned each = 0; each < interval; ++each) {
            cohorts_.push_back({{interval, each}});
        }
        in_turn_.reserve(longest_interval);
        first = cohorts_.end() - static_cast<std::ptrdiff_t>(interval);
    }
    return {first, interval};
}

unsigned Cadence::emptiest_phase(unsigned interval, unsigned within_ticks) {
    const auto next_phase = static_cast<unsigned>((ticks_ + 1) % interval);
    const auto rank = [&](const Cohort& cohort) {
        const bool is_too_late = (cohort.beat.phase + interval - next_phase) % interval >= within_ticks;
        return std::pair{is_too_late, cohort.size};
    };
    const std::span<Cohort> cohorts = cohorts_of(interval);
    return std::ranges::min_element(cohorts, {}, rank)->beat.phase;
}

void Cadence::join(Agent agent, unsigned interval, std::optional<unsigned> phase) {
    if (interval == 1) {
        return;
    }
    const unsigned chosen = phase ? *phase : emptiest_phase(interval, interval);
    Cohort* const cohort = &cohorts_of(interval)[chosen];
    const std::size_t page = agent.index / lanes_per_page;
    cohort->members.resize(std::max(cohort->members.size(), page + 1));
    cohort->members[page] |= agent.bit();
    ++cohort->size;
    agent.page->throttled |= agent.bit();
    agent.page->pace(agent.lane()).cohort = static_cast<std::uint32_t>(cohort - cohorts_.data());
}

void Cadence::leave(Agent agent) {
    if (agent.is_throttled()) {
        Cohort& cohort = cohorts_[agent.page->pace(agent.lane()).cohort];
        cohort.members[agent.index / lanes_per_page] &= ~agent.bit();
        --cohort.size;
        agent.page->throttled &= ~agent.bit();
    }
}

Cadence::Beat Cadence::beat_of(Agent agent) const {
    return agent.is_throttled() ? cohort_of(agent).beat : Beat{};
}

Lanes Cadence::turn(std::size_t page) const {
    Lanes lanes = 0;
    for (const std::size_t index : in_turn_) {
        const Vector<Lanes>& members = cohorts_[index].members;
        lanes |= page < members.size() ? members[page] : 0;
    }
    return lanes;
}

}  // namespace graft::detail
