// What a page asks for. `tree` is the TreeVersion that the page was looking at, which its indices refer to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>

#include "studio/debug/breakpoint.hpp"

namespace graft::debug {

namespace commands {

struct Show {
    std::uint64_t page;
    AgentId agent;
};
struct Pause {};
struct Resume {};
struct StepOnce {};
struct SetKey {
    AgentId agent;
    std::uint64_t tree;
    std::size_t scope;
    std::string key;
    std::string json;
};
struct SendEvent {
    AgentId agent;
    std::string event;
    /// Each field's value, as JSON.
    std::map<std::string, std::string> data;
};
struct SetBreakpoint {
    AgentId agent;
    std::uint64_t tree;
    std::size_t node;
    /// None removes it.
    std::set<Trigger> triggers;
};
struct Choose {
    std::size_t index;
    std::size_t choice;
};

}  // namespace commands

using Command =
    std::variant<commands::Show, commands::Pause, commands::Resume, commands::StepOnce, commands::SetKey,
                 commands::SendEvent, commands::SetBreakpoint, commands::Choose>;

/// Empty unless it is a whole command, in JSON.
[[nodiscard]] std::optional<Command> parse_command(std::string_view text);

[[nodiscard]] std::string_view name_of(Trigger trigger);

}  // namespace graft::debug
