#include <array>
#include <cstddef>
#include <cstdint>

#include "bindings/c_rig.hpp"

namespace graft::testing {
namespace {

struct CLoadout {
    std::uint8_t stance;
    std::array<char, 6> name;
    std::array<float, 2> spread;
    graft_entity owner;
};

void add_c_loadout(graft_registry* registry) {
    const std::array choices{"stand", "crouch"};
    const graft_layout stance{sizeof stance, 1, nullptr, nullptr, 0, choices.data(), choices.size(), false};
    const std::vector<graft_field> fields{
        {"stance", offsetof(CLoadout, stance), 1, GRAFT_FIELD_NESTED, 0, &stance},
        GRAFT_FIELD(CLoadout, name, GRAFT_FIELD_TEXT),
        {"spread", offsetof(CLoadout, spread), sizeof(CLoadout::spread), GRAFT_FIELD_REAL, 2, nullptr},
        GRAFT_FIELD(CLoadout, owner, GRAFT_FIELD_ENTITY)};
    const CLoadout initial{0, {"fists"}, {0.5, 1}, 0};
    graft_layout layout = c_layout(sizeof(CLoadout), fields);
    layout.initial = &initial;
    CRig::ok(graft_registry_add_value_type(registry, "loadout", &layout));
}

constexpr const char* c_keys_tree = R"({
  "blackboard": { "n": {"type": "int", "default": 3}, "x": {"type": "float"}, "word": {"type": "string"}, "use": {"type": "tree"},
                  "path": {"type": "vec3[]"}, "flags": {"type": "bool[]"}, "kit": {"type": "loadout"}, "kits": {"type": "loadout[]"} },
  "shared": { "alert": {"type": "int"} }, "globals": { "round": {"type": "int"} }, "root": {"type": "AlwaysSuccess"} })";

TEST_CASE_FIXTURE(CRig, "C: keys of each kind are written and read back") {
    add_c_loadout(registry);
    start(c_keys_tree);
    graft_value value{};
    ok(graft_agent_get(world, agent, "n", GRAFT_FLOAT, &value));
    CHECK(value.as.real == 3);
    ok(set("x", c_int(4)));
    ok(graft_agent_get(world, agent, "x", GRAFT_ANY, &value));
    CHECK(value.kind == GRAFT_FLOAT);
    CHECK(value.as.real == 4);

    ok(set("word", {GRAFT_STRING, nullptr, {.text = {"守衛 and more", 6}}}));
    ok(graft_agent_get(world, agent, "word", GRAFT_STRING, &value));
    ok(set("use", value));
    CHECK(json_of("use") == R"("守衛")");

    const std::array<graft_value, 2> points{
        {{GRAFT_VEC3, nullptr, {.vec3 = {1, 2, 3}}}, c_text("[4, 5, 6]", GRAFT_JSON)}};
    ok(set("path", {GRAFT_LIST, nullptr, {.list = {points.data(), 2}}}));
    ok(graft_agent_get(world, agent, "path", GRAFT_LIST, &value));
    REQUIRE(value.as.list.count == 2);
    CHECK(value.as.list.items[1].as.vec3.z == 6);
    CHECK(std::string{value.as.list.items[1].type} == "vec3");

    ok(set("flags", c_text("[false, true]", GRAFT_JSON)));
    ok(graft_agent_get(world, agent, "flags", GRAFT_ANY, &value));
    CHECK(value.as.list.items[1].as.boolean);

    ok(graft_agent_get(world, agent, "missing", GRAFT_NOTHING, &value));
    CHECK(value.type == nullptr);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(CRig, "C: a wrong type, a missing key and bad UTF-8 are refused, and change nothing") {
    add_c_loadout(registry);
    start(c_keys_tree);
    graft_value value = c_int(9);
    CHECK(graft_agent_get(world, agent, "x", GRAFT_INT, &value) == GRAFT_WRONG_TYPE);
    CHECK(graft_agent_get(world, agent, "n", GRAFT_STRING, &value) == GRAFT_WRONG_TYPE);
    CHECK(says(R"("n" holds an int)"));
    CHECK(graft_agent_get(world, agent, "m", GRAFT_ANY, &value) == GRAFT_UNKNOWN_KEY);
    CHECK(graft_agent_get(world, agent + 1, "n", GRAFT_JSON, &value) == GRAFT_STALE_AGENT);
    CHECK(value.as.integer == 9);
    CHECK(set("m", c_text("a")) == GRAFT_UNKNOWN_KEY);
    CHECK(set("n", c_text("a")) == GRAFT_WRONG_TYPE);
    CHECK(set("n", c_text("1.5", GRAFT_JSON)) == GRAFT_BAD_VALUE);
    CHECK(set("word", c_text("caf\xe9")) == GRAFT_BAD_VALUE);
    CHECK(says("is not UTF-8"));
    CHECK(set("path", {GRAFT_LIST, nullptr, {.list = {&value, 1}}}) == GRAFT_WRONG_TYPE);
    CHECK(set("kit", {GRAFT_OBJECT, nullptr, {.object = {&value, 3}}}) == GRAFT_WRONG_TYPE);
    CHECK(json_of("n") + json_of("word") + json_of("path") == R"(3""[])");
}

TEST_CASE_FIXTURE(CRig, "C: a value type goes between its struct and JSON, in lists too") {
    add_c_loadout(registry);
    start(c_keys_tree);
    CHECK(json_of("kit") == R"({"name":"fists","owner":0,"spread":[0.5,1.0],"stance":"stand"})");
    const CLoadout bow{1, {"bow"}, {2, 3}, 5};
    const graft_value item{GRAFT_OBJECT, "loadout", {.object = {&bow, sizeof bow}}};
    ok(set("kits", {GRAFT_LIST, nullptr, {.list = {&item, 1}}}));
    const graft_entity dead = 5;
    ok(graft_world_forget_entities(world, &dead, 1));
    CHECK(json_of("kits") == R"([{"name":"bow","owner":0,"spread":[2.0,3.0],"stance":"crouch"}])");

    ok(set("kit", c_text(R"({"name": "axe"})", GRAFT_JSON)));
    graft_value value{};
    ok(graft_agent_get(world, agent, "kit", GRAFT_OBJECT, &value));
    CHECK(std::string{static_cast<const CLoadout*>(value.as.object.data)->name.data()} == "axe");

    CHECK(set("kit", c_text(R"({"name": "halberd"})", GRAFT_JSON)) == GRAFT_BAD_VALUE);
    CHECK(says("at most 5 bytes"));
    CHECK(set("kit", c_text(R"({"spread": [1, 2, 3]})", GRAFT_JSON)) == GRAFT_BAD_VALUE);
    CHECK(set("kit", c_text(R"({"stance": "prone"})", GRAFT_JSON)) == GRAFT_BAD_VALUE);
}

TEST_CASE_FIXTURE(CRig, "C: a group has its shared keys, and the group 0 the globals") {
    add_c_loadout(registry);
    start(c_keys_tree);
    ok(graft_agent_set_group(world, agent, 4));
    const graft_value two = c_int(2);
    ok(graft_group_set(world, 4, "alert", &two));
    ok(graft_group_set(world, 0, "round", &two));
    CHECK(graft_group_set(world, 0, "alert", &two) == GRAFT_UNKNOWN_KEY);
    CHECK(json_of("alert") + json_of("round") == "22");
    ok(graft_group_reset(world, 4));
    CHECK(json_of("alert") == "0");
}

TEST_CASE_FIXTURE(CRig, "C: a hook reads the data of each event of a name") {
    add(type_of("Bleed", [&](const graft_call& call) {
        std::size_t count = 0;
        graft_value amount{};
        graft_value word{};
        ok(graft_event_count(call.context, "Hit", &count));
        for (std::size_t rank = 0; rank < count; ++rank) {
            ok(graft_event_get(call.context, "Hit", rank, "amount", GRAFT_FLOAT, &amount));
            ok(graft_event_get(call.context, "Hit", rank, "by", GRAFT_ANY, &word));
            note(std::to_string(static_cast<int>(amount.as.real)) + word.as.text.data);
        }
        CHECK(graft_event_get(call.context, "Hit", count, "amount", GRAFT_ANY, &amount) == GRAFT_NO_EVENT);
        CHECK(graft_event_get(call.context, "Hit", 0, "amont", GRAFT_ANY, &amount) == GRAFT_UNKNOWN_KEY);
        return GRAFT_SUCCESS;
    }));
    start(R"({"events": {"Hit": {"data": {"amount": "float", "by": "string"}}}, "root": {"type": "Bleed"}})");
    const std::array<graft_event_field, 3> fields{
        {{"amount", c_int(3)}, {"by", c_text("axe")}, {"amount", c_text("4", GRAFT_JSON)}}};
    const std::array<graft_event, 3> events{
        {{"Hit", fields.data(), 2}, {"Hit", &fields[2], 1}, {"Hit", fields.data(), 3}}};
    ok(graft_agent_send(world, agent, events.data()));
    ok(graft_tree_send(world, tree, &events[1]));
    CHECK(graft_agent_send(world, agent, &events[2]) == GRAFT_BAD_VALUE);
    CHECK(tick() == "3axe, 4");
    CHECK(tick().empty());
}

TEST_CASE_FIXTURE(CRig, "C: a layout that would lose data or leave its bytes is refused") {
    const auto refuses = [&](const std::vector<graft_field>& fields, const char* words) {
        const graft_layout layout = c_layout(8, fields);
        return graft_registry_add_value_type(registry, "thing", &layout) == GRAFT_BAD_VALUE && says(words);
    };
    CHECK(refuses({}, "saves would lose it"));
    CHECK(refuses({{"a", 4, 8, GRAFT_FIELD_SIGNED, 0, nullptr}}, "lies outside"));
    CHECK(refuses({{"a", SIZE_MAX, 2, GRAFT_FIELD_SIGNED, 0, nullptr}}, "lies outside"));
    CHECK(refuses({{"a", 0, 3, GRAFT_FIELD_SIGNED, 0, nullptr}}, "does not suit"));
    CHECK(refuses({{"a", 0, 8, 77, 0, nullptr}}, "does not suit"));
    CHECK(refuses({{"a", 0, 8, GRAFT_FIELD_NESTED, 0, nullptr}}, "is null"));
    CHECK(refuses({{"a", 0, 1, GRAFT_FIELD_BOOL, 0, nullptr}, {"a", 1, 1, GRAFT_FIELD_BOOL, 0, nullptr}},
                  "twice"));
    std::vector<graft_field> itself{{"a", 0, 8, GRAFT_FIELD_NESTED, 0, nullptr}};
    const graft_layout endless = c_layout(8, itself);
    itself[0].layout = &endless;
    CHECK(refuses(itself, "nested more than"));
}

}  // namespace
}  // namespace graft::testing
