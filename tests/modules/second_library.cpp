#include "stance.hpp"

namespace modules {

namespace {

struct Secret {
    float value = 0;
};

}  // namespace

void add_rise(graft::Registry<>& registry) {
    registry.action(
        "Rise", [](const Stance& from, Stance& to) { to.height = from.height + 1; },
        graft::param<Stance>("from"), graft::output<Stance>("to"));
}

int height_in(graft::Blackboard keys) {
    return keys.get<Stance>("stance").value_or(Stance{-1}).height;
}

bool can_read_secret(graft::Blackboard keys) {
    return keys.get<Secret>("secret").has_value();
}

}  // namespace modules
