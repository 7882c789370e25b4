#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>
#include <graft/fwd.hpp>
#include <graft/node_info.hpp>

namespace graft {

/// A node that was running when a reload came, and for how many agents.
class ReloadedAction {
public:
    [[nodiscard]] const NodeInfo& node() const noexcept { return node_; }
    [[nodiscard]] std::size_t agent_count() const noexcept { return agent_count_; }

private:
    friend struct detail::Access;
    ReloadedAction(NodeInfo node, std::size_t agent_count)
        : node_(std::move(node)), agent_count_(agent_count) {}

    NodeInfo node_;
    std::size_t agent_count_;
};

enum class ReloadOutcome : std::uint8_t {
    Unchanged,  ///< No file differs from what is running.
    Applied,
    Refused,   ///< A file has an error. The edits of unrelated trees still apply.
    Deferred,  ///< Asked for from a callback. WorldOptions::on_reload gets the report afterwards.
};

namespace detail {
struct ReloadFacts {
    ReloadOutcome outcome = ReloadOutcome::Unchanged;
    Diagnostics diagnostics{};
    std::vector<std::string> files{};
    std::vector<std::string> applied_files{};
    std::vector<std::string> refused_files{};
    std::vector<ReloadedAction> kept{};
    std::vector<ReloadedAction> halted{};
    std::vector<ReloadedAction> halted_builtin_parents{};
};
}  // namespace detail

/// What a reload did.
class ReloadReport {
public:
    ReloadReport() = default;

    /// False only when an edit was refused.
    explicit operator bool() const noexcept { return facts_.outcome != ReloadOutcome::Refused; }
    [[nodiscard]] ReloadOutcome outcome() const noexcept { return facts_.outcome; }
    /// Warnings about the values that agents lost, then the problems of the files.
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return facts_.diagnostics; }
    /// The files that changed.
    [[nodiscard]] const std::vector<std::string>& files() const noexcept { return facts_.files; }
    /// Those of files() that now run. There can be some even when others were refused.
    [[nodiscard]] const std::vector<std::string>& applied_files() const noexcept {
        return facts_.applied_files;
    }
    /// The rest of files(), which are tried again with the next change.
    [[nodiscard]] const std::vector<std::string>& refused_files() const noexcept {
        return facts_.refused_files;
    }
    /// The actions that go on running, at their places in the new files.
    [[nodiscard]] const std::vector<ReloadedAction>& kept() const noexcept { return facts_.kept; }
    /// The actions that were halted, then the game's own decorators and composites, at their places in the
    /// old files.
    [[nodiscard]] const std::vector<ReloadedAction>& halted() const noexcept { return facts_.halted; }
    /// The other nodes that were halted: built-in decorators and composites, and states.
    [[nodiscard]] const std::vector<ReloadedAction>& halted_builtin_parents() const noexcept {
        return facts_.halted_builtin_parents;
    }

    /// One line, such as `reloaded guard.tree.json; kept Patrol x3; halted Rest x1`.
    [[nodiscard]] std::string summary() const;

private:
    friend struct detail::Access;
    explicit ReloadReport(detail::ReloadFacts facts) : facts_(std::move(facts)) {}

    detail::ReloadFacts facts_;
};

}  // namespace graft
