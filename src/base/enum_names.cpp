#include <array>
#include <cstddef>

#include <graft/node_kind.hpp>
#include <graft/result.hpp>
#include <graft/status.hpp>

namespace graft {

std::string_view to_string(Status status) noexcept {
    switch (status) {
        case Status::Success:
            return "success";
        case Status::Running:
            return "running";
        case Status::Failure:
            break;
    }
    return "failure";
}

std::string_view to_string(NodeKind kind) noexcept {
    constexpr std::array<std::string_view, 5> names{"action", "condition", "service", "decorator",
                                                    "composite"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(HaltReason reason) noexcept {
    switch (reason) {
        case HaltReason::Reset:
            return "reset";
        case HaltReason::Reload:
            return "reload";
        case HaltReason::Removed:
            return "removed";
        case HaltReason::Threw:
            return "threw";
        case HaltReason::Load:
            return "load";
        case HaltReason::Replaced:
            return "replaced";
        case HaltReason::Preempted:
            break;
    }
    return "preempted";
}

std::string_view Result::message() const noexcept {
    switch (error_) {
        case Error::StaleAgent:
            return "the agent's handle is null, or the agent was removed";
        case Error::StaleTicket:
            return "the ticket has been used, or its action has ended or taken another";
        case Error::UnknownTree:
            return "the tree's handle is null, not of this world, or of a tree that was unloaded";
        case Error::UnknownKey:
            return "no key of that name is visible";
        case Error::WrongType:
            return "the key holds another type";
        case Error::BadValue:
            return "a value is out of range";
        case Error::TooManyEvents:
            return "the agent already has 256 events pending";
        case Error::StaleSnapshot:
            return "the snapshot is empty, of another world, or from before a reload, an unload or a "
                   "load_save";
        case Error::Busy:
            return "this cannot be called from inside this callback";
        case Error::Threw:
            return "a function of the game's threw an exception";
        case Error::BadSave:
            return "the save is truncated, corrupt, or of another kind";
        case Error::NewerSave:
            return "the save was made by a later release";
        case Error::BrokenTree:
            return "the save needs a tree that does not load";
        case Error::FileFailed:
            return "the save's file could not be read or written";
        case Error::NotSerializable:
            return "the save would lose a State or a Memory that has no serialize function";
        case Error::TreeInUse:
            return "an agent still runs the tree";
        case Error::Unsupported:
            return "this build of Graft leaves that out";
        case Error::OutOfMemory:
            return "out of memory";
        case Error::None:
            break;
    }
    return "no error";
}

}  // namespace graft
