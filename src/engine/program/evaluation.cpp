// Evaluating a binding for the agent that is being ticked.
#include "engine/program/execution.hpp"

namespace graft::detail {

Scalar evaluate(const Term& binding, const Op& op, Frame& frame) {
    Execution& run = execution_of(frame);
    Environment environment{
        .block = run.block, .generator = &header_of(run.block).generator, .now = run.now()};
    const Scalar value = binding.evaluate(environment);
    if (environment.unrepeatable) {
        run.stays_awake = true;
    }
    if (environment.read_global) {
        run.read_global = true;
    }
    if (environment.divided_by_zero) [[unlikely]] {
        run.host->report(run, op.index, Notice::DividedByZero, "divided by zero, which gives 0");
    }
    return value;
}

}  // namespace graft::detail
