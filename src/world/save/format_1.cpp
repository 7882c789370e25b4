#include "world/save/format_1.hpp"

#include "base/limits.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/envelope.hpp"
#include "world/save/packer.hpp"

namespace graft::detail {

namespace {

void add_entry(Entry entry, std::uint64_t index, const Json& value, Packer& row) {
    require_sound(index < 2 * limits::file_bytes, "a node's number");
    row.add(label_of(entry, index));
    row.add_json(value);
}

void add_node(const Json& saved, Packer& row) {
    const std::uint64_t node = number_in(saved.at("node"));
    const auto& how = saved.at("is").get_ref<const std::string&>();
    if (saved.contains("sleeps_until")) {
        add_entry(Entry::Sleep, node, saved, row);
    }
    if (how == "running") {
        add_entry(saved.contains("state") ? Entry::RunningWithState : Entry::Running, node,
                  saved.value("state", Json{}), row);
    } else if (how == "success" || how == "failure") {
        add_entry(how == "success" ? Entry::Succeeded : Entry::Failed, node, {}, row);
    } else {
        add_entry(Entry::Waiting, node, {}, row);
    }
}

/// It did not note which keys were written, so all were that differ from their defaults.
void add_block(const Json& agent, const Json& tree, Packer& row) {
    const Json& values = list_in(agent, "keys");
    require_sound(values.size() == tree.at("keys").size(), "an agent's list of keys");
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] != tree["keys"].at(index).at("default")) {
            add_entry(Entry::Key, index, values[index], row);
        }
    }
    for (const auto& [list, entry] : {std::pair{"memories", Entry::Memory}, {"timers", Entry::Timer}}) {
        for (const Json& pair : list_in(agent, list)) {
            add_entry(entry, number_in(pair.at(0)), pair.at(1), row);
        }
    }
    for (const Json& node : list_in(agent, "guards")) {
        add_entry(Entry::PassedGuard, number_in(node), {}, row);
    }
    for (const Json& node : list_in(agent, "nodes")) {
        add_node(node, row);
    }
}

void add_row(const Json& slot, const Json& save, Packer& rows) {
    rows.open_list();
    rows.add(number_in(slot.at("generation")));
    rows.add(0);
    if (slot.contains("tree")) {
        const std::uint32_t tree =
            index_below(slot["tree"], list_in(save, "trees").size(), "an agent's tree");
        rows.add(tree);
        rows.add(number_in(slot.at("entity")));
        rows.add(number_in(slot.at("generator")));
        rows.add((clock_in(save.at("clock")) - clock_in(slot.at("clock"))).count());
        rows.open_map();
        for (const char* const name : {"paused", "beat", "previous_turn", "events"}) {
            if (slot.contains(name)) {
                rows.add(name);
                rows.add_json(slot[name]);
            }
        }
        rows.close();
        add_block(slot, save["trees"][tree], rows);
    }
    rows.close();
}

}  // namespace

std::string upgrade_from_format_1(Json& save, Unpacker slots) {
    Packer rows;
    rows.open_list();
    if (save.at("holds") == "agent") {
        UnpackedJson agent{slots};
        agent.json.update({{"generation", 1U}, {"tree", 0U}, {"entity", 0U}});
        save["clock"] = number_in(agent.json.at("clock"));
        save["trees"].push_back(std::move(save.at("tree")));
        add_row(agent.json, save, rows);
    } else {
        for (std::uint64_t left = slots.next(Unpacker::Kind::List); left > 0; --left) {
            add_row(UnpackedJson{slots.take()}.json, save, rows);
        }
    }
    rows.close();
    return std::string{rows.bytes()};
}

}  // namespace graft::detail
