#include "guard_nodes.hpp"

namespace demo {
namespace {

using graft::Context;
using graft::Status;

Status show_progress(Guard& guard, double speed, double done, double total) {
    const bool finished = done >= total;
    guard.speed = speed;
    guard.progress = finished ? 1 : done / total;
    return finished ? Status::Success : Status::Running;
}

// Each action keeps its progress in `State`, which Graft holds for each agent and carries through a reload.

struct Patrol {
    struct State {
        double walked = 0;
    };
    graft::Param<double> speed;

    Status tick(Guard* guard, Context& context, State& lap) const {
        const double step = speed.get(context) * context.dt();
        lap.walked += step;
        guard->walked_on_route += step;
        guard->position = guard->route.point_at(guard->walked_on_route);
        return show_progress(*guard, speed.get(context), lap.walked, guard->route.length());
    }
};

/// What the actions that head for a point have in common.
struct Walk {
    struct State {
        double walked = 0;
    };
    graft::Param<double> speed;

    Status walk(Guard& guard, Vec3 target, const Context& context, State& trip) const {
        const double step = speed.get(context) * context.dt();
        step_towards(guard.position, target, step);
        trip.walked += step;
        return show_progress(guard, speed.get(context), trip.walked,
                             trip.walked + distance(guard.position, target));
    }
};

struct Chase : Walk {
    const Intruder* intruder = nullptr;

    Status tick(Guard* guard, Context& context, State& trip) const {
        return walk(*guard, intruder->position, context, trip);
    }
};

struct MoveTo : Walk {
    graft::Param<Vec3> target;

    Status tick(Guard* guard, Context& context, State& trip) const {
        return walk(*guard, target.get(context), context, trip);
    }
};

struct ReturnToRoute : Walk {
    Status tick(Guard* guard, Context& context, State& trip) const {
        return walk(*guard, guard->route.point_at(guard->walked_on_route), context, trip);
    }
};

struct LookAround {
    struct State {
        double elapsed = 0;
    };
    graft::Param<double> seconds;

    Status tick(Guard* guard, Context& context, State& search) const {
        search.elapsed += context.dt();
        return show_progress(*guard, 0, search.elapsed, seconds.get(context));
    }
};

graft::ParamOptions<double> non_negative(double default_value) {
    return {.default_value = default_value, .min = 0};
}

}  // namespace

graft::Registry<Guard*> guard_nodes(const Intruder& intruder) {
    graft::Registry<Guard*> registry;
    registry.service(
        "Detect",
        [&intruder](Guard* guard, double range, bool& seen, Vec3& position) {
            guard->sight = range;
            seen = !intruder.escaped && distance(guard->position, intruder.position) <= range;
            if (seen) {
                position = intruder.position;
            }
        },
        graft::param<double>("range", non_negative(3)), graft::output<bool>("seen"),
        graft::output<Vec3>("position"));
    registry.action<Patrol>("Patrol").param("speed", &Patrol::speed, non_negative(2));
    registry.action<Chase>("Chase", {{}, &intruder}).param("speed", &Chase::speed, non_negative(5));
    registry.action<MoveTo>("MoveTo")
        .param("target", &MoveTo::target)
        .param("speed", &MoveTo::speed, non_negative(4));
    registry.action<LookAround>("LookAround").param("seconds", &LookAround::seconds, non_negative(1));
    registry.action<ReturnToRoute>("ReturnToRoute").param("speed", &ReturnToRoute::speed, non_negative(4));
    return registry;
}

}  // namespace demo
