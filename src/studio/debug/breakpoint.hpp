#pragma once

#include <cstdint>
#include <map>
#include <set>

#include <graft/step.hpp>

namespace graft::debug {

enum class Trigger : std::uint8_t { Start, Success, Failure, Halt };

/// One agent's, by node.
using Breakpoints = std::map<NodeIndex, std::set<Trigger>>;

/// A service counts as starting each time that it runs.
[[nodiscard]] inline bool hits(const Breakpoints& breakpoints, const Step& step) {
    const auto found = breakpoints.find(step.node());
    if (found == breakpoints.end()) {
        return false;
    }
    switch (step.kind()) {
        case StepKind::Started:
        case StepKind::ServiceRan:
            return found->second.contains(Trigger::Start);
        case StepKind::Returned:
            return step.status() != Status::Running &&
                   found->second.contains(step.status() == Status::Success ? Trigger::Success
                                                                           : Trigger::Failure);
        case StepKind::Halted:
            return found->second.contains(Trigger::Halt);
        default:
            return false;
    }
}

}  // namespace graft::debug
