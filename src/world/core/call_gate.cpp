#include "world/core/call_gate.hpp"

#include <array>
#include <cstddef>

#include "world/core/parallel_jobs.hpp"

namespace graft::detail {

namespace call_rules {
namespace {

constexpr CallRule now{CallTiming::Now};
constexpr CallRule later{CallTiming::Deferred};
constexpr CallRule next{CallTiming::NextTick};
constexpr CallRule held{CallTiming::Held};

constexpr CallRule busy{CallTiming::Refused};
constexpr CallRule nested{CallTiming::Refused,
                          "a world cannot be ticked from inside one of its own callbacks"};
constexpr CallRule no_load{
    CallTiming::Refused,
    "a tree cannot be loaded during a reload, a save or a parallel tick; use Context::defer"};
constexpr CallRule no_edit{CallTiming::Refused, "this file cannot be replaced from inside this callback"};
constexpr CallRule no_spawn{
    CallTiming::Refused,
    "an agent cannot be spawned while a save is made or loaded, or from a `reloaded` hook"};
constexpr CallRule defer_it{CallTiming::Refused,
                            "in a parallel tick, spawn from a function given to Context::defer"};
constexpr CallRule not_own{CallTiming::Refused,
                           "in a parallel tick, a callback may look only into its own agent"};

// Phase::Parallel has three columns: for a job's call about the agent that it is ticking, for its other
// calls, and for a thread that runs no job.
constexpr auto own_agent = static_cast<std::size_t>(Phase::Parallel);
constexpr std::size_t in_job = own_agent + 1;
constexpr std::size_t no_job = own_agent + 2;

// A reload from OnReload waits for the next tick, or a callback that always asks would never let a broken
// file rest.
// clang-format off
constexpr auto table = std::to_array<std::array<CallRule, no_job + 1>>({
    //                     Callback OnReload Halting  Moving    Saving    own_agent in_job    no_job
    /* Tick            */ {nested,  nested,  nested,  nested,   nested,   nested,   nested,   nested},
    /* WhileIdle       */ {busy,    busy,    busy,    busy,     busy,     busy,     busy,     busy},
    /* Load            */ {now,     now,     no_load, no_load,  no_load,  no_load,  no_load,  no_load},
    /* ProvideText     */ {now,     now,     now,     now,      now,      no_edit,  no_edit,  no_edit},
    /* EditText        */ {no_edit, no_edit, no_edit, no_edit,  no_edit,  no_edit,  no_edit,  no_edit},
    /* Reload          */ {later,   next,    later,   later,    later,    later,    later,    busy},
    /* Spawn           */ {now,     now,     now,     no_spawn, no_spawn, defer_it, defer_it, defer_it},
    /* ChangeAgent     */ {later,   later,   later,   later,    later,    later,    later,    busy},
    /* Unschedule      */ {now,     now,     now,     now,      now,      later,    later,    busy},
    /* Inspect         */ {now,     now,     now,     busy,     now,      now,      not_own,  not_own},
    /* Send            */ {now,     now,     now,     now,      now,      now,      held,     busy},
    /* Publish         */ {now,     now,     now,     now,      now,      held,     held,     busy},
    /* ReadGlobal      */ {now,     now,     now,     now,      now,      now,      now,      busy},
    /* ChangeObservers */ {now,     now,     now,     now,      now,      busy,     busy,     busy},
    /* Unsubscribe     */ {now,     now,     now,     now,      now,      held,     held,     held},
    /* Outline         */ {now,     now,     now,     busy,     now,      busy,     busy,     busy},
});
// clang-format on
static_assert(table.size() == static_cast<std::size_t>(Call::Outline) + 1);

std::size_t parallel_column(const Job* job, const void* block) {
    if (job == nullptr) {
        return no_job;
    }
    return job->ticker.block == block ? own_agent : in_job;
}

}  // namespace
}  // namespace call_rules

CallRule CallGate::rule_while_busy(Call call, const void* block) const {
    const std::size_t column = phase_ == Phase::Parallel ? call_rules::parallel_column(jobs_.current(), block)
                                                         : static_cast<std::size_t>(phase_);
    return call_rules::table[static_cast<std::size_t>(call)][column];
}

}  // namespace graft::detail
