#include <cstdint>

#include "nodes/registration.hpp"

namespace graft::detail {
namespace {

struct ForEach {
    DynamicParam item;
    DynamicParam list;

    struct State {
        std::uint64_t index = 0;
        void serialize(Archive& archive) { archive.field("index", index); }
    };

    void start(Context& context) const { list.keep(context, list.get(context).data()); }

    Status tick(Context& context, Child child, State& state) const {
        if (list.kept(context).data() == nullptr) {
            start(context);  // An edit has changed the list's type.
        }
        const DynamicValue items = list.kept(context);
        if (child.status() != Status::Running) {
            if (state.index >= items.size()) {
                return Status::Success;
            }
            item.set(context, items.item(static_cast<std::size_t>(state.index)));
        }
        if (const Status status = child.tick(); status != Status::Success) {
            return status;
        }
        context.stay_awake();
        return ++state.index >= items.size() ? Status::Success : Status::Running;
    }
};

}  // namespace

void add_for_each_node(BuiltinRegistry& registry) {
    registry.decorator<ForEach>("ForEach")
        .describe(
            "Runs its child for each item of a list in order, starting it again one tick later. Fails when "
            "the "
            "child fails, and succeeds after the last item, or at once for an empty list.")
        .param(&ForEach::item,
               {.name = "item", .form = ParamForm::AnyOutput, .description = "The key that gets each item."})
        .param(&ForEach::list, {.name = "list",
                                .form = ParamForm::AnyList,
                                .description = "A list of that key's type, which is copied at the start.",
                                .keeps = ParamKeeps::Copy})
        .traits({.results = Results{.children = ChildPolicy::Only,
                                    .alone = {Status::Success},
                                    .after_success = {Status::Success, Status::Running},
                                    .waits = true},
                 .lets_agent_sleep = true,
                 .words = {.success = "its list had no item left",
                           .waiting = "goes on to the next item on the next tick"}});
}

}  // namespace graft::detail
