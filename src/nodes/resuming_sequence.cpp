#include "nodes/registration.hpp"
#include "nodes/remembered_child.hpp"

namespace graft::detail {

namespace {

struct ResumingSequence {
    Param<bool> paced;

    /// The first child that has yet to succeed. None stands for the first, whichever a reload makes that.
    using Memory = RememberedChild;

    Status tick(Context& context, Children children, Memory& place) const {
        const std::size_t first = place.get() < children.size() ? place.get().value_or(0) : 0;
        for (std::size_t index = 0; index < first; ++index) {
            if (children[index].is_retested() && children[index].tick() == Status::Failure) {
                return Status::Failure;
            }
        }

        bool has_started_one = false;
        for (std::size_t index = first; index < children.size(); ++index) {
            const Status status = has_started_one && paced.literal()
                                      ? Status::Running
                                      : tick_step(children, index, has_started_one);
            if (status != Status::Success) {
                const bool is_under_way = index > 0 || status == Status::Running;
                move_to(context, place, is_under_way ? std::optional{index} : std::nullopt);
                return explaining_run(
                    context, status,
                    first > 0 && context.is_starting() ? "it went on where it had left off" : "");
            }
        }
        move_to(context, place, std::nullopt);
        return Status::Success;
    }

    static void reloaded(Memory& place, const ChildMap& children) { place.follow(children, true); }

    static Status tick_step(Children children, std::size_t index, bool& is_start) {
        is_start = children[index].status() != Status::Running;
        return children[index].tick();
    }

    static void move_to(Context& context, Memory& place, std::optional<std::size_t> index) {
        if (place.get() != index) {
            place.set(index);
            context.stay_awake();
        }
    }
};

}  // namespace

void add_resuming_sequence_node(BuiltinRegistry& registry) {
    registry.composite<ResumingSequence>("ResumingSequence")
        .describe(
            "A MemSequence that keeps its place when it fails or is halted, so that no step that succeeded "
            "is done twice. It begins anew after its last child succeeds, or the agent is reset.")
        .param("paced", &ResumingSequence::paced, flag("Start at most one child a tick."))
        .traits({.results = Results{.children = ChildPolicy::UntilOneFails, .keeps_place = true},
                 .results_if = {{.param = "paced",
                                 .results = {.children = ChildPolicy::UntilOneFails,
                                             .alone = {Status::Running},
                                             .keeps_place = true}}},
                 .takes_abort = true,
                 .lets_agent_sleep = true,
                 .words = {.waiting = "starts its next child on the next tick"}});
}

}  // namespace graft::detail
