#include "studio/debug/history.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

namespace graft::debug {

void History::add(FramePtr frame, std::size_t ticks_to_keep) {
    constexpr std::size_t step_bytes = sizeof(Step);
    std::size_t weight = (sizeof(Frame) / step_bytes) + frame->steps.size() + frame->running.size();
    if (entries_.empty() || entries_.back().frame->values != frame->values) {
        for (const std::string& value : *frame->values) {
            weight += 1 + (value.size() / step_bytes);
        }
    }
    const std::uint64_t now = frame->tick;
    entries_.push_back({std::move(frame), weight});
    weight_ += weight;
    while (entries_.size() > 1 &&
           (now - entries_.front().frame->tick >= ticks_to_keep || weight_ > most_weight)) {
        weight_ -= entries_.front().weight;
        entries_.pop_front();
    }
}

std::vector<FramePtr> History::after(const FramePtr& frame) const {
    const auto seen = std::ranges::find(entries_.rbegin(), entries_.rend(), frame, &Entry::frame);
    std::vector<FramePtr> frames;
    std::ranges::transform(seen.base(), entries_.end(), std::back_inserter(frames), &Entry::frame);
    return frames;
}

}  // namespace graft::debug
