#include <array>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "game.hpp"
#include "targets.hpp"

namespace graft::fuzz {

namespace {

constexpr std::array field_names{"flag", "whole", "real", "text", "at", "who", "round", "wholes", "rounds"};

constexpr const char* listening_tree = R"({
  "events": { "Hit": { "keep": 5, "data": { "flag": "bool", "whole": "int", "real": "float", "text": "string", "at": "vec3",
                                            "who": "entity", "round": "route", "wholes": "int[]", "rounds": "route[]" } } },
  "blackboard": { "flag": { "type": "bool" }, "whole": { "type": "int" }, "real": { "type": "float" }, "text": { "type": "string" },
                  "at": { "type": "vec3" }, "who": { "type": "entity" }, "round": { "type": "route" },
                  "wholes": { "type": "int[]" }, "rounds": { "type": "route[]" } },
  "root": { "type": "MemSequence", "children": [
    { "type": "WaitEvent", "params": { "event": "Hit", "whole": { "key": "real" }, "round": { "key": "round" }, "rounds": { "key": "rounds" } } },
    { "type": "WaitTime", "params": { "seconds": { "expr": "Hit.real + Hit.wholes[Hit.whole]" } } } ] } })";

}  // namespace

void fuzz_event_data(std::string_view input) {
    static Game game;
    static const TreeId tree = *game.world.load_text("listening.tree.json", listening_tree);
    World<>& world = game.world;
    const AgentId agent = world.spawn(tree, EntityId{1});
    require(static_cast<bool>(agent), "the tree loads");

    std::vector<std::pair<std::string, std::string>> texts;
    if (const auto object = nlohmann::json::parse(input, nullptr, false); object.is_object()) {
        for (const auto& [name, value] : object.items()) {
            texts.emplace_back(name, value.dump());
        }
    } else {
        texts.emplace_back(field_names.at(input.size() % field_names.size()), input);
    }
    std::vector<EventField> fields;
    for (const auto& [name, text] : texts) {
        fields.push_back(EventField::from_json(name, text));
        world.blackboard(agent).set_json(name, text);
    }
    const std::uint64_t hash = world.state_hash();
    require(world.send(agent, "Hit", std::span<const EventField>{fields}) || world.state_hash() == hash,
            "a refused event changes nothing");
    game.save_and_load();
    world.tick(0.1);
    world.tick(0.1);
    world.remove(agent);
}

}  // namespace graft::fuzz
