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
    const Scalar value = run.has_default_float_mode ? binding.function(binding, environment)
                                                    : evaluate_in_default_mode(binding, environment);
    if (environment.unrepeatable && op.is_quiet()) {
        run.stays_awake = true;
    }
    if (environment.mishap != Mishap::None) [[unlikely]] {
        report_mishap(run, op.index, environment.mishap);
    }
    return value;
}

}  // namespace

Scalar evaluate(const Term& binding, const Op& op, Frame& frame) {
    frame.reads |= op.is_quiet() ? binding.inputs : 0;
    if (binding.form < Term::Form::Computed) {
        return binding.fetch(frame.block);
    }
    if (binding.form == Term::Form::BoundedKey && execution_of(frame).has_default_float_mode) {
        return binding.function == &operations::read_bounded_key<double>
                   ? operations::bounded_key<double>(binding, frame.block)
                   : operations::bounded_key<operations::Int>(binding, frame.block);
    }
    return compute(binding, op, execution_of(frame));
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
