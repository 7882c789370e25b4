// Across any edit and any save, every written value is kept or reported.
#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include <graft/outline.hpp>

#include "properties/random_seeds.hpp"
#include "support/crowd.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/envelope.hpp"

namespace graft::testing {
namespace {

/// Declares and edits keys that no node uses, so that only the test writes them. Their names begin with
/// "cargo".
class CargoAuthor {
public:
    explicit CargoAuthor(Dice& dice) : dice_(dice) {}

    void edit(TreeFiles& files) {
        for (auto& [path, text] : files) {
            nlohmann::json tree = nlohmann::json::parse(text);
            edit_scope(tree["blackboard"]);
            edit_scope(tree["globals"]);
            edit_below(tree["root"]);
            text = tree.dump();
        }
    }

private:
    void edit_below(nlohmann::json& part) {
        const bool is_node = part.is_object() && part.contains("type");
        if (is_node && (part.contains("blackboard") || dice_.one_in(6))) {
            edit_scope(part["blackboard"]);
        }
        for (const char* field : {"children", "states"}) {
            for (std::size_t index = 0; part.contains(field) && index < part[field].size(); ++index) {
                edit_below(part[field][index]);
            }
        }
        if (part.contains("child")) {
            edit_below(part["child"]);
        }
    }

    void edit_scope(nlohmann::json& scope) {
        const nlohmann::json before = scope;
        for (const auto& [name, declaration] : before.items()) {
            if (name.starts_with("cargo") && dice_.one_in(3)) {
                edit_key(scope, name);
            }
        }
        scope[new_name()] = {{"type", dice_.one_of({"int", "float"})}};
    }

    void edit_key(nlohmann::json& scope, const std::string& name) {
        nlohmann::json declaration = scope[name];
        if (dice_.one_in(2)) {
            declaration = {{"type", dice_.one_of({"int", "float", "bool"})}};
        }
        if (declaration["type"] != "bool") {
            declaration["default"] = dice_.below(3);
        }
        const std::size_t how = dice_.below(4);
        if (how == 0) {
            scope[name] = declaration;
            return;
        }
        if (how > 1) {
            declaration["was"] = {name};
        }
        scope[new_name()] = declaration;
        if (how < 3) {
            scope.erase(name);
        }
    }

    std::string new_name() { return "cargo" + std::to_string(++names_); }

    Dice& dice_;
    std::size_t names_ = 0;
};

/// The names of the keys that hold each number, by agent; globals are under -1. A save shows every scope.
using Cargo = std::map<std::pair<int, double>, std::string>;

Cargo written_cargo(World<>& world) {
    detail::Verdict verdict;
    const nlohmann::json save =
        nlohmann::json::from_msgpack(detail::unseal(world.save().bytes(), verdict).bytes);
    Cargo cargo;
    const auto add = [&](int owner, const nlohmann::json& key, const nlohmann::json& value,
                         bool is_written = true) {
        if (const auto name = key["name"].get<std::string>(); is_written && name.starts_with("cargo")) {
            cargo[{owner, value.get<double>()}] += '"' + name + '"';
        }
    };
    for (const nlohmann::json& global : save["globals"]) {
        add(-1, global, global["value"], global["written"]);
    }
    int owner = 0;
    for (const nlohmann::json& slot : save["slots"]) {
        for (std::size_t index = detail::row_head_length; index < slot.size(); index += 2) {
            if (const auto label = slot[index].get<std::size_t>();
                label % detail::entry_kinds == detail::label_of(detail::Entry::Key, 0)) {
                add(owner, save["trees"][slot[2].get<std::size_t>()]["keys"][label / detail::entry_kinds],
                    slot[index + 1]);
            }
        }
        ++owner;
    }
    return cargo;
}

/// Each write has a number of its own.
void write_cargo(World<>& world, Dice& dice, int& last_number) {
    for (const AgentId agent : world.agents()) {
        const Outline outline = world.outline_of(agent);
        for (std::size_t scope = 0; scope < outline.scopes().size(); ++scope) {
            for (const OutlineKey& key : outline.scopes()[scope].keys()) {
                if (key.name().starts_with("cargo") && key.type() != "bool" && dice.one_in(3)) {
                    const char* const fraction = key.type() == "float" && dice.one_in(2) ? ".5" : "";
                    const std::string number = std::to_string(++last_number) + fraction;
                    REQUIRE(static_cast<bool>(world.blackboard(agent, scope).set_json(key.name(), number)));
                }
            }
        }
    }
}

Diagnostics apply_patch(Crowd& crowd, const TreeFiles& files, bool through_a_save) {
    const SaveResult save = crowd.world().save();
    if (through_a_save) {
        crowd.world().discard_agents();
    }
    const ReloadReport report = crowd.reload(files);
    if (!through_a_save) {
        return report.diagnostics();
    }
    const LoadSaveResult loaded = crowd.world().load_save(save.bytes());
    REQUIRE(loaded.message().empty());
    return loaded.diagnostics();
}

std::set<std::string> cargo_named_in(const Diagnostics& diagnostics) {
    std::set<std::string> names;
    for (const Diagnostic& diagnostic : diagnostics) {
        const std::string& message = diagnostic.message();
        if (const std::size_t name = message.find("\"cargo");
            name != std::string::npos && diagnostic.name().empty()) {
            names.insert(message.substr(name, message.find('"', name + 1) + 1 - name));
        }
    }
    return names;
}

TEST_CASE("across any edit and any save, every written value is kept or reported") {
    std::size_t kept = 0;
    std::size_t lost = 0;
    for_random_seeds([&](Dice& dice) {
        TreeFiles files = random_trees(dice);
        CargoAuthor author{dice};
        author.edit(files);
        Crowd crowd{files, 3};
        int last_number = 10;
        for (int patch = 0; patch < 4; ++patch) {
            crowd.play_turn(dice.bits());
            write_cargo(crowd.world(), dice, last_number);
            const Cargo before = written_cargo(crowd.world());
            edit_at_random(files, dice);
            author.edit(files);
            const std::set<std::string> reported = cargo_named_in(apply_patch(crowd, files, dice.one_in(2)));
            const Cargo after = written_cargo(crowd.world());
            for (const auto& [value, holders] : before) {
                const auto is_holder = [&names = holders](const std::string& name) {
                    return names.find(name) != std::string::npos;
                };
                REQUIRE((after.contains(value) || std::ranges::any_of(reported, is_holder)));
                ++(after.contains(value) ? kept : lost);
            }
            for (const auto& [value, holders] : after) {
                REQUIRE(before.contains(value));
            }
        }
    });
    CHECK(lost > 20);
    CHECK(kept > 2 * lost);
}

}  // namespace
}  // namespace graft::testing
