#include "game.hpp"

#include <string>
#include <vector>

#include "targets.hpp"

namespace graft::fuzz {

namespace {

std::int64_t actions_under_way = 0;

struct Route {
    std::string name;
    std::vector<Vec3> stops;

    void serialize(Archive& archive) {
        archive.field("name", name);
        archive.field("stops", stops);
    }
    friend bool operator==(const Route&, const Route&) = default;
};

/// Its state is on the heap, so that the sanitizers see one that is leaked or destroyed twice.
struct Work {
    struct State {
        std::string diary = "longer than any small-string buffer";
        void serialize(Archive& archive) { archive.field("diary", diary); }
    };

    static void start() { ++actions_under_way; }
    static void halt() { --actions_under_way; }
    static Outcome tick(Context& context, State& state) {
        state.diary += '.';
        const double draw = context.random();
        if (draw < 0.7) {
            return draw < 0.2 ? context.sleep_for(draw) : Status::Running;
        }
        --actions_under_way;
        return draw < 0.9 ? Status::Success : Status::Failure;
    }
};

struct Follow {
    Param<Route> route;
    Param<int> stop;
    Output<Vec3> position;

    Status tick(Context& context) const {
        const Route followed = route.get(context);
        const int index = stop.get(context);
        require(index >= 0 && index <= 3, "a param stays within its range");
        if (static_cast<std::size_t>(index) >= followed.stops.size()) {
            return Status::Failure;
        }
        position.set(context, followed.stops[static_cast<std::size_t>(index)]);
        return Status::Success;
    }
};

struct Count {
    std::size_t count = 0;
    void serialize(Archive& archive) { archive.value(count); }
};

struct Twice {
    using State = Count;

    static Status tick(Child child, Count& finishes) {
        const Status status = child.tick();
        return status != Status::Running && ++finishes.count >= 2 ? status : Status::Running;
    }
};

struct TakeTurns {
    using Memory = Count;

    static Status tick(Children children, Count& next) {
        return children.size() == 0 ? Status::Failure : children[next.count++ % children.size()].tick();
    }
};

Registry<> make_registry() {
    Registry<> registry;
    registry.value_type<Route>("route");
    registry.action<Work>("Work").accept_any_params();
    registry.condition("Lucky", [](Context& context) { return context.random() < 0.6; }).accept_any_params();
    registry.service("Sense", [](Context& context) { context.send(context.agent(), "Noise"); })
        .accept_any_params();
    registry.action<Follow>("Follow")
        .param("route", &Follow::route)
        .param("stop", &Follow::stop, {.default_value = 0, .min = 0, .max = 3})
        .output("position", &Follow::position);
    registry.decorator<Twice>("Twice");
    registry.composite<TakeTurns>("TakeTurns");
    return registry;
}

const Registry<>& game_registry() {
    static const Registry<> registry = make_registry();
    return registry;
}

}  // namespace

Game::Game()
    : world(game_registry(),
            {.files = files, .on_log = [](LogLevel /*level*/, std::string_view /*line*/) {}}) {}

void Game::play() {
    for (const double seconds : {0.1, 0.0, 1.0, 0.1}) {
        world.tick(seconds);
        for (const AgentId agent : world.agents()) {
            world.send(agent, seconds > 0 ? "Hit" : "Go");
        }
    }
}

void Game::save_and_load() {
    const std::uint64_t hash = world.state_hash();
    const SaveResult save = world.save();
    const LoadSaveResult loaded = world.load_save(save.bytes());
    require(loaded && loaded.interrupted().empty(),
            "a save loads whole: " + save.message() + loaded.message());
    require(world.state_hash() == hash, "a save changes nothing");
}

std::int64_t Game::open_actions() {
    return actions_under_way;
}

}  // namespace graft::fuzz
