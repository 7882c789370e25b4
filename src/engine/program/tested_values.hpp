#pragma once

#include <map>
#include <string>
#include <vector>

#include <graft/outline.hpp>
#include <graft/step.hpp>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// Knows which keys and fields each test of a program reads, so that a trace can quote them.
class TestedValues {
public:
    /// `outline` is that of the program.
    TestedValues(const Program& program, const Outline& outline);

    // Each gives the values as they are now.
    [[nodiscard]] std::vector<TestedValue> of_condition(const Node& node, Execution& run) const {
        return read(&node, run);
    }
    [[nodiscard]] std::vector<TestedValue> of_weight(const Node& node, Execution& run) const {
        return read(static_cast<const void*>(&node.weight), run);
    }
    [[nodiscard]] std::vector<TestedValue> of_transition(const Transition& transition, Execution& run) const {
        return read(&transition, run);
    }

private:
    /// A key, or else a field of an event.
    struct Source {
        std::string name;
        const KeyRef* key = nullptr;
        std::uint64_t event = 0;
        const EventDeclaration::Field* field = nullptr;
    };

    void add(const void* test, std::string_view expression, const Program& program, const Node& node);
    [[nodiscard]] std::vector<TestedValue> read(const void* test, Execution& run) const;

    std::map<const void*, std::vector<Source>> sources_;
};

}  // namespace graft::detail
