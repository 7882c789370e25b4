#pragma once

#include <cstdint>
#include <string_view>

namespace graft {

/// Why a call was refused. Later releases may add values.
enum class Error : std::uint8_t {
    None,
    StaleAgent,       ///< The handle is null, or its agent was removed.
    UnknownTree,      ///< The handle is null, or names no tree of this world.
    UnknownKey,       ///< No key of that name is visible.
    WrongType,        ///< The key holds another type.
    BadValue,         ///< An argument is outside its stated range.
    TooManyEvents,    ///< The agent already has 256 events pending.
    StaleSnapshot,    ///< The snapshot is empty, of another world, or from before a reload or a load.
    Busy,             ///< The call cannot be made from inside this callback.
    Threw,            ///< A function of the game's threw an exception.
    BadSave,          ///< The save is truncated, corrupt, or of another kind.
    NewerSave,        ///< The save was made by a later release of Graft.
    BrokenTree,       ///< The save needs a tree that does not load.
    FileFailed,       ///< The save's file could not be read or written.
    StaleTicket,      ///< No action waits on that ticket any more. This is normal, and is not logged.
    NotSerializable,  ///< A save would lose a State or a Memory that has no `serialize`.
    TreeInUse,        ///< An agent still runs the tree.
    OutOfMemory,      ///< The world's allocator, or the system, has too little left.
    Unsupported,      ///< This build of Graft leaves the feature out.
};

/// Whether a call did its job. A refused call changes nothing, and is logged with its details.
class Result {
public:
    constexpr Result() noexcept = default;
    constexpr explicit Result(Error error) noexcept : error_(error) {}

    constexpr explicit operator bool() const noexcept { return error_ == Error::None; }
    [[nodiscard]] constexpr Error error() const noexcept { return error_; }
    [[nodiscard]] std::string_view message() const noexcept;

private:
    Error error_ = Error::None;
};

}  // namespace graft
