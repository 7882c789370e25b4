// RandomSelector and PrioritySelector. A child is "tried" while its status is failure.
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

#include "base/clock.hpp"
#include "nodes/registration.hpp"
#include "nodes/remembered_child.hpp"

namespace graft::detail {

namespace {

using Pick = std::optional<std::size_t>;

/// The child that a tick ended at, and what it returned. No child is named if all failed.
struct PickResult {
    Pick child;
    Status status = Status::Failure;
};

/// Gives the children that were tried a chance to take over from the running one.
std::optional<PickResult> recheck_tried(Children children) {
    for (std::size_t index = 0; index < children.size(); ++index) {
        const Child child = children[index];
        if (child.status() != Status::Failure) {
            continue;
        }
        if (child.is_retested() && child.tick() == Status::Success) {
            return PickResult{index, Status::Success};
        }
        if (const std::optional<Status> status = child.interrupt()) {
            return PickResult{index, *status};
        }
    }
    return std::nullopt;
}

/// One tick of a picker. `pick` chooses from the weights of the untried children, and `resume` gives the
/// child to tick in place of the running one.
template <class Picker, class Resume>
PickResult tick_picker(Children children, bool fallback, const Picker& pick, const Resume& resume) {
    const auto tick = [&](Pick child) {
        return child ? PickResult{child, children[*child].tick()} : PickResult{};
    };
    const Pick running = children.running();
    const std::optional<PickResult> taken_over = running ? recheck_tried(children) : std::nullopt;
    PickResult result =
        taken_over ? *taken_over : tick(running ? resume(*running) : pick(children.read_weights()));
    while (result.child && result.status == Status::Failure) {
        result = fallback ? tick(pick(children.read_weights())) : PickResult{};
    }
    return result;
}

NodeTraits picker_traits(ChildPolicy policy, const char* choice, const char* next_choice) {
    return {
        .results = Results{.children = policy},
        .takes_abort = true,
        .takes_weights = true,
        .watches_guards = true,
        .runs_one_child = true,
        .lets_agent_sleep = true,
        .words = {.failure = "no child had a weight above 0", .choice = choice, .next_choice = next_choice}};
}

struct RandomSelector {
    Param<bool> fallback;
    Param<bool> no_repeat;

    using Memory = RememberedChild;

    Status tick(Context& context, Children children, Memory& last) const {
        std::string_view remark;
        const PickResult result = tick_picker(
            children, fallback.literal(),
            [&](std::span<double> weights) { return draw_from(weights, last.get(), context, remark); },
            [](std::size_t running) { return Pick{running}; });
        if (no_repeat.literal() && result.child) {
            last.set(result.child);
        }
        return explaining_run(context, result.status, remark);
    }

    void reloaded(Memory& last, const ChildMap& children) const {
        last.follow(children, no_repeat.literal());
    }

    static Pick draw_from(std::span<double> weights, Pick avoid, Context& context, std::string_view& remark) {
        const auto candidates = std::ranges::count_if(weights, [](double weight) { return weight > 0; });
        if (candidates == 0) {
            return std::nullopt;
        }
        if (avoid && *avoid < weights.size() && candidates > 1) {
            remark = weights[*avoid] > 0 ? "it left the child that ran last out of the draw" : "";
            weights[*avoid] = 0;
        }
        double total = 0;
        for (const double weight : weights) {
            total += weight;
        }
        const double threshold = context.random() * total;
        double sum = 0;
        Pick last_candidate;
        for (std::size_t index = 0; index < weights.size(); ++index) {
            sum += weights[index];
            last_candidate = weights[index] > 0 ? index : last_candidate;
            if (sum > threshold || std::isinf(sum)) {
                break;
            }
        }
        return last_candidate;
    }
};

struct PrioritySelector {
    DynamicParam rescore;
    Param<double> inertia;

    Status tick(Context& context, Children children) const {
        const auto pick = [&](std::span<const double> weights) {
            note_scoring(context);
            return highest_of(weights);
        };
        std::string_view remark;
        const auto resume = [&](std::size_t running) {
            return rescore.is_given() && is_due(context) && !children.is_committed()
                       ? rescored(context, children, running, remark)
                       : running;
        };
        const Status status = tick_picker(children, true, pick, resume).status;
        return explaining_run(context, status, remark);
    }

    [[nodiscard]] Time period() const {
        return to_time(*static_cast<const double*>(rescore.literal().data()));
    }

    /// With a period of 0, the time is not needed, and the agent can sleep while the weights stay the same.
    void note_scoring(Context& context) const {
        if (rescore.is_given() && period() > Time::zero()) {
            const Time::rep now = context.time().count();
            rescore.keep(context, &now);
        }
    }

    [[nodiscard]] bool is_due(Context& context) const {
        const DynamicValue last = rescore.kept(context);
        if (last.data() == nullptr) {
            return true;
        }
        const Time due =
            std::clamp(Time{*static_cast<const Time::rep*>(last.data())}, Time{}, longest_time) + period();
        if (context.time() < due) {
            context.wake_at(due);
        }
        return context.time() >= due;
    }

    Pick rescored(Context& context, Children children, std::size_t running, std::string_view& remark) const {
        const std::span<const double> weights = children.read_weights();
        note_scoring(context);
        const Pick best = highest_of(weights);
        if (best && weights[running] > 0 && !(weights[*best] > weights[running] + inertia.get(context))) {
            remark = weights[*best] > weights[running]
                         ? "it kept its child, since no other outweighed that by more than the inertia"
                         : "";

            return running;
        }
        children[running].halt();
        return best;
    }

    static Pick highest_of(std::span<const double> weights) {
        const auto highest = std::ranges::max_element(weights);
        if (highest == weights.end() || *highest == 0) {
            return std::nullopt;
        }
        return static_cast<std::size_t>(highest - weights.begin());
    }
};

}  // namespace

void add_picker_nodes(BuiltinRegistry& registry) {
    NodeTraits random = picker_traits(ChildPolicy::OneAtRandom, "was drawn at random, with `{weight}`",
                                      "was drawn at random after {failed} failed, with `{weight}`");
    random.results_if = {{.param = "fallback", .results = {.children = ChildPolicy::RandomOrder}}};
    registry.composite<RandomSelector>("RandomSelector")
        .describe(
            "Picks a child at random, by weight, stays with it, and succeeds, fails or runs as it does. A "
            "child whose weight is 0 or less, or NaN, is not picked; with none left, it fails.")
        .param("fallback", &RandomSelector::fallback,
               flag("After a failure, pick again at once among the children not yet tried."))
        .param("no_repeat", &RandomSelector::no_repeat,
               flag("Avoid the child that last succeeded or ran, unless no other is left."))
        .traits(random);
    registry.composite<PrioritySelector>("PrioritySelector")
        .describe(
            "Tries its children from the highest weight down, the first among equals. Runs while one runs, "
            "and succeeds as soon as one succeeds. A child whose weight is 0 or less, or NaN, is not tried; "
            "with none left, it fails.")
        .param(&PrioritySelector::rescore,
               {.name = "rescore",
                .type = "float",
                .form = ParamForm::Literal,
                .optional = true,
                .min = 0,
                .description = "Read the weights again this many seconds after the last time, and halt a "
                               "child that is outranked. Never, if left out.",
                .keeps = ParamKeeps::Moment})
        .param("inertia", &PrioritySelector::inertia,
               {.default_value = 0,
                .min = 0,
                .description = "Another child must outweigh the running one by more than this.",
                .needs = "rescore"})
        .traits(picker_traits(ChildPolicy::HighestWeightFirst, "ranked highest, with `{weight}`",
                              "was next after {failed} failed, with `{weight}`"));
}

}  // namespace graft::detail
