// Saves, which last and travel, and snapshots, which are quick and stay in one world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/node_info.hpp>
#include <graft/result.hpp>
#include <graft/values.hpp>

namespace graft {

/// Later releases may add reasons.
enum class Interruption : std::uint8_t {
    StateNotStored,  ///< Its State, or an ancestor's, has no `serialize` or no longer fits. It starts again.
    NodeRemoved,     ///< The tree no longer has it.
    Displaced,       ///< The tree still has it, but an edit moved it, or took away what it was running.
};

/// A node that was running when a save was made, and is not running after the load. It was not halted.
class InterruptedAction {
public:
    [[nodiscard]] AgentId agent() const noexcept { return agent_; }
    /// As it was when saved.
    [[nodiscard]] const NodeInfo& node() const noexcept { return node_; }
    [[nodiscard]] Interruption reason() const noexcept { return reason_; }

private:
    friend struct detail::Access;
    InterruptedAction(AgentId agent, NodeInfo node, Interruption reason)
        : agent_(agent), node_(std::move(node)), reason_(reason) {}

    AgentId agent_;
    NodeInfo node_;
    Interruption reason_;
};

namespace detail {

struct SaveFacts {
    Error error = Error::None;
    std::string message{};
    std::vector<std::byte> bytes{};
};

struct LoadSaveFacts {
    Error error = Error::None;
    std::string message{};
    Diagnostics diagnostics{};
    AgentId agent{};
    std::vector<InterruptedAction> interrupted{};
    std::vector<InterruptedAction> interrupted_builtin_parents{};
    std::vector<AgentId> reassigned_handles{};
};

class SnapshotData;

}  // namespace detail

/// A save's bytes, or why there are none.
class [[nodiscard]] SaveResult {
public:
    explicit operator bool() const noexcept { return facts_.error == Error::None; }
    [[nodiscard]] Error error() const noexcept { return facts_.error; }
    /// Why it was refused, in words. Empty if it was not.
    [[nodiscard]] const std::string& message() const noexcept { return facts_.message; }
    [[nodiscard]] const std::vector<std::byte>& bytes() const& noexcept { return facts_.bytes; }
    [[nodiscard]] std::vector<std::byte> bytes() && noexcept { return std::move(facts_.bytes); }

private:
    friend struct detail::Access;
    explicit SaveResult(detail::SaveFacts facts) : facts_(std::move(facts)) {}

    detail::SaveFacts facts_;
};

struct LoadSaveOptions {
    /// Gives the id to use for each agent's own entity, and for each id but `None` in keys and in nodes'
    /// state.
    std::function<EntityId(EntityId)> remap_entity{};
    /// Gives the path to load for each saved tree's, as when a patch renames a file.
    std::function<std::string(std::string_view)> remap_tree{};
    /// The game has saved the requests that sleeping actions wait for, and will answer them, so those actions
    /// sleep on. Otherwise one with a ticket is ticked with WakeCause::Load, and one with neither a ticket
    /// nor a time is halted and started again, so that they can ask anew.
    bool has_saved_requests = false;
};

class [[nodiscard]] LoadSaveResult {
public:
    explicit operator bool() const noexcept { return facts_.error == Error::None; }
    [[nodiscard]] Error error() const noexcept { return facts_.error; }
    /// Why it was refused, in words. Empty if it was not.
    [[nodiscard]] const std::string& message() const noexcept { return facts_.message; }
    /// Warnings about the saved values that were lost, then the problems of the trees that it loaded.
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return facts_.diagnostics; }
    /// The agent that load_agent() added.
    [[nodiscard]] AgentId agent() const noexcept { return facts_.agent; }
    /// The actions, then the game's own decorators and composites. What these held is the game's to release.
    [[nodiscard]] const std::vector<InterruptedAction>& interrupted() const noexcept {
        return facts_.interrupted;
    }
    /// The other nodes that were interrupted: built-in decorators and composites, and states.
    [[nodiscard]] const std::vector<InterruptedAction>& interrupted_builtin_parents() const noexcept {
        return facts_.interrupted_builtin_parents;
    }

    /// These handles named an agent before load_save(), and now name a saved one with another entity. Every
    /// other handle from before it names the same entity, or is stale for good.
    [[nodiscard]] const std::vector<AgentId>& reassigned_handles() const noexcept {
        return facts_.reassigned_handles;
    }

private:
    friend struct detail::Access;
    explicit LoadSaveResult(detail::LoadSaveFacts facts) : facts_(std::move(facts)) {}

    detail::LoadSaveFacts facts_;
};

/// Replaces the file at the UTF-8 `path` in one step, so that a crash leaves either the old save or the new.
/// The result has no bytes.
SaveResult write_save_file(std::string_view path, std::span<const std::byte> save);
SaveResult read_save_file(std::string_view path);

/// A copy of a world's state in memory, for rollback. Keep a ring of them and reuse each.
class Snapshot {
public:
    Snapshot();
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

    /// How many bytes taking or restoring it copies, not counting what strings and the like point to.
    [[nodiscard]] std::size_t size() const noexcept;

private:
    friend struct detail::Access;
    std::unique_ptr<detail::SnapshotData> core_;
};

}  // namespace graft
