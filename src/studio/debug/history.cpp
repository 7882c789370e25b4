#include "studio/debug/history.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

namespace graft::debug {

void History::add(FramePtr frame, std::size_t ticks_to_keep) {
    std::size_t bytes = bytes_of(*frame);
    if (entries_.empty() || entries_.back().frame->values != frame->values) {
        for (const std::string& value : *frame->values) {
            bytes += sizeof(std::string) + value.size();
        }
    }
    const std::uint64_t now = frame->tick;
    entries_.push_back({std::move(frame), bytes});
    bytes_ += bytes;
    while (entries_.size() > 1 &&
           (now - entries_.front().frame->tick >= ticks_to_keep || bytes_ > most_bytes)) {
        earlier_.advance(entries_.front().frame);
        bytes_ -= entries_.front().bytes;
        entries_.pop_front();
    }
}

Excerpt History::after(const FramePtr& frame) const {
    const auto seen = std::ranges::find(entries_.rbegin(), entries_.rend(), frame, &Entry::frame);
    Excerpt excerpt;
    std::ranges::transform(seen.base(), entries_.end(), std::back_inserter(excerpt.frames), &Entry::frame);
    if (seen == entries_.rend() && (frame == nullptr || frame != earlier_.last())) {
        excerpt.earlier = earlier_;
    }
    return excerpt;
}

}  // namespace graft::debug
