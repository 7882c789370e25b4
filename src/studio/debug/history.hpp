#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "studio/debug/frame.hpp"

namespace graft::debug {

/// One agent's latest frames.
class History {
public:
    /// Past this many steps, running nodes and changed values, old frames go early: about 50 MB.
    static constexpr std::size_t most_weight = 2'000'000;

    void add(FramePtr frame, std::size_t ticks_to_keep);
    /// Those that came after `frame`; all of them if it is not here.
    [[nodiscard]] std::vector<FramePtr> after(const FramePtr& frame) const;

private:
    struct Entry {
        FramePtr frame;
        std::size_t weight;
    };

    std::deque<Entry> entries_;
    std::size_t weight_ = 0;
};

}  // namespace graft::debug
