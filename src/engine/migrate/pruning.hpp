#pragma once

#include <cstddef>
#include <functional>

#include "engine/pair/pairing.hpp"
#include "engine/program/execution.hpp"

namespace graft::detail {

/// Stops those of an agent's running nodes that cannot go on in the new tree. It works in the old block.
/// Afterwards each active cursor names a kept node, which may be of a deeper strand if its parents were
/// unwrapped.
class Pruning {
public:
    /// Is told of each old node that stops running, flow nodes included.
    using OnStop = std::function<void(NodeIndex)>;

    /// With `run`, the nodes are halted. Without, their State is destroyed and no hook is called.
    Pruning(const Program& before, const Program& after, const Pairing& pairing, std::byte* block,
            Execution* run, const OnStop& on_stop)
        : before_(before), after_(after), pairing_(pairing), block_(block), run_(run), on_stop_(on_stop) {}

    void prune();

private:
    void prune_strand(Cursor& cursor);
    void prune_children(const Node& parent);
    void unwrap(Cursor& cursor);
    void stop(Cursor& cursor, NodeIndex outermost);
    void destroy_state(NodeIndex index) const;

    [[nodiscard]] NodeIndex nearest_kept_in_strand(NodeIndex index) const;
    [[nodiscard]] bool stays_active(Cursor cursor) const;
    [[nodiscard]] bool lets_its_child_go_on(Cursor cursor) const;
    [[nodiscard]] bool loses_its_child(const Node& node) const;

    const Program& before_;
    const Program& after_;
    const Pairing& pairing_;
    std::byte* block_;
    Execution* run_;
    const OnStop& on_stop_;
    bool needs_another_pass_ = true;
};

}  // namespace graft::detail
