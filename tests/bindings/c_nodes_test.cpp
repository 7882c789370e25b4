#include <cmath>
#include <cstdint>

#include "bindings/c_rig.hpp"

namespace graft::testing {
namespace {

graft_status keep_running(const graft_call& /*call*/) {
    return GRAFT_RUNNING;
}

TEST_CASE_FIXTURE(CRig, "C: a param has its default and its range, and an output writes its key") {
    graft_param speed = c_param("speed", "float");
    speed.default_value = c_int(2);
    speed.has_max = true;
    speed.max = 5;
    graft_param spare = c_param("spare", "string");
    spare.is_optional = true;
    add(type_of("Run",
                [&](const graft_call& call) {
                    graft_value value{};
                    ok(graft_param_get(call.context, 2, GRAFT_STRING, &value));
                    CHECK(value.kind == GRAFT_NOTHING);
                    CHECK(graft_param_get(call.context, 3, GRAFT_ANY, &value) == GRAFT_UNKNOWN_KEY);
                    ok(graft_param_get(call.context, 0, GRAFT_FLOAT, &value));
                    CHECK(graft_param_set(call.context, 0, &value) == GRAFT_BAD_VALUE);
                    note(call.literal_bits == 1 ? std::to_string(call.literals[0].real)
                                                : std::to_string(call.literal_bits));
                    ok(graft_param_set(call.context, 1, &value));
                    return GRAFT_SUCCESS;
                }),
        {speed, c_param("ran", "float", GRAFT_PARAM_OUTPUT), spare});
    start(
        R"({"blackboard": {"a": {"type": "float"}, "b": {"type": "float"}}, "root": {"type": "Sequence", "children": [
        {"type": "Run", "params": {"ran": {"key": "a"}}}, {"type": "Run", "params": {"ran": {"key": "b"}, "speed": {"expr": "a * 4"}}}]}})");
    CHECK(tick() == "2.000000, 0");
    CHECK(json_of("a") + ' ' + json_of("b") == "2.0 5.0");
}

TEST_CASE_FIXTURE(CRig, "C: a type with a mistake is refused, and leaves the registry usable") {
    graft_node_type type = type_of("Walk", &keep_running);
    type.traits = R"({"takes_weights": true})";
    CHECK(graft_registry_add_node(registry, &type) == GRAFT_BAD_VALUE);
    CHECK(says("only a composite"));
    type.traits = R"({"is_puer": true})";
    CHECK(graft_registry_add_node(registry, &type) == GRAFT_BAD_VALUE);
    CHECK(says("is_pure"));
    type.traits = R"({"words": {"failure": "it is tired"}})";
    ok(graft_registry_add_node(registry, &type));
    CHECK(graft_registry_add_node(registry, &type) == GRAFT_BAD_VALUE);
    start(R"({"root": {"type": "Walk"}})");
    const char* nodes = nullptr;
    ok(graft_world_nodes_json(world, &nodes));
    CHECK(std::string{nodes}.find("it is tired") != std::string::npos);
}

TEST_CASE_FIXTURE(CRig, "C: a struct of a later release is taken unless it uses what this one lacks") {
    struct Later {
        graft_node_type type;
        std::size_t novelty;
    } later{type_of("Walk", &keep_running), 1};
    later.type.size = sizeof later;
    CHECK(graft_registry_add_node(registry, &later.type) == GRAFT_UNSUPPORTED);
    later.novelty = 0;
    ok(graft_registry_add_node(registry, &later.type));
    later.type.size = 0;
    CHECK(graft_registry_add_node(registry, &later.type) == GRAFT_BAD_VALUE);
}

TEST_CASE_FIXTURE(CRig, "C: a fault is logged, and halts and fails its node") {
    add(type_of("Trip", [](const graft_call& call) {
        graft_context_fault(call.context, "no floor");
        return GRAFT_RUNNING;
    }));
    add(type_of("Dither", &keep_running, GRAFT_CONDITION));
    add(type_of("Walk", [&](const graft_call& /*call*/) {
        note("walk");
        return GRAFT_RUNNING;
    }));
    start(
        R"({"root": {"type": "Selector", "children": [{"type": "Trip"}, {"type": "Dither"}, {"type": "Walk"}]}})");
    CHECK(tick() == "halt " + std::to_string(GRAFT_HALT_FAULT) + ", walk");
    CHECK(log.find(R"("Trip" threw: no floor)") != std::string::npos);
    CHECK(log.find("a status that this type cannot give") != std::string::npos);
}

TEST_CASE_FIXTURE(CRig, "C: state and memory last through saves and snapshots") {
    const std::vector<graft_field> fields{{"ticks", 0, sizeof(int), GRAFT_FIELD_SIGNED, 0, nullptr}};
    const graft_layout counter = c_layout(sizeof(int), fields);
    graft_node_type type = type_of("Count", [&](const graft_call& call) {
        const int in_run = ++*static_cast<int*>(call.state);
        note(std::to_string(in_run) + '/' + std::to_string(++*static_cast<int*>(call.memory)) + " of " +
             std::to_string(call.entity));
        return in_run < 2 ? GRAFT_RUNNING : GRAFT_SUCCESS;
    });
    type.state = type.memory = &counter;
    add(type);
    start(R"({"root": {"type": "Count"}})");
    tick();
    graft_bytes save{};
    graft_snapshot snapshot = 0;
    ok(graft_world_save(world, &save));
    ok(graft_snapshot_take(world, &snapshot));
    CHECK(tick() == "2/2 of 7");
    CHECK(tick() == "1/3 of 7");
    ok(graft_snapshot_restore(world, snapshot));
    CHECK(tick() == "2/2 of 7");

    auto options = sized_struct<graft_load_save_options>();
    options.accept_entity = [](void* /*user*/, graft_entity entity) { return entity == 8; };
    CHECK(graft_world_load_save(world, save.data, save.size, &options, nullptr) == GRAFT_FAULT);
    CHECK(tick() == "1/3 of 7");
    options.remap_entity = [](void* /*user*/, graft_entity entity) { return entity + 1; };
    ok(graft_world_load_save(world, save.data, save.size, &options, nullptr));
    CHECK(tick() == "2/2 of 8");
    CHECK(graft_snapshot_restore(world, snapshot) == GRAFT_STALE_SNAPSHOT);
    CHECK(graft_world_load_save(world, save.data, save.size - 1, nullptr, nullptr) == GRAFT_BAD_SAVE);
}

TEST_CASE_FIXTURE(CRig, "C: a reload keeps a composite's index of a child true, and reports what it did") {
    const std::vector<graft_field> fields{{"child", 0, sizeof(std::int32_t), GRAFT_FIELD_CHILD, 0, nullptr}};
    const graft_layout state = c_layout(sizeof(std::int32_t), fields);
    graft_node_type first = type_of(
        "First",
        [&](const graft_call& call) {
            const std::int32_t index = *static_cast<const std::int32_t*>(call.state);
            graft_status status = GRAFT_FAILURE;
            note(std::to_string(index));
            graft_child_tick(call.context, static_cast<std::size_t>(index), &status);
            return status;
        },
        GRAFT_COMPOSITE);
    first.state = &state;
    add(first);
    add(type_of("Walk", &keep_running));
    start(R"({"root": {"type": "First", "children": [{"type": "Walk"}]}})");
    CHECK(tick() == "0");
    const graft_report& applied =
        edit(R"({"root": {"type": "First", "children": [{"type": "AlwaysFailure"}, {"type": "Walk"}]}})");
    CHECK(applied.outcome == GRAFT_APPLIED);
    REQUIRE(applied.kept_count == 1);
    CHECK(std::string{applied.kept[0].type} == "Walk");
    CHECK(tick() == "1");

    const graft_report& refused = edit("{\n\"root\": {\"type\": \"Wlak\"}}");
    CHECK(refused.outcome == GRAFT_REFUSED);
    REQUIRE(refused.diagnostic_count == 1);
    CHECK(refused.diagnostics[0].line == 2);
    CHECK(refused.diagnostics[0].level == GRAFT_ERROR);
    CHECK(says(R"(did you mean "Walk")"));
    CHECK(tick() == "1");
}

TEST_CASE_FIXTURE(CRig, "C: an action sleeps until its ticket is answered") {
    graft_ticket ticket{};
    graft_node_type type = type_of("Ask", [&](const graft_call& call) -> graft_status {
        graft_wake_cause cause = GRAFT_NOT_ASLEEP;
        graft_status answer = GRAFT_NO_STATUS;
        ok(graft_context_waking(call.context, &cause, &answer));
        note(std::to_string(cause) + ' ' + std::to_string(answer));
        ok(graft_context_ticket(call.context, &ticket));
        ok(graft_context_sleep(call.context, HUGE_VAL));
        return answer == GRAFT_NO_STATUS ? GRAFT_RUNNING : answer;
    });
    type.can_sleep = true;
    add(type);
    start(R"({"root": {"type": "Ask"}})");
    CHECK(tick() == "0 -1");
    CHECK(tick().empty());
    ok(graft_ticket_check(world, &ticket));
    ok(graft_ticket_wake(world, &ticket, GRAFT_FAILURE));
    CHECK(tick() == "4 0");
    CHECK(graft_ticket_wake(world, &ticket, GRAFT_SUCCESS) == GRAFT_STALE_TICKET);
}

TEST_CASE_FIXTURE(CRig, "C: a context is good only while its own hook is the innermost") {
    graft_context* parents = nullptr;
    double draw = 0;
    add(type_of(
        "Wrap",
        [&](const graft_call& call) {
            graft_status status = GRAFT_FAILURE;
            CHECK(graft_context_random(parents, &draw) == GRAFT_STALE_HANDLE);
            parents = call.context;
            ok(graft_child_tick(call.context, 0, &status));
            ok(graft_context_random(call.context, &draw));
            return status;
        },
        GRAFT_DECORATOR));
    add(type_of("Meddle", [&](const graft_call& /*call*/) {
        graft_status status = GRAFT_FAILURE;
        note(std::to_string(graft_child_tick(parents, 0, &status)));
        return GRAFT_SUCCESS;
    }));
    start(R"({"root": {"type": "Wrap", "child": {"type": "Meddle"}}})");
    CHECK(tick() + tick() == "100100");
    CHECK(graft_context_random(parents, &draw) == GRAFT_STALE_HANDLE);
}

TEST_CASE_FIXTURE(CRig, "C: a world that a callback destroys ends when the outermost call does") {
    add(type_of("Quit", [&](const graft_call& call) {
        ok(graft_world_destroy(call.world));
        ok(graft_world_destroy(call.world));
        note(json_of("n"));
        return GRAFT_RUNNING;
    }));
    start(R"({"blackboard": {"n": {"type": "int"}}, "root": {"type": "Quit"}})");
    CHECK(tick() == "0, halt " + std::to_string(GRAFT_HALT_REMOVED) + ", removed 7, released");
    CHECK(graft_world_tick(world, 0.1) == GRAFT_STALE_HANDLE);
    CHECK(graft_world_destroy(world) == GRAFT_STALE_HANDLE);
}

TEST_CASE_FIXTURE(CRig, "C: a report can be read though a callback of its reload has destroyed the world") {
    graft_node_type type = type_of("Quit", &keep_running);
    type.halt = [](const graft_call* call) { graft_world_destroy(call->world); };
    add(type);
    start(R"({"root": {"type": "Quit"}})");
    tick();
    CHECK(std::string{edit(R"({"root": {"type": "AlwaysSuccess"}})").stopped[0].type} == "Quit");
    CHECK(notes == "removed 7, released");
}

TEST_CASE_FIXTURE(CRig, "C: a type is released once, after its last world") {
    int releases = 0;
    auto type = sized_struct<graft_node_type>();
    type.name = "Walk";
    type.user = &releases;
    type.release = [](void* user) { ++*static_cast<int*>(user); };
    CHECK(graft_registry_add_node(registry, &type) == GRAFT_BAD_VALUE);
    type.tick = [](const graft_call* call) { return keep_running(*call); };
    add(type);
    start(R"({"root": {"type": "Walk"}})");
    ok(graft_registry_destroy(registry));
    tick();
    CHECK(releases == 0);
    ok(graft_world_destroy(world));
    CHECK(releases == 1);
}

TEST_CASE("a C param of the type any takes a value, or a key to write, of every type") {
    CRig rig;
    rig.add(rig.type_of("Copy",
                        [](const graft_call& call) {
                            graft_value value{};
                            CRig::ok(graft_param_get(call.context, 0, GRAFT_ANY, &value));
                            CRig::ok(graft_param_set(call.context, 1, &value));
                            return GRAFT_SUCCESS;
                        }),
            {c_param("from", "any"), c_param("to", "any", GRAFT_PARAM_OUTPUT)});
    rig.start(R"({"blackboard": {"word": {"type": "string"}, "real": {"type": "float"}},
                  "root": {"type": "MemSequence", "children": [
                    {"type": "Copy", "params": {"from": "hi", "to": {"key": "word"}}},
                    {"type": "Copy", "params": {"from": {"expr": "1 + 2"}, "to": {"key": "real"}}}]}})");
    rig.tick();
    CHECK(rig.json_of("word") == R"("hi")");
    CHECK(rig.json_of("real") == "3.0");
}

}  // namespace
}  // namespace graft::testing
