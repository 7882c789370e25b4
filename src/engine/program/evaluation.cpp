// Evaluating a binding for the agent that is being ticked.
#include "base/float_mode.hpp"
#include "engine/program/execution.hpp"

namespace graft::detail {

namespace {

/// This is a function of its own, so that the usual path keeps nothing in memory for it.
Scalar evaluate_in_default_mode(const Term& binding, Environment& environment) {
    Scalar value{};
    in_default_float_mode([&] { value = binding.evaluate(environment); });
    return value;
}

}  // namespace

Scalar evaluate(const Term& binding, const Op& op, Frame& frame) {
    Execution& run = execution_of(frame);
    Environment environment{
        .block = run.block, .generator = &header_of(run.block).generator, .now = run.now()};
    const Scalar value = run.has_default_float_mode ? binding.evaluate(environment)
                                                    : evaluate_in_default_mode(binding, environment);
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
