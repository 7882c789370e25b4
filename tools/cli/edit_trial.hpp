#pragma once

#include <memory>
#include <string>

#include "debug_scenario.hpp"
#include "edit_cast.hpp"
#include "edit_journal.hpp"
#include "studio/edit/editor.hpp"

namespace graft::cli {

/// A tree that runs under the debugger as a page has it, saved or not, with a switch for each of the game's
/// types. Only one thread may use it, and its session, at a time.
class Trial {
public:
    Trial(edit::Editor& editor, debug::Session& session, std::string tree);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial();

    /// The first call starts the agent, and is false if the tree has errors. Later ones reload its tree.
    bool follow(edit::Drafts drafts);

    // The rest need a follow() that has succeeded.

    void play() { live_.play(); }
    [[nodiscard]] const std::string& tree() const { return tree_; }
    [[nodiscard]] std::string name_of(AgentId agent) const { return live_.name_of(agent); }
    /// The run so far, as a scenario to save beside the tree. It is empty if there are `problems`.
    [[nodiscard]] std::string to_test(detail::Problems& problems) const;

private:
    class Files;

    void note(const debug::Command& command);

    edit::Editor& editor_;
    debug::Session& session_;
    std::string tree_;
    Cast cast_;
    Journal journal_;
    /// This is a key that was set where no scenario can set one.
    std::string hidden_key_;
    std::shared_ptr<Files> files_;
    LiveScenario live_;
    bool has_started_ = false;
};

}  // namespace graft::cli
