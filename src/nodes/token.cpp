#include <cstdint>

#include "nodes/registration.hpp"

namespace graft::detail {
namespace {

struct PlaceToken {
    Param<SharedName> name;
    Param<std::uint64_t> count;
    Param<bool> wait;

    bool finds_no_place(Context& context) const {
        return !wait.literal() && !context.can_take_place(name.literal(), count.get(context));
    }

    Status tick(Context& context, Child child) const {
        const bool has_place =
            context.holds_place(name.literal()) || context.take_place(name.literal(), count.get(context));
        if (has_place) {
            return child.tick();
        }
        child.halt();
        return wait.literal() ? Status::Running : Status::Failure;
    }
};

}  // namespace

void add_token_node(BuiltinRegistry& registry) {
    registry.decorator<PlaceToken>("Token")
        .describe(
            "Holds one of its group's places while its child runs, and succeeds, fails or runs as the child "
            "does. "
            "If the agent holds none of that name and none is free, fails without ticking the child.")
        .param("name", &PlaceToken::name, {.description = "Tokens of one name share their places."})
        .param("count", &PlaceToken::count,
               {.default_value = 1, .min = 1, .description = "How many members may hold a place at once."})
        .param("wait", &PlaceToken::wait, flag("Run until a place is free, and do not fail."))
        .refuses(&PlaceToken::finds_no_place)
        .traits(
            {.results = Results::of_child_or_failure(),
             .results_if = {{.param = "wait",
                             .results = {.children = ChildPolicy::Only, .alone = {Status::Running}}}},
             .lets_agent_sleep = true,
             .words = {.failure = "no place `{name}` was free", .waiting = "is waiting for a place `{name}`"},
             .takes_place = "name"});
}

}  // namespace graft::detail
