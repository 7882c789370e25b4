#include "nodes/registration.hpp"
#include "program/engine.hpp"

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
        .param("repeat", &Parallel<Decisive>::repeat, flag("Tick finished children again on every tick."));
}

}  // namespace

void add_parallel_nodes(Catalog& catalog) {
    add_parallel<Status::Failure>(
        catalog, "Parallel", "Runs all its children together. Fails if any fails; succeeds when all have.");
    add_parallel<Status::Success>(
        catalog, "ParallelAnySuccess",
        "Runs all its children together. Succeeds if any succeeds; fails when all have.");
}

}  // namespace graft::detail
