// Each way to write a node type.
#include <cstddef>

#include "game.hpp"

namespace game {

void serialize(graft::Archive& archive, Stance& stance) {
    archive.choice(stance, {"stand", "crouch"});
}

void Kit::serialize(graft::Archive& archive) {
    archive.field("is_packed", is_packed);
    archive.field("arrows", arrows);
    archive.field("serial", serial);
    archive.field("weight", weight);
    archive.field("name", name);
    archive.field("cache", cache);
    archive.field("owner", owner);
    archive.field("bearer", bearer);
    archive.field("age", age);
    archive.field("stance", stance);
    archive.field("charges", charges);
    archive.field("span", span);
    archive.field("motto", motto);
}

namespace {

using graft::Context;
using graft::Status;

struct Count {
    int value = 0;
    void serialize(graft::Archive& archive) { archive.value(value); }
};
static_assert(graft::Serializable<Count>);

struct March {
    graft::Param<int> steps;
    graft::Param<std::string> name;
    graft::Output<int> taken;

    using State = Count;

    void start(Unit* unit, Context& context, State& left) const {
        left.value = steps.get(context);
        unit->note('+' + name.get(context));
    }
    Status tick(Unit* unit, Context& context, State& left) const {
        if (taken.is_given()) {
            taken.set(context, taken.get(context) + 1);
        }
        unit->note(name.get(context) + std::to_string(left.value));
        return --left.value > 0 ? Status::Running : Status::Success;
    }
    void halt(Unit* unit, Context& context, graft::HaltReason reason) const {
        unit->note('-' + name.get(context) + ':' + std::string{graft::to_string(reason)});
    }
    void reloaded(State& left, const graft::ChildMap& /*children*/) const {
        if (steps.is_given() && !steps.is_bound() && steps.literal() < left.value) {
            left.value = steps.literal();
        }
    }
};

struct IsPacked {
    graft::Param<Kit> kit;
    bool tick(Context& context) const { return kit.get(context).is_packed; }
};

struct Tally {
    using Memory = Count;
    void tick(Unit* unit, Memory& runs) const { unit->note('@' + std::to_string(++runs.value)); }
};

struct Alternate {
    using Memory = Count;
    Status tick(Context& context, graft::Child child, Memory& starts) const {
        return context.is_starting() && ++starts.value % 2 == 0 ? Status::Failure : child.tick();
    }
};

/// Gives each child in turn one tick.
struct Rotate {
    struct State {
        std::size_t next = 0;
        void serialize(graft::Archive& archive) { archive.field("next", next); }
    };

    Status tick(graft::Children children, State& state) const {
        for (const graft::Child child : children) {
            if (child.status() == Status::Running) {
                child.halt();
            }
        }
        EXPECT(!children.running());
        children[state.next++ % children.size()].tick();
        return Status::Running;
    }
    void reloaded(State& state, const graft::ChildMap& children) const {
        state.next = children(state.next).value_or(0);
    }
};

graft::Outcome nap(Unit* unit, Context& context, float seconds) {
    if (!context.is_starting()) {
        unit->note("woke");
        return Status::Success;
    }
    if (seconds == 0) {
        return context.sleep();
    }
    return unit->is_veteran() ? context.sleep_for(seconds)
                              : context.sleep_until(context.time() + graft::to_time(seconds));
}

}  // namespace

graft::Registry<Unit*> make_registry() {
    graft::Registry<Unit*> registry;
    registry.value_type<Stance>("stance");
    registry.value_type<Kit>("kit");

    registry.action<March>("March")
        .describe("Takes some steps.")
        .param("steps", &March::steps, {.default_value = 3, .min = 1, .max = 99, .description = "How many."})
        .param("name", &March::name, {.optional = true, .literal_only = true})
        .output("taken", &March::taken, {.description = "Counts them.", .optional = true});
    registry.condition<IsPacked>("IsPacked").param("kit", &IsPacked::kit);
    registry.service<Tally>("Tally", Tally{});
    registry.decorator<Alternate>("Alternate");
    registry.composite<Rotate>("Rotate");

    registry.action("Nap", nap, graft::param<float>("seconds", {.default_value = 0.0F}))
        .on_start([](Unit* unit) { unit->note("+nap"); })
        .on_halt([](Unit* unit, graft::HaltReason /*reason*/, float /*seconds*/) { unit->note("-nap"); });
    registry.action(
        "Say", [](Unit* unit, const std::string& word) { unit->note(word); },
        graft::param<std::string>("word"));
    registry.action("Trip", [] { return false; }).accept_any_params();
    registry.condition("IsVeteran", &Unit::is_veteran).describe("True for the first unit.");
    registry.service(
        "Roll", [](Context& context, double& luck) { luck = context.random(); },
        graft::output<double>("luck"));
    return registry;
}

}  // namespace game
