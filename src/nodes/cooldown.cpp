#include <algorithm>

#include "base/clock.hpp"
#include "engine/program/execution.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

struct Pause {
    Time start{};
    /// Negative while there is no pause.
    Time length{-1};

    [[nodiscard]] bool is_set() const { return length >= Time::zero(); }

    /// Whether it holds the child back at the frame's time. If so, the agent wakes when it ends.
    [[nodiscard]] bool holds(Frame& frame) const {
        const bool holding = is_set() && frame.now() < start + length;
        if (holding) {
            frame.wake_at(start + length);
        }
        return holding;
    }

    void serialize(Archive& archive) {
        time_field(archive, "start", start);
        bool set = is_set();
        Time stored_length = set ? length : Time::zero();
        time_field(archive, "length", stored_length);
        archive.field("is_set", set);
        length = set ? stored_length : Time{-1};
    }
};

struct Cooldown : Calm {
    Param<double> seconds;

    using Memory = Pause;

    Status tick(Context& context, Child child, Pause& pause) const {
        if (pause.holds(Access::frame(context))) {
            return Status::Failure;
        }
        pause = {};
        const Status status = child.tick();
        if (status == Status::Success) {
            begin_pause(context, pause);
        }
        return status;
    }

    void halt(Context& context, Pause& pause) const { begin_pause(context, pause); }

    void reloaded(Pause& pause, const ChildMap& /*children*/) const {
        if (pause.is_set() && !seconds.is_bound()) {
            pause.length = to_time(seconds.literal());
        }
    }

    void begin_pause(Context& context, Pause& pause) const {
        pause = {context.time(), to_time(seconds.get(context))};
        // The guards below become "not passed", so that they fire again when the pause is over.
        const NodeLayout& layout = node_of(context).layout;
        std::byte* const block = Access::frame(context).block;
        std::fill(block + layout.guards_begin, block + layout.guards_end, std::byte{0});
    }
};

}  // namespace

void add_cooldown_node(Catalog& catalog) {
    NodeType type = make_builtin<NodeKind::Decorator, Cooldown>("Cooldown", Role::Cooldown);
    type.is_spent = [](const Op& op, Frame& frame) {
        return object_at<Pause>(frame.block, op.memory).holds(frame);
    };
    add_builtin<Cooldown>(catalog, std::move(type))
        .describe(
            "Succeeds, fails or runs as its child does. When the child succeeds, or this node is halted, a "
            "pause begins; until that is over, fails without ticking the child.")
        .param("seconds", &Cooldown::seconds,
               {.min = 0, .description = "The length of the pause, read when it begins."});
}

}  // namespace graft::detail
