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

}  // namespace

std::string ReloadReport::summary() const {
    std::string names;
    for (const std::string& file : files()) {
        names += (names.empty() ? "" : ", ") + file;
    }
    switch (outcome()) {
        case ReloadOutcome::Applied:
            return detail::printable("reloaded " + names + list_actions("kept", kept()) +
                                     list_actions("halted", halted()));
        case ReloadOutcome::Refused:
            return detail::printable("refused the edit of " + names + "; agents go on as before");
        case ReloadOutcome::Deferred:
            return "the reload is put off until the current call ends";
        case ReloadOutcome::Unchanged:
            break;
    }
    return "no file changed";
}

}  // namespace graft
