// Evaluating a binding for the agent that is being ticked.
#include "base/float_mode.hpp"
#include "base/inlining.hpp"
#include "engine/program/execution.hpp"
#include "language/expr/operations.hpp"

namespace graft::detail {

namespace {

void report_mishap(Execution& run, NodeIndex node, Mishap mishap) {
    if (mishap == Mishap::DividedByZero) {
        run.host->report(run, node, Notice::DividedByZero, "divided by zero, which gives 0");
    } else if (mishap == Mishap::IndexOutOfRange) {
        run.host->report(run, node, Notice::IndexOutOfRange,
                         "read past the ends of a list, which gives its type's default");
    } else if (mishap == Mishap::NoEntityIds) {
        run.host->report(run, node, Notice::NoEntityIds,
                         "used self(), which is none until the game calls World::set_entity_ids()");
    } else {
        run.host->report(
            run, node, Notice::FieldOfOtherType,
            "read a field that was sent with another type than this tree declares, which gives the default");
    }
}

/// This is a function of its own, so that the usual path keeps nothing in memory for it.
Scalar evaluate_in_default_mode(const Term& binding, Environment& environment) {
    Scalar value{};
    in_default_float_mode([&] { value = binding.evaluate(environment); });
    return value;
}

GRAFT_NEVER_INLINE Scalar compute(const Term& binding, const Op& op, Execution& run) {
    Environment environment{.block = run.block,
                            .generator = &header_of(run.block).generator,
                            .now = run.now(),
                            .surroundings = &run.surroundings};
    const Scalar value = run.has_default_float_mode ? binding.evaluate(environment)
                                                    : evaluate_in_default_mode(binding, environment);
    if (op.is_quiet()) {
        run.reads |= environment.reads;
        run.stays_awake = run.stays_awake || environment.unrepeatable;
    }
    if (environment.mishap != Mishap::None) [[unlikely]] {
        report_mishap(run, op.index, environment.mishap);
    }
    return value;
}

}  // namespace

Scalar evaluate(const Term& binding, const Op& op, Frame& frame) {
    // A key alone, or one within bounds, needs little of an environment.
    Environment environment{.block = frame.block};
    Scalar value{};
    if (binding.function == &read_own_word) {
        value = read_own_word(binding, environment);
    } else if (binding.function == &operations::read_bounded_key<operations::Int>) {
        value = operations::read_bounded_key<operations::Int>(binding, environment);
    } else if (binding.function == &operations::read_bounded_key<double> &&
               execution_of(frame).has_default_float_mode) {
        value = operations::read_bounded_key<double>(binding, environment);
    } else {
        return compute(binding, op, execution_of(frame));
    }
    frame.reads |= op.is_quiet() ? environment.reads : 0;
    return value;
}

const NamedValue* AgentSurroundings::shared_value(std::uint64_t name) {
    const Group* const group = run_.groups->of(run_.slot());
    return group != nullptr ? find_named(group->values, name) : nullptr;
}

const NamedValue* AgentSurroundings::event_field(std::uint64_t event, std::uint64_t field) {
    const EventPlace place = run_.inbox.find_readable(event);
    return place != no_event ? find_named(run_.inbox.fields_of(place), field) : nullptr;
}

std::optional<EntityId> AgentSurroundings::own_entity() {
    return run_.host->entity_of(run_);
}

const void* value_of_key(const KeyRef& key, std::byte* block, const Group* group) {
    const NamedValue* const shared =
        key.shared_name != 0 && group != nullptr ? find_named(group->values, key.shared_name) : nullptr;
    return shared != nullptr && &shared->type() == key.type ? shared->data() : key.address(block);
}

}  // namespace graft::detail
