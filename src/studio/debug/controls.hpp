#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <graft/reload_report.hpp>

#include "studio/debug/breakpoint.hpp"

namespace graft::debug {

/// What all pages show alike, whichever agent they are on.
struct Controls {
    struct SwitchView {
        std::string name;
        std::vector<std::string> choices;
        std::size_t chosen = 0;
    };

    bool is_paused = false;
    /// The agent whose breakpoint caused the pause, if one did.
    AgentId stopped_by;
    std::map<AgentId, Breakpoints> breakpoints;
    std::vector<SwitchView> switches;

    // The latest of each, with a count that tells a page when there is another.
    std::shared_ptr<const ReloadReport> reload;
    std::uint64_t reloads = 0;
    /// Why a command was not carried out.
    std::string refusal;
    std::uint64_t refusals = 0;
};

}  // namespace graft::debug
