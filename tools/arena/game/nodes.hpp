// What the trees can ask and do. The names, params and descriptions are those of trees/graft.nodes.json.
#pragma once

#include <string>
#include <utility>

#include <graft/registry.hpp>

#include "scene.hpp"

namespace arena {

void add_guard_nodes(graft::Registry<Actor>& registry);
void add_boss_nodes(graft::Registry<Actor>& registry);
void add_village_nodes(graft::Registry<Actor>& registry);

/// Any enemy can run any of them: a sentry's tree may Shoot.
[[nodiscard]] inline graft::Registry<Actor> enemy_nodes() {
    graft::Registry<Actor> registry;
    add_guard_nodes(registry);
    add_boss_nodes(registry);
    add_village_nodes(registry);
    return registry;
}

template <class T>
[[nodiscard]] graft::ParamOptions<T> non_negative(T default_value, std::string description) {
    return {.default_value = default_value, .min = 0, .description = std::move(description)};
}

[[nodiscard]] inline graft::ParamOptions<std::int64_t> damage_of(std::int64_t default_value) {
    return non_negative(default_value, "Health that a hit takes.");
}

[[nodiscard]] inline graft::ParamOptions<double> speed_of(double default_value) {
    return non_negative(default_value, "Units a second.");
}

}  // namespace arena
