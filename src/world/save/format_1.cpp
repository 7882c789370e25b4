#include "world/save/format_1.hpp"

#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

namespace {

void add_entry(Entry entry, SavedValue node, const Json& value, Packer& row) {
    row.add(label_of(entry, node.index_below(2 * limits::file_bytes, "a node's number").value_or(0)));
    row.add_json(value);
}

void add_node(SavedValue saved, Packer& row) {
    const SavedValue node = saved.at("node");
    const std::string& how = saved.at("is").text();
    if (saved.find("sleeps_until")) {
        add_entry(Entry::Sleep, node, saved.json(), row);
    }
    if (const SavedValue state = saved.find("state"); how == "running") {
        add_entry(state ? Entry::RunningWithState : Entry::Running, node, state.json(), row);
    } else if (how == "success" || how == "failure") {
        add_entry(how == "success" ? Entry::Succeeded : Entry::Failed, node, {}, row);
    } else {
        add_entry(Entry::Waiting, node, {}, row);
    }
}

/// It did not note which keys were written, so all were that differ from their defaults.
void add_block(SavedValue agent, SavedValue tree, Packer& row) {
    const std::vector<SavedValue> values = agent.find("keys").items();
    const SavedValue keys = tree.at("keys");
    agent.verdict().require(values.size() == keys.json().size(), "an agent's list of keys");
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index].json() != keys.item(index).at("default").json()) {
            row.add(label_of(Entry::Key, index));
            row.add_json(values[index].json());
        }
    }
    for (const auto& [list, entry] : {std::pair{"memories", Entry::Memory}, {"timers", Entry::Timer}}) {
        for (const SavedValue pair : agent.find(list).items()) {
            add_entry(entry, pair.item(0), pair.item(1).json(), row);
        }
    }
    for (const SavedValue node : agent.find("guards").items()) {
        add_entry(Entry::PassedGuard, node, {}, row);
    }
    for (const SavedValue node : agent.find("nodes").items()) {
        add_node(node, row);
    }
}

void add_row(SavedValue slot, SavedValue save, Packer& rows) {
    rows.open_list();
    rows.add(slot.at("generation").number());
    rows.add(0);
    if (slot.find("tree")) {
        const SavedValue trees = save.at("trees");
        const std::uint32_t tree =
            slot.at("tree").index_below(trees.json().size(), "an agent's tree").value_or(0);
        rows.add(tree);
        rows.add(slot.at("entity").number());
        rows.add(slot.at("generator").number());
        rows.add((save.at("clock").clock() - slot.at("clock").clock()).count());
        rows.open_map();
        for (const char* const name : {"paused", "beat", "previous_turn", "events"}) {
            if (const SavedValue field = slot.find(name)) {
                rows.add(name);
                rows.add_json(field.json());
            }
        }
        rows.close();
        add_block(slot, trees.item(tree), rows);
    }
    rows.close();
}

}  // namespace

std::string upgrade_from_format_1(Json& save, Unpacker slots) {
    Verdict& verdict = slots.verdict();
    const SavedValue fields{save, verdict};
    Packer rows;
    rows.open_list();
    if (fields.at("holds").text() == "agent") {
        UnpackedJson agent{slots};
        if (!verdict.require(agent.json.is_object() && fields.find("tree"), "its layout")) {
            return {};
        }
        agent.json.update({{"generation", 1U}, {"tree", 0U}, {"entity", 0U}});
        save["clock"] = SavedValue{agent.json, verdict}.at("clock").number();
        save["trees"] = Json::array();
        save["trees"].push_back(std::move(save["tree"]));
        add_row({agent.json, verdict}, fields, rows);
    } else {
        for (std::uint64_t left = slots.next(Unpacker::Kind::List); left > 0; --left) {
            add_row({UnpackedJson{slots.take()}.json, verdict}, fields, rows);
        }
    }
    rows.close();
    return std::string{rows.bytes()};
}

}  // namespace graft::detail
