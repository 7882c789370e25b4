// cc -std=c99 guard.c $(pkg-config --cflags --libs graft) -o guard
#include <stdio.h>
#include <stdlib.h>

#include <graft/graft.h>

// An agent's entity is its index here.
static double distance_to_player[] = {0, 6};

static void must(graft_error error) {
    if (error != GRAFT_OK) {
        (void)fprintf(stderr, "%s\n", graft_last_error());
        exit(EXIT_FAILURE);
    }
}

static graft_status patrol(const graft_call* call) {
    distance_to_player[call->entity] -= 1;
    return GRAFT_RUNNING;
}

static graft_status player_within(const graft_call* call) {
    graft_value range;
    must(graft_param_get(call->context, 0, GRAFT_FLOAT, &range));
    return distance_to_player[call->entity] <= range.as.real ? GRAFT_SUCCESS : GRAFT_FAILURE;
}

typedef struct {
    int32_t shots;
} VolleyState;

static graft_status volley(const graft_call* call) {
    VolleyState* state = call->state;
    graft_value ammo;
    must(graft_param_get(call->context, 0, GRAFT_INT, &ammo));
    ammo.as.integer -= 1;
    must(graft_param_set(call->context, 0, &ammo));
    return ++state->shots < 3 ? GRAFT_RUNNING : GRAFT_SUCCESS;
}

static void add_volley(graft_registry* registry) {
    const graft_field fields[] = {GRAFT_FIELD(VolleyState, shots, GRAFT_FIELD_SIGNED)};
    const graft_layout state = {sizeof state, sizeof(VolleyState), .fields = fields, .field_count = 1};
    const graft_param ammo = {sizeof ammo, "ammo", "int", .form = GRAFT_PARAM_OUTPUT};
    const graft_node_type type = {sizeof type,      "Volley",        .params = &ammo,
                                  .param_count = 1, .state = &state, .tick = volley};
    must(graft_registry_add_node(registry, &type));
}

static void add_player_within(graft_registry* registry) {
    const graft_param range = {sizeof range, "range", "float", .default_value = {GRAFT_FLOAT, .as.real = 6}};
    const graft_node_type type = {sizeof type,      "PlayerWithin",   .kind = GRAFT_CONDITION,
                                  .params = &range, .param_count = 1, .tick = player_within};
    must(graft_registry_add_node(registry, &type));
}

int main(void) {
    graft_registry* registry = NULL;
    must(graft_registry_create(&registry));
    const graft_node_type patrol_type = {sizeof patrol_type, "Patrol", .tick = patrol};
    must(graft_registry_add_node(registry, &patrol_type));
    add_player_within(registry);
    add_volley(registry);

    const graft_world_options options = {sizeof options, .hot_reload = true};
    graft_world* world = NULL;
    must(graft_world_create(registry, &options, &world));
    must(graft_registry_destroy(registry));

    graft_tree tree = 0;
    graft_agent guard = 0;
    must(graft_world_load(world, "guard.tree.json", NULL, &tree, NULL));
    must(graft_world_spawn(world, tree, 1, NULL, &guard));
    for (int frame = 0; frame < 4; ++frame) {
        must(graft_world_tick(world, 1.0 / 60));  // It also applies any saved edit of the file.
    }

    const graft_event_field amount = {"amount", {GRAFT_INT, .as.integer = 3}};
    must(graft_agent_send(world, guard, &(graft_event){"Hit", &amount, 1}));

    graft_bytes save;
    must(graft_world_save(world, &save));
    must(graft_world_tick(world, 1.0 / 60));
    must(graft_world_load_save(world, save.data, save.size, NULL, NULL));

    graft_value ammo;
    must(graft_agent_get(world, guard, "ammo", GRAFT_INT, &ammo));
    printf("%d shots are left\n", (int)ammo.as.integer);

    must(graft_world_destroy(world));
    return 0;
}
