#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "studio/debug/frame.hpp"
#include "studio/debug/landmarks.hpp"

namespace graft::debug {

/// A run of one agent's frames.
struct Excerpt {
    std::vector<FramePtr> frames{};
    /// What came before them. It is empty if they follow frames that the reader has already.
    std::optional<Landmarks> earlier{};
};

/// One agent's latest frames.
class History {
public:
    /// Past this, old frames go early.
    static constexpr std::size_t most_bytes = std::size_t{50} << 20U;

    void add(FramePtr frame, std::size_t ticks_to_keep);
    /// Those that came after `frame`; all of them if it is not here.
    [[nodiscard]] Excerpt after(const FramePtr& frame) const;

private:
    struct Entry {
        FramePtr frame;
        std::size_t bytes;
    };

    Landmarks earlier_;
    std::deque<Entry> entries_;
    std::size_t bytes_ = 0;
};

}  // namespace graft::debug
