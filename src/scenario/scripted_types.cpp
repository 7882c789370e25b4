// The node types that follow a scenario's scripts.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <graft/node_definition.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/schema/value_json.hpp"
#include "scenario/stage.hpp"

namespace graft::scenario {

/// The `user` of each scripted type, and the hooks that get it.
struct Stage::Scripted {
    Stage& stage;
    std::string name;

    /// These are the names of the params that the nodes file lists.
    std::vector<std::string> params;
    bool is_listed;

    static const Scripted& of(const NodeCall& call) { return *static_cast<const Scripted*>(call.user()); }
    static Actor& actor_of(NodeCall& call) {
        return *of(call).stage.actors_by_agent_.at(call.context().agent());
    }
    static void trace(NodeCall& call, const std::string& token) { actor_of(call).calls += token + ' '; }

    static std::string_view name_of_param(const NodeCall& call, std::size_t index) {
        return index < of(call).params.size() ? of(call).params[index] : call.param(index).name();
    }

    /// Returns null only for outputs, which a type need not have.
    template <class Script>
    static const Script* find_script(NodeCall& call, std::map<std::string, Script> Scripts::* kind) {
        for (const Scripts* scripts : {&actor_of(call).own_scripts, &of(call).stage.scripts_}) {
            if (const auto found = (scripts->*kind).find(of(call).name); found != (scripts->*kind).end()) {
                return &found->second;
            }
        }
        return nullptr;
    }

    /// Each tick begins with this. It returns the script.
    template <class Script>
    static const Script& begin(NodeCall& call, std::map<std::string, Script> Scripts::* kind) {
        if (of(call).stage.scenario_.types_with_expected_params.contains(of(call).name)) {
            auto& params = actor_of(call).params[of(call).name] = {};
            for (std::size_t index = 0; index < call.param_count(); ++index) {
                if (call.param(index).is_given()) {
                    params.emplace(name_of_param(call, index),
                                   call.param(index).peek(call.context()).to_json());
                }
            }
        }
        return *find_script(call, kind);
    }

    static void write_output(NodeCall& call, JsonRef output) {
        Stage& stage = of(call).stage;
        std::size_t index = 0;
        while (index < call.param_count() && name_of_param(call, index) != output.name()) {
            ++index;
        }
        const DynamicParam& param = call.param(index);
        if (param.is_writable()) {
            const detail::Value value{
                *detail::Access::core(stage.registry_).find_value_type(param.peek(call.context()).type())};
            if (const auto fault = value_from_json(value.type(), output.json(), value.data())) {
                stage.problems_.error(output.location(), detail::in_quotes(output.name()) + ' ' + *fault);
            } else {
                param.set(call.context(), value.data());
            }
        } else if (!of(call).is_listed) {
            stage.problems_.error(output.name_location(),
                                  "the tree gives " + detail::in_quotes(of(call).name) + " no param " +
                                      detail::in_quotes(output.name()) +
                                      R"( of the form { "key": K } to write)");
        }
    }

    static void write_outputs(NodeCall& call) {
        if (const JsonRef* outputs = find_script(call, &Scripts::outputs)) {
            for (const JsonRef output : *outputs) {
                write_output(call, output);
            }
        }
    }

    static Outcome test(NodeCall& call) {
        const bool holds = begin(call, &Scripts::conditions);
        trace(call, of(call).name + (holds ? "=true" : "=false"));
        if (holds) {
            write_outputs(call);
        }
        return holds ? Status::Success : Status::Failure;
    }

    static Outcome act(NodeCall& call) {
        std::uint64_t& ticks = *static_cast<std::uint64_t*>(call.state());
        const std::vector<Status>& script = begin(call, &Scripts::actions);
        const Status status = script[std::min<std::uint64_t>(ticks, script.size() - 1)];
        trace(call, (ticks++ == 0 ? "+" : "") + of(call).name + '=' + std::string{to_string(status)});
        if (status == Status::Success || (status == Status::Running && ticks >= script.size())) {
            write_outputs(call);
        }
        return status;
    }

    static void halt(NodeCall& call, HaltReason /*reason*/) { trace(call, '-' + of(call).name); }

    static void serialize_ticks(void* /*user*/, Archive& archive, void* ticks) {
        archive.field("ticks", *static_cast<std::uint64_t*>(ticks));
    }

    static Outcome decorate(NodeCall& call) {
        const bool is_open = begin(call, &Scripts::decorators);
        trace(call, of(call).name + (is_open ? "=true" : "=false"));
        return is_open ? call.children()[0].tick() : Status::Failure;
    }

    static Outcome choose(NodeCall& call) {
        const Children children = call.children();
        const std::size_t number = begin(call, &Scripts::composites);
        trace(call, of(call).name + '=' + std::to_string(number));
        if (const auto running = children.running(); running && *running != number - 1) {
            children[*running].halt();
        }
        return children[number - 1].tick();
    }

    static Outcome serve(NodeCall& call) {
        const JsonRef writes = begin(call, &Scripts::services);
        trace(call, '@' + of(call).name);
        of(call).stage.write_keys(call.context().agent(), call.context().blackboard(), writes);
        write_outputs(call);
        return Status::Success;
    }
};

namespace {

/// Returns null unless a nodes file lists the type.
const detail::NodeType* find_listed(const detail::Catalog& catalog, std::string_view name, bool is_service) {
    const detail::NodeType* const type = is_service ? catalog.find_service(name) : catalog.find_node(name);
    return type != nullptr && type->origin == detail::Origin::Game ? type : nullptr;
}

}  // namespace

void Stage::declare_as_listed(NodeDefinition& definition, JsonRef script) {
    const bool is_service = definition.kind == NodeKind::Service;
    const detail::NodeType* const listed = find_listed(listed_types_, definition.name, is_service);
    const std::string name = detail::in_quotes(definition.name);
    if (listed == nullptr) {
        definition.accepts_any_params = true;
        if (!listed_types_.assumes_unknown_types && !problems_.is_full()) {
            problems_.warning(script.name_location(),
                              "the game's graft.nodes.json does not list " + name +
                                  detail::did_you_mean(definition.name,
                                                       detail::names_of(is_service ? listed_types_.services()
                                                                                   : listed_types_.nodes())));
        }
        return;
    }
    if (listed->kind != definition.kind) {
        problems_.error(script.name_location(), name + " is " +
                                                    detail::with_article(to_string(listed->kind)) +
                                                    " in the game's graft.nodes.json; script it in \"" +
                                                    std::string{to_string(listed->kind)} + "s\"");
    }
    definition.params = listed->params;
    definition.accepts_any_params = listed->accepts_any_params;
    definition.traits.takes_weights = listed->traits.takes_weights;
}

void Stage::check_outputs(JsonRef owner) {
    for (const JsonRef outputs : owner.find("outputs")) {
        const detail::NodeType* const listed = find_listed(
            listed_types_, outputs.name(), scripts_.services.contains(std::string{outputs.name()}));
        if (listed == nullptr || listed->accepts_any_params) {
            continue;
        }
        std::vector<std::string_view> known;
        for (const ParamDefinition& param : listed->params) {
            if (detail::writes_key(param)) {
                known.emplace_back(param.name);
            }
        }
        for (const JsonRef output : outputs) {
            if (std::ranges::count(known, output.name()) == 0) {
                problems_.error(output.name_location(), detail::in_quotes(listed->name) + " has no output " +
                                                            detail::in_quotes(output.name()) +
                                                            detail::suggest_or_list(output.name(), known));
            }
        }
    }
}

void Stage::register_scripts() {
    for (const detail::ValueType* type : listed_types_.value_types()) {
        if (type->opaque) {
            detail::Access::core(registry_).add_opaque_type(type->name, type->sketch);
        }
    }
    const JsonRef file = scenario_.document->root();
    const auto add_each = [&](std::string_view kind, const NodeDefinition& hooks) {
        for (const JsonRef script : file.find(kind)) {
            NodeDefinition definition = hooks;
            definition.name = script.name();
            declare_as_listed(definition, script);
            std::vector<std::string> params(definition.params.size());
            std::ranges::transform(definition.params, params.begin(), &ParamDefinition::name);
            definition.user =
                new Scripted{*this, definition.name, std::move(params), !definition.accepts_any_params};
            definition.release = [](void* user) { delete static_cast<Scripted*>(user); };
            registry_.add(definition);
        }
    };
    check_outputs(file);
    const ObjectType tick_count{.size = sizeof(std::uint64_t),
                                .alignment = alignof(std::uint64_t),
                                .serialize = &Scripted::serialize_ticks};
    add_each("conditions", {.kind = NodeKind::Condition, .tick = &Scripted::test});
    add_each("actions",
             {.state_type = StorageDefinition{tick_count}, .tick = &Scripted::act, .halt = &Scripted::halt});
    add_each("decorators", {.kind = NodeKind::Decorator, .tick = &Scripted::decorate});
    add_each("composites", {.kind = NodeKind::Composite, .tick = &Scripted::choose});
    add_each("services", {.kind = NodeKind::Service, .tick = &Scripted::serve});
}

}  // namespace graft::scenario
