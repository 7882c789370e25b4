#include "support/random_trees.hpp"

#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

namespace graft::testing {

namespace {

using nlohmann::json;

class TreeAuthor {
public:
    TreeAuthor(Dice& dice, const std::string& path)
        : dice_(dice), own_global_("only_" + path.substr(0, path.find('.'))) {}

    json file() {
        json tree = json::parse(R"({
            "blackboard": {"n": {"type": "int", "default": 1}, "x": {"type": "float", "default": 0.5},
                           "flag": {"type": "bool"}, "name": {"type": "string"}, 
                           "foe": {"type": "entity"}, "use": {"type": "tree"}, "route": {"type": "int[]", "default": [2, 0, 3]}},
            "events": {"Hit": {"data": {"amount": "int", "note": "string"}}, "Noise": {"keep": 0.25}},
            "shared": {"alert": {"type": "int"}, "order": {"type": "string"}},
            "globals": {"alarm": {"type": "int"}, "motto": {"type": "string", "default": "steady"}}})");
        tree["globals"][own_global_] = {{"type", "int"}};
        tree["root"] = parent(own_global_ == "only_sub" ? 1 : 3, false);
        return tree;
    }

    void edit(json& tree) {
        std::vector<Place> places;
        gather(tree["root"], false, places);
        const auto [target, in_hook] = places[dice_.below(places.size())];
        if (dice_.one_in(8)) {
            tree["blackboard"]["n"]["default"] = dice_.below(4);
        } else if (dice_.one_in(6)) {
            (*target)["services"] = services();
        } else if (dice_.one_in(5)) {
            replace(*target, in_hook);
        } else if (dice_.one_in(4)) {
            wrap(*target);
        } else if (target->contains("child") && dice_.one_in(2)) {
            put_in_place(*target, (*target)["child"]);
        } else if (target->contains("children") && dice_.one_in(3)) {
            regroup((*target)["children"]);
        } else if (target->contains("children")) {
            edit_children((*target)["children"], in_hook);
        } else if (target->contains("states")) {
            edit_states(*target);
        } else {
            tune(*target);
        }
    }

private:
    struct Place {
        json* node;
        /// Inside an `enter` or an `exit`, where no machine may stand.
        bool in_hook;
    };

    static void gather(json& node, bool in_hook, std::vector<Place>& places) {
        places.push_back({&node, in_hook});
        if (node.contains("child")) {
            gather(node["child"], in_hook, places);
        } else if (node.contains("children")) {
            for (json& child : node["children"]) {
                gather(child, in_hook, places);
            }
        } else if (node.contains("states")) {
            for (json& state : node["states"]) {
                for (const std::string part : {"enter", "child", "exit"}) {
                    if (state.contains(part)) {
                        gather(state[part], part != "child", places);
                    }
                }
            }
        }
    }

    void replace(json& old_node, bool in_hook) { old_node = node(2, in_hook); }

    /// Leaves the fields that belong to the place where they are.
    static void put_in_place(json& old_node, json new_node) {
        for (const char* field : {"weight", "disabled"}) {
            new_node.erase(field);
            if (old_node.contains(field)) {
                new_node[field] = old_node[field];
            }
        }
        old_node = std::move(new_node);
    }

    static json unplaced(json node) {
        node.erase("weight");
        node.erase("disabled");
        return node;
    }

    json list_of(const json& children) {
        return {{"type", dice_.one_of({"Sequence", "Selector", "MemSequence", "MemSelector"})},
                {"children", children}};
    }

    void wrap(json& target) {
        json wrapper =
            dice_.one_in(3) ? list_of(json::array({condition(), unplaced(target)})) : decorator(1, true);
        if (wrapper.contains("child")) {
            wrapper["child"] = unplaced(target);
        }
        put_in_place(target, wrapper);
    }

    /// Dissolves the last child, moves the first into it, or puts the two in a list of their own.
    void regroup(json& children) {
        if (children.size() < 2) {
            return;
        }
        json& last = children.back();
        if (!last.contains("children")) {
            put_in_place(last, list_of(json::array({unplaced(children[0]), unplaced(last)})));
            children.erase(0);
        } else if (dice_.one_in(2)) {
            last["children"].push_back(unplaced(children[0]));
            children.erase(0);
        } else {
            const json inner = last["children"];
            children.erase(children.size() - 1);
            for (const json& child : inner) {
                children.push_back(unplaced(child));
            }
        }
    }

    void edit_children(json& children, bool in_hook) {
        const std::size_t index = dice_.below(children.size());
        const std::size_t how = dice_.below(4);
        if (how == 0) {
            std::swap(children[index], children[0]);
        } else if (how == 1) {
            children[index]["disabled"] = !children[index].value("disabled", false);
        } else if (how == 2 && children.size() > 1) {
            children.erase(index);
        } else {
            const json added = node(1, in_hook);
            children.insert(children.begin() + static_cast<std::ptrdiff_t>(index), added);
        }
    }

    void edit_states(json& machine) {
        json& states = machine["states"];
        std::swap(states[dice_.below(states.size())], states[0]);
        if (dice_.one_in(2)) {
            states[0]["was"] = dice_.one_in(2) ? json::array({states[0]["name"]}) : json::array();
            states[0]["name"] = "state " + std::to_string(dice_.bits());
        }
        connect(machine);
        tune(machine);
    }

    static json of_type(const char* type) { return {{"type", type}}; }

    const char* event() { return dice_.one_of({"Hit", "Noise"}); }

    std::string test() {
        if (dice_.one_in(8)) {
            return own_global_ + " % 2 == 0";
        }
        if (dice_.one_in(5)) {
            return dice_.one_of(
                {"alert > 1", "Hit.amount > 1", "order == Hit.note", "route[n] > 1", "foe != none"});
        }
        return dice_.one_of({"flag", "!flag", "n > 1", "n % 2 == 0", "x < 0.7", "alarm > 1", "name == motto",
                             "random(0, 1) < 0.5", "floor(now()) % 2 == 0"});
    }

    json whole_limit() { return dice_.one_in(4) ? json{{"expr", "n % 4"}} : json(1 + dice_.below(4)); }

    json real_limit() {
        if (dice_.one_in(4)) {
            return {{"expr", dice_.one_of({"x", "random(0, 1)", "alarm / 2", "n - 1"})}};
        }
        return dice_.one_of({0.0, 0.1, 0.25, 0.7, 2.0});
    }

    json assignment() {
        if (dice_.one_in(6)) {
            return {{"key", own_global_}, {"value", {{"expr", own_global_ + " + 1"}}}};
        }
        if (dice_.one_in(10)) {
            return {{"key", "use"}, {"value", dice_.one_of({"sub.tree.json", "b.tree.json", ""})}};
        }
        using Pair = std::pair<const char*, const char*>;
        const auto [key, value] = dice_.one_of<Pair>({{"n", "(n + 1) % 5"},
                                                      {"x", "random(0, 1.5)"},
                                                      {"flag", "!flag"},
                                                      {"alarm", "n % 3"},
                                                      {"alert", "(alert + 1) % 4"},
                                                      {"order", "name"},
                                                      {"name", "motto"},
                                                      {"motto", "'long enough to live on the heap'"}});
        return {{"key", key}, {"value", {{"expr", value}}}};
    }

    /// Gives the node new params.
    void tune(json& node) {
        const std::string type = node["type"];
        const auto set = [&](const char* name, json value) { node["params"][name] = std::move(value); };
        if (type == "WaitTime" || type == "LimitTime" || type == "Cooldown" || type == "Nap" ||
            type == "Every") {
            set("seconds", real_limit());
        } else if (type == "WaitTicks" || type == "LimitTicks" || type == "Work") {
            set("ticks", whole_limit());
        } else if (type == "LimitRuns" || (type.starts_with("Repeat") && dice_.one_in(2))) {
            set("count", whole_limit());
        } else if (type == "Check") {
            set("expr", test());
        } else if (type == "HasEvent" || type == "Emit" || type == "TakeEvent" || type == "WaitEvent") {
            node["params"] = {{"event", event()}};
        } else if (type == "Set") {
            node["params"] = assignment();
        } else if (type == "Log") {
            set("message", {{"key", dice_.one_of({"n", "name", "alarm"})}});
        } else if (type == "SubTree") {
            set("n", dice_.one_of({json{{"key", "n"}}, json{{"expr", "n + 1"}}, json(2)}));
        } else {
            tune_composite(node);
        }
        tune_game_layer(node);
    }

    void tune_game_layer(json& node) {
        const std::string type = node["type"];
        const auto set = [&](const char* name, json value) { node["params"][name] = std::move(value); };
        if (type == "Cooldown" && dice_.one_in(2)) {
            set("begins", dice_.one_of({"success", "start", "end", "finish"}));
        } else if (type == "LimitTime") {
            set("last_tick", dice_.one_in(2));
        } else if (type == "LimitRuns") {
            set("counts", dice_.one_of({"finishes", "successes", "failures"}));
        }
        if (type == "Token" || (type == "Cooldown" && dice_.one_in(3))) {
            set("name", dice_.one_of({"left", "right"}));
        } else if (type == "RestartOnChange") {
            set("value", {{"key", dice_.one_of({"n", "name", "alert", "foe"})}});
        } else if (type == "ForEach") {
            node["params"] = {{"list", {{"key", "route"}}}, {"item", {{"key", "n"}}}};
        } else if (type == "PrioritySelector" && dice_.one_in(2)) {
            set("rescore", dice_.one_of({0.0, 0.3}));
            set("inertia", dice_.one_of({0.0, 0.2}));
        } else if (type == "Emit") {
            set("to", dice_.one_of({json("self"), json("group"), json{{"key", "foe"}}}));
        }
        if (type != "HasEvent" && node.contains("params") && node["params"].value("event", "") == "Hit") {
            set("amount", {{"key", "n"}});
            set("note", {{"key", "name"}});
        }
    }

    void tune_composite(json& node) {
        const std::string type = node["type"];
        const auto set = [&](const char* name, json value) { node["params"][name] = std::move(value); };
        if (type == "ParallelThreshold") {
            const char* const limited = dice_.one_of({"successes", "successes", "failures"});
            set(limited, whole_limit());
            set("wait_for_all", dice_.one_in(4));
            set("tick_all", dice_.one_in(4));
        } else if (type.starts_with("Parallel")) {
            set("repeat", dice_.one_in(3));
        } else if (type == "RandomSelector") {
            set("fallback", dice_.one_in(2));
            set("no_repeat", dice_.one_in(2));
        } else if (type == "IfElse") {
            set("reactive", dice_.one_in(2));
        } else if (type == "ResumingSequence") {
            set("paced", dice_.one_in(2));
        } else if (type == "StateMachine") {
            set("resume", dice_.one_in(2));
        }
    }

    json tuned(const char* type) {
        json node = of_type(type);
        tune(node);
        return node;
    }

    json condition() { return tuned(dice_.one_of({"Check", "Check", "Check", "HasEvent", "Lucky"})); }

    json services() {
        json service = tuned(dice_.one_of({"Set", "Sense"}));
        service["interval"] = dice_.one_of({0.0, 0.3, 0.3, 1.0});
        if (service["interval"] > 0.0 && dice_.one_in(2)) {
            service["jitter"] = 0.2;
        }
        service["on_start"] = dice_.one_in(4);
        return json::array({service});
    }

    json leaf(bool in_hook) {
        if (!in_hook && own_global_ != "only_sub" && dice_.one_in(5)) {
            json call = tuned("SubTree");
            call["tree"] = dice_.one_of({json("sub.tree.json"), json{{"key", "use"}}});
            return call;
        }
        if (dice_.one_in(6)) {
            return condition();
        }
        return tuned(dice_.one_of({"Work", "Work", "Nap", "Nap", "Doze", "Ask", "WaitTime", "WaitTime",
                                   "WaitTicks", "Set", "Emit", "TakeEvent", "WaitEvent", "Log",
                                   "AlwaysSuccess", "AlwaysFailure", "AlwaysRunning"}));
    }

    json decorator(int depth, bool in_hook) {
        json made = tuned(dice_.one_of({"Inverter",
                                        "ForceSuccess",
                                        "ForceFailure",
                                        "Repeat",
                                        "RepeatUntilSuccess",
                                        "RepeatUntilFailure",
                                        "LimitTime",
                                        "LimitTicks",
                                        "Cooldown",
                                        "Cooldown",
                                        "RunOnce",
                                        "LimitRuns",
                                        "Twice",
                                        "Fickle",
                                        "Token",
                                        "Token",
                                        "Token",
                                        "Uninterruptible",
                                        "Uninterruptible",
                                        "RestartOnChange",
                                        "Every",
                                        "ForEach"}));
        made["child"] = node(depth - 1, in_hook);
        return made;
    }

    json composite(int depth, bool in_hook) {
        json made = tuned(
            dice_.one_of({"Sequence", "Selector", "MemSequence", "MemSequence", "MemSelector", "MemSelector",
                          "Parallel", "ParallelAnySuccess", "RandomSelector", "PrioritySelector",
                          "ParallelThreshold", "IfElse", "ResumingSequence", "TakeTurns"}));
        const std::string type = made["type"];
        const bool is_picker = type == "RandomSelector" || type == "PrioritySelector";
        if (type.starts_with("Mem") || type == "Sequence" || type == "Selector") {
            made["abort"] = dice_.one_of({"none", "self", "lower_priority", "both"});
        } else if (type != "TakeTurns") {
            made["abort"] = dice_.one_of({"none", "self"});
        }
        const std::size_t count = 2 + dice_.below(2);
        for (std::size_t index = 0; index < count; ++index) {
            json child = index == 0 && dice_.one_in(2) ? condition() : node(depth - 1, in_hook);
            if (is_picker && dice_.one_in(2)) {
                child["weight"] = real_limit();
            }
            made["children"].push_back(child);
        }
        return made;
    }

    json transition(const json& states) {
        json made;
        if (dice_.one_in(5)) {
            made["do"] = leaf(true);
        }
        if (made.contains("do") && dice_.one_in(2)) {
            made["event"] = event();
            return made;
        }
        made["force"] = dice_.one_in(4);
        if (dice_.one_in(8)) {
            made["back"] = true;
        } else if (dice_.one_in(8)) {
            made["finish"] = dice_.one_of({"success", "failure"});
        } else {
            made["to"] = states[dice_.below(states.size())]["name"];
        }
        if (dice_.one_in(8)) {
            made["when"] = test();
            made["for"] = dice_.one_of({0.1, 0.4});
            return made;
        }
        do {
            const std::size_t trigger = dice_.below(4);
            if (trigger == 0) {
                made["event"] = event();
            } else if (trigger == 1) {
                made["on"] = dice_.one_of({"success", "failure", "done"});
            } else if (trigger == 2) {
                made["after"] = dice_.one_of({0.2, 0.75});
            } else {
                made["when"] = dice_.one_in(3) ? condition() : json(test());
            }
        } while (dice_.one_in(4));
        return made;
    }

    /// Gives the machine and its states new transitions.
    void connect(json& machine) {
        json& states = machine["states"];
        for (json& state : states) {
            json list = json::array();
            do {
                list.push_back(transition(states));
            } while (dice_.one_in(2));
            state["transitions"] = list;
        }
        json shared = transition(states);
        shared["except"] = json::array({states[0]["name"]});
        machine["transitions"] = dice_.one_in(2) ? json::array({shared}) : json::array();
    }

    json machine(int depth) {
        json made = tuned("StateMachine");
        const std::size_t count = 2 + dice_.below(2);
        for (std::size_t index = 0; index < count; ++index) {
            json state{{"name", "state " + std::to_string(index)}};
            if (!dice_.one_in(6)) {
                state["child"] = node(depth - 1, false);
            }
            for (const char* hook : {"enter", "exit"}) {
                if (dice_.one_in(3)) {
                    state[hook] = node(depth - 2, true);
                }
            }
            if (index == 2 && dice_.one_in(3)) {
                state["final"] = true;
            }
            made["states"].push_back(state);
        }
        connect(made);
        return made;
    }

    json parent(int depth, bool in_hook) {
        const std::size_t kind = dice_.below(6);
        if (kind == 0 && !in_hook) {
            return machine(depth);
        }
        return kind < 3 ? decorator(depth, in_hook) : composite(depth, in_hook);
    }

    json node(int depth, bool in_hook) {
        json made = depth <= 0 || dice_.one_in(4) ? leaf(in_hook) : parent(depth, in_hook);
        if (dice_.one_in(10)) {
            made["services"] = services();
        }
        if (dice_.one_in(10)) {
            made["id"] = "node" + std::to_string(dice_.bits());
        }
        if (dice_.one_in(12)) {
            made["blackboard"]["name"] = {{"type", "string"},
                                          {"default", "a local text, too long to be inline"}};
        }
        return made;
    }

    Dice& dice_;
    std::string own_global_;
};

}  // namespace

TreeFiles random_trees(Dice& dice) {
    TreeFiles files;
    for (const std::string path : {"a.tree.json", "b.tree.json", "sub.tree.json"}) {
        files[path] = TreeAuthor{dice, path}.file().dump();
    }
    return files;
}

void edit_at_random(TreeFiles& files, Dice& dice) {
    const std::string path = dice.one_of({"a.tree.json", "b.tree.json", "sub.tree.json"});
    json tree = json::parse(files[path]);
    do {
        TreeAuthor{dice, path}.edit(tree);
    } while (dice.one_in(2));
    files[path] = tree.dump();
}

}  // namespace graft::testing
