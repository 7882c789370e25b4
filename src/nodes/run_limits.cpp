// Decorators that count their child's runs until the agent is reset. A run that is halted does not count.
#include <cstdint>
#include <utility>

#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct RunOnce : Calm {
    struct Memory {
        bool finished = false;
        bool succeeded = false;

        void serialize(Archive& archive) {
            archive.field("finished", finished);
            archive.field("succeeded", succeeded);
        }
    };

    static bool is_spent(Context& /*context*/, const Memory& memory) { return memory.finished; }

    static Status tick(Context& context, Child child, Memory& memory) {
        if (memory.finished) {
            return memory.succeeded ? Status::Success : Status::Failure;
        }
        const Status status = child.tick();
        if (status != Status::Running) {
            memory = {true, status == Status::Success};
            Access::frame(context).stays_awake = true;
        }
        return status;
    }
};

struct LimitRuns : Calm {
    Param<std::uint64_t> count;

    struct Memory {
        std::uint64_t runs = 0;

        void serialize(Archive& archive) { archive.field("runs", runs); }
    };

    bool is_spent(Context& context, const Memory& memory) const { return memory.runs >= count.get(context); }

    Status tick(Context& context, Child child, Memory& memory) const {
        if (context.is_starting() && is_spent(context, memory)) {
            return Status::Failure;
        }
        const Status status = child.tick();
        if (status != Status::Running) {
            ++memory.runs;
            Access::frame(context).stays_awake = true;
        }
        return status;
    }
};

template <class Limit>
TypeBuilder<Limit> add_run_limit(Catalog& catalog, const char* name) {
    NodeType type = make_builtin<NodeKind::Decorator, Limit>(name);
    type.is_spent = [](const Op& op, Frame& frame) {
        Context context = Access::context(op, frame, true);
        return static_cast<const Limit*>(op.node)->is_spent(
            context, object_at<typename Limit::Memory>(frame.block, op.memory));
    };
    return add_builtin<Limit>(catalog, std::move(type));
}

}  // namespace

void add_run_limit_nodes(Catalog& catalog) {
    add_run_limit<RunOnce>(catalog, "RunOnce")
        .describe(
            "Runs its child until it has finished once, then returns that status without ticking it, until "
            "the agent is reset.");
    add_run_limit<LimitRuns>(catalog, "LimitRuns")
        .describe(
            "Once its child has finished a number of times, fails without ticking it, until the agent is "
            "reset.")
        .param("count", &LimitRuns::count, {.min = 1, .description = "How often the child may finish."});
}

}  // namespace graft::detail
