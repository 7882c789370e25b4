#include "studio/debug/landmarks.hpp"

#include <ranges>
#include <utility>

namespace graft::debug {

namespace {

/// Past this, the oldest marks go.
constexpr std::size_t most_landmark_bytes = std::size_t{8} << 20U;

}  // namespace

void Landmarks::advance(const FramePtr& frame) {
    if (frame->kind == FrameKind::Restored) {
        marks_.clear();
    } else if (last_ && last_->tree != frame->tree) {
        move_to(*frame->tree);
    }
    last_ = frame;
    ++serial_;
    for (std::size_t step = 0; step < frame->steps.size(); ++step) {
        note({frame, serial_, step});
    }
    if (frame->kind == FrameKind::Tick) {
        last_ticked_ = frame->tick;
    }
    if (bytes_since_count_ += bytes_of(*frame); bytes_since_count_ > most_landmark_bytes) {
        forget_oldest();
    }
}

void Landmarks::move_to(const TreeVersion& tree) {
    Marks moved;
    for (const auto& [place, moment] : marks_) {
        const auto [node, kind] = place;
        if (tree.number == last_->tree->number + 1 && node < tree.kept.size() && tree.kept[node] != no_node &&
            kind != Kind::Turn) {
            moved.emplace(std::pair{tree.kept[node], kind}, moment);
        }
    }
    marks_ = std::move(moved);
}

void Landmarks::note(const Moment& moment) {
    const Step& step = moment.frame->steps[moment.step];
    const auto mark = [&](Kind kind) { marks_[{step.node(), kind}] = moment; };
    const bool is_return = step.kind() == StepKind::Returned;
    if (step.kind() == StepKind::Started || step.kind() == StepKind::ServiceRan) {
        mark(Kind::Start);
    } else if (step.kind() == StepKind::Weighed) {
        mark(Kind::Weighing);
    } else if (step.kind() == StepKind::Refused) {
        mark(Kind::Refusal);
    } else if (step.kind() == StepKind::Halted || (is_return && step.status() != Status::Running)) {
        note_turn(moment);
        mark(Kind::End);
    } else if (is_return && !step.explanation().empty()) {
        mark(Kind::Remark);
    }
}

void Landmarks::note_turn(const Moment& moment) {
    const Step& step = moment.frame->steps[moment.step];
    if (moment.frame->tree->outline[step.node()].kind() != NodeKind::Condition) {
        return;
    }
    const auto before = marks_.find({step.node(), Kind::End});
    if (before == marks_.end() || before->second.frame->tick < last_ticked_) {
        marks_.erase({step.node(), Kind::Turn});
    } else if (before->second.frame->steps[before->second.step].status() != step.status()) {
        marks_[{step.node(), Kind::Turn}] = moment;
    }
}

std::map<std::uint64_t, FramePtr> Landmarks::frames() const {
    std::map<std::uint64_t, FramePtr> frames{{serial_, last_}};
    for (const auto& [place, moment] : marks_) {
        frames.emplace(moment.serial, moment.frame);
    }
    return frames;
}

void Landmarks::forget_oldest() {
    bytes_since_count_ = 0;
    const std::map<std::uint64_t, FramePtr> held = frames();
    std::size_t bytes = 0;
    for (const auto& frame : std::views::reverse(held)) {
        if (bytes += bytes_of(*frame.second); bytes > most_landmark_bytes) {
            std::erase_if(marks_, [&](const auto& mark) { return mark.second.serial <= frame.first; });
            return;
        }
    }
}

}  // namespace graft::debug
