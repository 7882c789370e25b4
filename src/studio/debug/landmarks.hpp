#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "studio/debug/frame.hpp"

namespace graft::debug {

/// What frames that have left a history still say of each node, so that a decision keeps its reason however
/// long it lasts. Memory in page/memory.js goes on from it by the same rules.
class Landmarks {
public:
    enum class Kind : std::uint8_t { Start, End, Turn, Weighing, Remark, Refusal };
    /// As recordings spell them.
    static constexpr std::array<std::string_view, 6> kind_names{"start",    "end",    "turn",
                                                                "weighing", "remark", "refusal"};

    struct Moment {
        FramePtr frame;
        /// The order of the frame among all.
        std::uint64_t serial = 0;
        std::size_t step = 0;
    };
    using Marks = std::map<std::pair<NodeIndex, Kind>, Moment>;

    /// The frame follows the one before.
    void advance(const FramePtr& frame);

    /// The nodes are those of last()'s tree.
    [[nodiscard]] const Marks& marks() const { return marks_; }
    /// It is null until a frame has come.
    [[nodiscard]] const FramePtr& last() const { return last_; }
    [[nodiscard]] std::uint64_t last_ticked() const { return last_ticked_; }
    /// Gives last() and the frames of the marks, by serial.
    [[nodiscard]] std::map<std::uint64_t, FramePtr> frames() const;

private:
    void move_to(const TreeVersion& tree);
    void note(const Moment& moment);
    void note_turn(const Moment& moment);
    void forget_oldest();

    Marks marks_;
    FramePtr last_;
    std::uint64_t serial_ = 0;
    /// The tick of the last frame in which the agent was ticked.
    std::uint64_t last_ticked_ = 0;
    std::size_t bytes_since_count_ = 0;
};

}  // namespace graft::debug
