#pragma once

#include <exception>
#include <optional>
#include <span>
#include <vector>

#include "engine/program/code.hpp"
#include "engine/program/routine.hpp"
#include "language/expr/term.hpp"

namespace graft::detail {

struct Execution;

/// A call of a routine has changed this key, which a quiet node reads.
struct Overwrite {
    KeyRef key;
    NamedValue before;
    NamedValue after;
};

/// When a call breaks its routine, the tree above it has yet to be ticked. So the tick begins again at the
/// root, with the keys as they were, and each call that has been made already only gives its result again.
/// The quiet nodes decide as before, which leads back to the last call, and from there the tick goes on as
/// any other.
class CatchUp {
public:
    /// The last of the calls gave `status`, or else threw. It undoes Execution::overwrites until that call is
    /// reached.
    CatchUp(Execution& run, std::span<const RoutineCall> made, Status status, std::exception_ptr thrown);
    CatchUp(const CatchUp&) = delete;
    CatchUp& operator=(const CatchUp&) = delete;
    ~CatchUp();

    /// Returns nothing unless that instruction's call is the next of those that have been made.
    [[nodiscard]] std::optional<Status> result_of(Position position);

private:
    void finish();
    void write(const KeyRef& key, const NamedValue& value) const;

    Execution& run_;
    std::span<const RoutineCall> made_;
    Status last_status_;
    std::exception_ptr thrown_;
};

}  // namespace graft::detail
