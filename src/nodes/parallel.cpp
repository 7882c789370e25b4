#include "engine/program/engine.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// One child that ends with `Decisive` ends the node so.
template <Status Decisive>
struct Parallel : Calm {
    Param<bool> repeat;

    Status tick(Context& context) const {
        Execution& run = execution_of(context);
        const bool retests = node_of(context).abort.self;
        bool decided = false;
        bool running = false;
        for (const Branch& branch : run.program->branches_of(instruction_of(Access::op(context)))) {
            const bool finished = has_finished(cursor_at(run.block, branch.cursor));
            if (!finished || repeat.literal() || (retests && run.program->nodes[branch.node].is_predicate)) {
                const Status status = tick_branch(run, branch);
                decided = decided || status == Decisive;
                running = running || status == Status::Running;
            }
        }
        if (decided) {
            return Decisive;
        }
        constexpr Status otherwise = Decisive == Status::Failure ? Status::Success : Status::Failure;
        return running ? Status::Running : otherwise;
    }
};

template <Status Decisive>
void add_parallel(Catalog& catalog, const char* name, const char* description) {
    add_builtin<NodeKind::Composite, Parallel<Decisive>>(catalog, name, Role::Parallel)
        .describe(description)
        .param("repeat", &Parallel<Decisive>::repeat,
               flag("Tick finished children again on every tick, and count only that tick's results."));
}

}  // namespace

void add_parallel_nodes(Catalog& catalog) {
    add_parallel<Status::Failure>(catalog, "Parallel",
                                  "Ticks every child that has not finished, in order. Then fails if any "
                                  "failed; else runs if any runs; else succeeds.");
    add_parallel<Status::Success>(catalog, "ParallelAnySuccess",
                                  "Ticks every child that has not finished, in order. Then succeeds if any "
                                  "succeeded; else runs if any runs; else fails.");
}

}  // namespace graft::detail
