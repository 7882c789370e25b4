#pragma once

#include <cstdint>
#include <vector>

#include "engine/program/program.hpp"

namespace graft::detail {

/// A position that may not be known yet.
enum class Label : std::uint32_t {};

/// Where control goes when a node finishes.
struct Exits {
    Label success;
    Label failure;
};

/// A Recheck, in labels.
struct PendingRecheck {
    Label begin{};
    Label end{};
    std::uint32_t outer = no_recheck;
};

/// Appends to a program's code. It stores labels in place of positions until resolve().
class Assembler {
public:
    explicit Assembler(Program& program);

    [[nodiscard]] Label new_label();
    /// The label stands for the next instruction to be added.
    void place(Label label);
    /// The exits that end a strand's tick.
    [[nodiscard]] Exits strand_exits() const { return strand_exits_; }

    /// The reference lasts until the next one is added.
    Instruction& add(TickFunction tick, NodeIndex node, Exits exits);

    /// `outer`, then the code from `begin` up to `end`. The two become one when they touch.
    [[nodiscard]] PendingRecheck extend(const PendingRecheck& outer, Label begin, Label end);
    /// Returns its index in Program::rechecks.
    [[nodiscard]] std::uint32_t store(const PendingRecheck& recheck);
    ResumePoint& set_resume_point(Cursor cursor, Label position, const PendingRecheck& recheck);

    /// For the entries of strands, which the program also holds as labels until resolve().
    [[nodiscard]] static Position unresolved(Label label) { return static_cast<Position>(label); }
    void resolve();

private:
    Program& program_;
    std::vector<Position> positions_;
    Exits strand_exits_{};
};

}  // namespace graft::detail
