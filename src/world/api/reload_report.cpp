#include <graft/reload_report.hpp>

#include "base/text.hpp"

namespace graft {

namespace {

std::string list_actions(std::string_view heading, const std::vector<ReloadedAction>& actions) {
    std::string text;
    for (const ReloadedAction& action : actions) {
        text += (text.empty() ? "; " + std::string{heading} + ' ' : ", ") + action.node().type() + " x" +
                std::to_string(action.agent_count());
    }
    return text;
}

std::string list_files(const std::vector<std::string>& files) {
    std::string names;
    for (const std::string& file : files) {
        names += (names.empty() ? "" : ", ") + file;
    }
    return names;
}

}  // namespace

std::string ReloadReport::summary() const {
    const std::string applied = "reloaded " + list_files(applied_files()) + list_actions("kept", kept()) +
                                list_actions("halted", halted());
    switch (outcome()) {
        case ReloadOutcome::Applied:
            return detail::printable(applied);
        case ReloadOutcome::Refused:
            return detail::printable("refused the edit of " + list_files(refused_files()) + "; " +
                                     (applied_files().empty() ? "agents go on as before" : applied));
        case ReloadOutcome::Deferred:
            return "the reload is put off until the current call ends";
        case ReloadOutcome::Unchanged:
            break;
    }
    return "no file changed";
}

}  // namespace graft
