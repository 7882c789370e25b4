#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "debug_switches.hpp"
#include "language/source/safe_source.hpp"
#include "scenario/stage.hpp"
#include "studio/debug/session.hpp"
#include "world/library/change_detector.hpp"

namespace graft::cli {

/// A scenario's tree, running in real time under the debugger with a switch for each scripted type. An edit
/// of the scenario, or of the game's graft.nodes.json, moves the agents to a new world that has the new
/// types.
class LiveScenario {
public:
    /// The scenario and its trees are read from `files`.
    LiveScenario(
        std::string path, std::shared_ptr<FileSource> files, debug::Session& session,
        ChoiceListener on_choice = [](const auto&... /*choice*/) {});
    LiveScenario(const LiveScenario&) = delete;
    LiveScenario& operator=(const LiveScenario&) = delete;
    ~LiveScenario();

    /// Reads the scenario again. If that or its tree has an error, which is told, the old one goes on.
    bool read();
    /// Call it about once a frame.
    void play();

    /// The calls below need a read() that has succeeded.
    [[nodiscard]] std::string name_of(AgentId agent) const;
    [[nodiscard]] World<>& world();
    /// How many ticks the agents have had.
    [[nodiscard]] std::uint64_t ticks() const { return ticks_; }

private:
    using Clock = std::chrono::steady_clock;
    struct Run;

    [[nodiscard]] bool start(Run& next) const;
    void offer_switches();
    void look_for_edits();
    void tell_news(Run& run);

    std::string path_;
    std::shared_ptr<FileSource> files_;
    debug::Session& session_;
    ChoiceListener on_choice_;
    detail::SafeSource source_{files_};
    detail::ChangeDetector detector_{source_};
    std::unique_ptr<Run> run_;
    /// By the name of a switch, these are the text of its first choice and that of the one which the user
    /// made.
    std::map<std::string, std::pair<std::string, std::string>> choices_;
    /// The terminal gets each line once.
    std::set<std::string> told_;
    std::uint64_t ticks_ = 0;
    bool has_refused_edit_ = false;
    Clock::time_point next_tick_;
    Clock::time_point next_look_;
};

}  // namespace graft::cli
