// Random calls of every function of the C API with random arguments, from the game and from each kind of
// callback.
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "base/text.hpp"
#include "bindings/c_arguments.hpp"
#include "properties/random_seeds.hpp"

namespace graft::testing {
namespace {

constexpr std::array<const char*, 3> misused_trees{
    R"({"blackboard": {"n": {"type": "int"}, "word": {"type": "string"}, "list": {"type": "int[]"}, "kit": {"type": "kit"}},
        "events": {"Hit": {"data": {"n": "int", "word": "string"}}},
        "root": {"type": "Many", "services": [{"type": "Sense", "interval": 0.2}], "children": [
          {"type": "Gate", "child": {"type": "Act", "params": {"out": {"key": "n"}}}},
          {"type": "Sequence", "children": [{"type": "Ask"}, {"type": "Act", "params": {"n": {"expr": "n + 1"}}}]}]}})",
    R"({"shared": {"n": {"type": "int"}}, "root": {"type": "MemSelector", "children": [
          {"type": "Gate", "child": {"type": "MemSequence", "abort": "both", "children": [{"type": "Ask"}, {"type": "Act"}]}},
          {"type": "Many", "children": [{"type": "Act"}]}]}})",
    "{ oops"};

struct CallOutcomes {
    std::set<std::string> succeeded;
    std::set<std::string> failed;
};

class Misuse {
public:
    Misuse(Dice& dice, CallOutcomes& outcomes) : dice_(dice), outcomes_(outcomes) {}

    void run() {
        for (int turn = 0; turn < 400; ++turn) {
            double now = 0;
            if (graft_world_now(given_.worlds.back(), &now) != GRAFT_OK) {
                begin_world();
            }
            dice_.one_in(4) ? tick() : call_any();
        }
        is_calm_ = true;
        for (graft_world* const world : given_.worlds) {
            graft_world_destroy(world);
        }
        for (graft_registry* const registry : given_.registries) {
            graft_registry_destroy(registry);
        }
        REQUIRE(unreleased_ == 0);
    }

    using Step = void (*)(Misuse&, const char* name);
    static const std::map<std::string, Step>& steps();

private:
    static Misuse& at(void* user) { return *static_cast<Misuse*>(user); }

    void judge(const char* name, graft_error error) {
        (error == GRAFT_OK ? outcomes_.succeeded : outcomes_.failed).insert(name);
        REQUIRE((error <= GRAFT_UNSUPPORTED || (error >= GRAFT_STALE_HANDLE && error <= GRAFT_PORT_TAKEN)));
        REQUIRE((error == GRAFT_OK || (*graft_last_error() != '\0' && detail::is_utf8(graft_last_error()))));
    }

    template <class... Arguments>
    void call(const char* name, graft_error (*function)(Arguments...)) {
        const std::tuple<Arguments...> arguments{given_.of<Arguments>()...};
        judge(name, std::apply(function, arguments));
    }

    /// The last argument is the place for a result, which joins the pool.
    template <class Result, class Call>
    void collect(const char* name, std::vector<Result>& pool, const Call& function) {
        Result* const place = given_.maybe(Result{});
        const graft_error error = function(place);
        judge(name, error);
        if (error == GRAFT_OK) {
            pool.push_back(*place);
        }
    }

    void call_any() {
        const auto& [name, step] =
            *std::next(steps().begin(), static_cast<std::ptrdiff_t>(dice_.below(steps().size())));
        step(*this, name.c_str());
    }

    void meddle() {
        if (!is_calm_ && depth_ < 4) {
            ++depth_;
            for (std::size_t count = dice_.below(depth_ == 1 ? 8 : 2); count > 0; --count) {
                call_any();
            }
            --depth_;
        }
    }

    static void hook(const graft_call* call) {
        Misuse& self = at(call->user);
        self.given_.contexts.push_back(call->context);
        self.given_.agents.push_back(call->agent);
        self.meddle();
    }
    static graft_status tick_node(const graft_call* call) {
        Misuse& self = at(call->user);
        auto status = self.given_.of<graft_status>();
        graft_child_tick(call->context, self.dice_.below(2), &status);
        graft_ticket ticket{};
        if (graft_context_ticket(call->context, &ticket) == GRAFT_OK) {
            self.given_.tickets.push_back(ticket);
        }
        hook(call);
        return status;
    }

    void add_types(graft_registry* registry) {
        const std::vector<graft_field> fields{{"child", 0, 4, GRAFT_FIELD_CHILD, 0, nullptr},
                                              {"text", 4, 4, GRAFT_FIELD_TEXT, 0, nullptr}};
        const graft_layout layout = c_layout(8, fields);
        CRig::ok(graft_registry_add_value_type(registry, "kit", &layout));
        std::array params{c_param("out", "int", GRAFT_PARAM_OUTPUT), c_param("n", "int")};
        params[0].is_optional = params[1].is_optional = true;
        graft_node_kind kind = GRAFT_ACTION;
        for (const char* const name : {"Act", "Ask", "Sense", "Gate", "Many"}) {
            auto type = sized_struct<graft_node_type>();
            type.name = name;
            type.params = params.data();
            type.param_count = params.size();
            type.kind = kind++;
            type.user = this;
            type.release = [](void* user) { --at(user).unreleased_; };
            type.tick = &tick_node;
            type.end = &hook;
            type.can_sleep = type.kind == GRAFT_ACTION;
            if (type.kind != GRAFT_CONDITION && type.kind != GRAFT_SERVICE) {
                type.state = type.memory = &layout;
                type.start = type.halt = &hook;
            }
            if (type.kind == GRAFT_DECORATOR) {
                type.refuses = [](const graft_call* call) { return tick_node(call) == GRAFT_FAILURE; };
            }
            CRig::ok(graft_registry_add_node(registry, &type));
            ++unreleased_;
        }
    }

    graft_world_options world_options() {
        auto options = sized_struct<graft_world_options>();
        options.user = this;
        options.on_log = [](void* user, graft_level /*level*/, const char* /*line*/) { at(user).meddle(); };
        options.on_reload = [](void* user, const graft_report* /*report*/) { at(user).meddle(); };
        options.on_removed = [](void* user, graft_agent /*agent*/, graft_entity /*entity*/) {
            at(user).meddle();
        };
        options.release = [](void* user) { at(user).meddle(); };
        options.read_file = [](void* user, const char* path, graft_bytes* contents) {
            Misuse& self = at(user);
            self.meddle();
            const std::size_t own = *path == 'a' ? 0 : 1;
            const std::string_view text =
                misused_trees.at(self.is_calm_ || !self.dice_.one_in(3) ? own : self.dice_.below(3));
            *contents = {text.data(), text.size()};
            return *path == 'a' || *path == 'b';
        };
        return options;
    }

    void begin_world() {
        is_calm_ = true;
        const graft_world_options options = world_options();
        CRig::ok(graft_registry_create(&given_.registries.emplace_back()));
        add_types(given_.registries.back());
        CRig::ok(graft_world_create(given_.registries.back(), &options, &given_.worlds.emplace_back()));
        for (const char* const path : {"b.tree.json", "a.tree.json", "a.tree.json"}) {
            CRig::ok(
                graft_world_load(given_.worlds.back(), path, nullptr, &given_.trees.emplace_back(), nullptr));
            CRig::ok(graft_world_spawn(given_.worlds.back(), given_.trees.back(), 1, nullptr,
                                       &given_.agents.emplace_back()));
        }
        is_calm_ = false;
    }

    void tick() {
        const graft_event hit{"Hit", nullptr, 0};
        graft_tree_send(given_.worlds.back(), given_.trees.back(), &hit);
        graft_world_tick(given_.worlds.back(), 0.1);
    }

    template <class Save>
    void keep_save(const char* name, const Save& save) {
        std::vector<graft_bytes> made;
        collect(name, made, save);
        for (const graft_bytes& bytes : made) {
            saves_.emplace_back(static_cast<const char*>(bytes.data), bytes.size);
        }
    }

    /// A copy, since a callback may add to the saves.
    std::string any_save() {
        const std::string save = given_.pick(saves_);
        return dice_.one_in(9) ? save.substr(0, save.size() / 2) : save;
    }

    graft_world* world() { return given_.of<graft_world*>(); }

    Dice& dice_;
    CArguments given_{dice_};
    CallOutcomes& outcomes_;
    std::vector<std::string> saves_{""};
    int depth_ = 0;
    int unreleased_ = 0;
    bool is_calm_ = false;
};

#define GRAFT_PLAIN(function) \
    {#function, [](Misuse& self, const char* name) { self.call(name, &(function)); }}

const std::map<std::string, Misuse::Step>& Misuse::steps() {
    static const std::map<std::string, Step> all{
        GRAFT_PLAIN(graft_registry_destroy),
        GRAFT_PLAIN(graft_registry_add_value_type),
        GRAFT_PLAIN(graft_registry_add_node),
        GRAFT_PLAIN(graft_world_nodes_json),
        GRAFT_PLAIN(graft_world_memory),
        GRAFT_PLAIN(graft_world_reload),
        GRAFT_PLAIN(graft_world_unload),
        GRAFT_PLAIN(graft_world_tidy_path),
        GRAFT_PLAIN(graft_world_tick),
        GRAFT_PLAIN(graft_world_now),
        GRAFT_PLAIN(graft_world_load),
        GRAFT_PLAIN(graft_world_spawn),
        GRAFT_PLAIN(graft_world_agents),
        GRAFT_PLAIN(graft_world_discard_agents),
        GRAFT_PLAIN(graft_agent_describe),
        GRAFT_PLAIN(graft_agent_running),
        GRAFT_PLAIN(graft_agent_states),
        GRAFT_PLAIN(graft_agent_remove),
        GRAFT_PLAIN(graft_agent_reset),
        GRAFT_PLAIN(graft_agent_set_tree),
        GRAFT_PLAIN(graft_agent_set_group),
        GRAFT_PLAIN(graft_agent_set_paused),
        GRAFT_PLAIN(graft_agent_set_time_scale),
        GRAFT_PLAIN(graft_agent_set_tick_interval),
        GRAFT_PLAIN(graft_group_reset),
        GRAFT_PLAIN(graft_agent_wake),
        GRAFT_PLAIN(graft_ticket_wake),
        GRAFT_PLAIN(graft_ticket_check),
        GRAFT_PLAIN(graft_agent_get),
        GRAFT_PLAIN(graft_agent_set),
        GRAFT_PLAIN(graft_group_get),
        GRAFT_PLAIN(graft_group_set),
        GRAFT_PLAIN(graft_agent_send),
        GRAFT_PLAIN(graft_group_send),
        GRAFT_PLAIN(graft_tree_send),
        GRAFT_PLAIN(graft_param_get),
        GRAFT_PLAIN(graft_param_set),
        GRAFT_PLAIN(graft_param_find),
        GRAFT_PLAIN(graft_context_get),
        GRAFT_PLAIN(graft_context_set),
        GRAFT_PLAIN(graft_event_count),
        GRAFT_PLAIN(graft_event_get),
        GRAFT_PLAIN(graft_event_take),
        GRAFT_PLAIN(graft_context_send_to_entity),
        GRAFT_PLAIN(graft_context_send_to_group),
        GRAFT_PLAIN(graft_context_random),
        GRAFT_PLAIN(graft_context_log),
        GRAFT_PLAIN(graft_context_explain),
        GRAFT_PLAIN(graft_context_fault),
        GRAFT_PLAIN(graft_context_wake_at),
        GRAFT_PLAIN(graft_context_sleep),
        GRAFT_PLAIN(graft_context_ticket),
        GRAFT_PLAIN(graft_context_waking),
        GRAFT_PLAIN(graft_child_count),
        GRAFT_PLAIN(graft_child_describe),
        GRAFT_PLAIN(graft_child_tick),
        GRAFT_PLAIN(graft_child_halt),
        GRAFT_PLAIN(graft_child_interrupt),
        GRAFT_PLAIN(graft_child_weights),
        GRAFT_PLAIN(graft_snapshot_restore),
        GRAFT_PLAIN(graft_snapshot_destroy),
        GRAFT_PLAIN(graft_world_state_hash),
        GRAFT_PLAIN(graft_debugger_stop),
        GRAFT_PLAIN(graft_debugger_url),
        GRAFT_PLAIN(graft_debugger_record),
        GRAFT_PLAIN(graft_debugger_recording),
        GRAFT_PLAIN(graft_debugger_serve),
        {"graft_registry_create",
         [](Misuse& self, const char* name) {
             self.collect(name, self.given_.registries, &graft_registry_create);
         }},
        {"graft_world_create",
         [](Misuse& self, const char* name) {
             std::vector<graft_world*> made;
             const graft_world_options* const options = self.given_.maybe_sized(self.world_options());
             self.collect(name, made, [&](graft_world** place) {
                 return graft_world_create(self.given_.of<graft_registry*>(), options, place);
             });
             self.given_.worlds.insert(self.given_.worlds.begin(), made.begin(), made.end());
         }},
        {"graft_world_destroy",
         [](Misuse& self, const char* name) {
             if (self.dice_.one_in(3)) {
                 self.call(name, &graft_world_destroy);
             }
         }},
        {"graft_world_tick_parallel",
         [](Misuse& self, const char* name) {
             const graft_job_runner idle = [](void* user, std::size_t /*count*/,
                                              void (* /*job*/)(void*, std::size_t),
                                              void* /*data*/) { at(user).meddle(); };
             self.judge(name, graft_world_tick_parallel(self.world(), 0.1,
                                                        self.dice_.one_in(9) ? nullptr : idle, &self));
         }},
        {"graft_world_forget_entities",
         [](Misuse& self, const char* name) {
             self.judge(name,
                        graft_world_forget_entities(self.world(), self.given_.maybe(graft_entity{1}), 1));
         }},
        {"graft_context_defer",
         [](Misuse& self, const char* name) {
             self.judge(name,
                        graft_context_defer(
                            self.given_.of<graft_context*>(), [](void* user) { at(user).meddle(); }, &self));
         }},
        {"graft_world_save",
         [](Misuse& self, const char* name) {
             self.keep_save(name, [&](graft_bytes* place) { return graft_world_save(self.world(), place); });
         }},
        {"graft_agent_save",
         [](Misuse& self, const char* name) {
             const graft_agent agent = self.given_.pick(self.given_.agents);
             self.keep_save(name,
                            [&](graft_bytes* place) { return graft_agent_save(self.world(), agent, place); });
         }},
        {"graft_world_load_save",
         [](Misuse& self, const char* name) {
             const std::string save = self.any_save();
             const auto* const options = self.given_.of<const graft_load_save_options*>();
             self.judge(name,
                        graft_world_load_save(self.world(), save.data(), save.size(), options, nullptr));
         }},
        {"graft_world_load_agent",
         [](Misuse& self, const char* name) {
             const std::string save = self.any_save();
             const auto* const options = self.given_.of<const graft_load_save_options*>();
             self.collect(name, self.given_.agents, [&](graft_agent* place) {
                 return graft_world_load_agent(self.world(), save.data(), save.size(), 2, options, place,
                                               nullptr);
             });
         }},
        {"graft_snapshot_take",
         [](Misuse& self, const char* name) {
             self.collect(name, self.given_.snapshots,
                          [&](graft_snapshot* place) { return graft_snapshot_take(self.world(), place); });
         }},
        {"graft_debugger_start", [](Misuse& self, const char* name) {
             const auto* const options = self.given_.maybe_sized(graft_debugger_options{});
             self.judge(name, graft_debugger_start(self.world(), options));
         }}};
    return all;
}

#undef GRAFT_PLAIN

std::set<std::string> functions_of_the_c_header() {
    std::ifstream header{GRAFT_SOURCE_DIR "/bindings/c/include/graft/graft.h"};
    std::set<std::string> names;
    for (std::string word; header >> word;) {
        if (word == "GRAFT_API" && header >> word && word == "graft_error" &&
            std::getline(header >> std::ws, word, '(')) {
            names.insert(word);
        }
    }
    return names;
}

TEST_CASE("C: no sequence of calls does harm, and each function both succeeds and fails in them") {
    CallOutcomes outcomes;
    std::size_t runs = 0;
    for_random_seeds([&](Dice& dice) {
        Misuse{dice, outcomes}.run();
        ++runs;
    });
    for (const std::string& name : functions_of_the_c_header()) {
        CAPTURE(name);
        // A slow build tries too few seeds for the rarest.
        CHECK((runs < 40 || (outcomes.succeeded.contains(name) && outcomes.failed.contains(name))));
    }
    CHECK(functions_of_the_c_header().size() == Misuse::steps().size());
}

}  // namespace
}  // namespace graft::testing
