#include "tasks.hpp"

#include <memory>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <utility>

#include "world.hpp"

namespace graft::godot {

namespace {

struct ParamType {
    std::string name;
    Variant variable;
    bool is_output;
    /// It is a typed array or a resource, which the script must convert.
    bool is_converted;
};

struct TaskType {
    Variant script;
    graft_node_kind kind;
    bool has_enter;
    bool has_exit;
    std::vector<ParamType> params{};
};

struct Memory {
    std::int64_t task;
};

/// Empty for a value that must be handed over every time: a node may be freed, and an array changed.
std::optional<std::string_view> bytes_of(const graft_value& value) {
    const auto* const stored = reinterpret_cast<const char*>(&value.as);
    switch (value.kind) {
        case GRAFT_BOOL:
            return std::string_view{stored, sizeof(bool)};
        case GRAFT_INT:
        case GRAFT_FLOAT:
            return std::string_view{stored, sizeof(double)};
        case GRAFT_STRING:
            return std::string_view{value.as.text.data, value.as.text.size};
        default:
            return std::nullopt;
    }
}

/// One call of one hook.
class Visit {
public:
    explicit Visit(const graft_call& call)
        : call_(call),
          type_(*static_cast<const TaskType*>(call.user)),
          world_(*static_cast<World*>(call.world_user)),
          outer_(world_.hook) {}
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { world_.hook = outer_; }

    graft_status tick() {
        if (!find_task()) {
            return GRAFT_FAILURE;
        }
        const Names& names = world_.names;
        if (call_.is_starting && type_.has_enter) {
            task_->object.call(names.enter);
        }
        const Variant answer = task_->is_awaiting ? task_->object.call(names.take_answer) : ask();
        if (answer.type() == Type::Object && !task_->is_awaiting) {
            task_->object.call(names.wait_for, answer);
        }
        task_->is_awaiting = answer.type() == Type::Object;
        write_outputs();
        if (task_->is_awaiting) {
            return type_.kind == GRAFT_CONDITION ? task_->last_answer : GRAFT_RUNNING;
        }
        return task_->last_answer = status_of(answer);
    }

    void end() {
        const bool is_halted = call_.halt_reason != GRAFT_NOT_HALTED;
        if ((!is_halted && !type_.has_exit) || !find_task(false)) {
            return;
        }
        if (is_halted) {
            task_->cancel_await();
            task_->object.call(world_.names.halt);
        }
        task_->object.call(world_.names.exit);
        write_outputs();
    }

private:
    [[nodiscard]] std::int64_t& number() const { return static_cast<Memory*>(call_.memory)->task; }

    /// Returns false if the actor is freed.
    bool find_task(bool reads_params = true) {
        Agent* const agent = world_.find(call_.agent);
        if (agent == nullptr || engine.object_get_instance_from_id(agent->actor) == nullptr) {
            return false;
        }
        task_ = find_in(*agent);
        const bool is_new = !task_;
        if (is_new) {
            make_task(*agent);
        }
        if (!task_) {
            return false;
        }
        world_.hook = {&call_, task_->id};
        if (reads_params || is_new) {
            read_params();
        }
        if (is_new) {
            task_->object.call(Name{"_prepare"});
        }
        return true;
    }

    [[nodiscard]] std::shared_ptr<Task> find_in(Agent& agent) const {
        if (type_.kind == GRAFT_CONDITION) {
            return agent.conditions[{&type_, call_.node}];
        }
        const auto found = agent.tasks.find(number());
        return found != agent.tasks.end() ? found->second : nullptr;
    }

    void make_task(Agent& agent) {
        const bool is_condition = type_.kind == GRAFT_CONDITION;
        const Variant object =
            Variant::object(agent.node)
                .call(Name{"_make_task"}, type_.script, is_condition ? Variant{} : Variant::whole(number()));
        if (object.type() != Type::Object) {
            return;
        }
        task_ = std::make_shared<Task>(object, type_.params.size());
        if (is_condition) {
            agent.conditions[{&type_, call_.node}] = task_;
        } else {
            number() = object["_number"].to_whole();
            agent.tasks[number()] = task_;
        }
    }

    [[nodiscard]] Variant ask() const {
        const Names& names = world_.names;
        return type_.kind == GRAFT_CONDITION
                   ? task_->object.call(names.check)
                   : task_->object.call(type_.kind == GRAFT_SERVICE ? names.run : names.tick,
                                        Variant::real(call_.dt));
    }

    [[nodiscard]] graft_status status_of(const Variant& answer) const {
        if (type_.kind == GRAFT_CONDITION || type_.kind == GRAFT_SERVICE) {
            return answer.is_true() ? GRAFT_SUCCESS : GRAFT_FAILURE;
        }
        const std::int64_t status = answer.type() == Type::Int ? answer.to_whole() : -1;
        if (status < GRAFT_FAILURE || status > GRAFT_RUNNING) {
            throw std::runtime_error{"its _tick() returned " + answer.to_text() + ", which is no status"};
        }
        return static_cast<graft_status>(status);
    }

    void read_params() {
        for (std::size_t index = 0; index < type_.params.size(); ++index) {
            const ParamType& param = type_.params[index];
            Task::Param& kept = task_->params[index];
            // What the task has assigned since its await must be written first.
            if (param.is_output && task_->is_awaiting &&
                !task_->object.get(param.variable).is_same_as(kept.before)) {
                continue;
            }
            graft_value value{};
            check(graft_param_get(call_.context, index, GRAFT_ANY, &value));
            if (value.kind == GRAFT_NOTHING) {
                if (std::exchange(kept.kind, GRAFT_NOTHING) != GRAFT_NOTHING) {
                    task_->object.set(param.variable, kept.own_default);  // An edit has removed it.
                }
                continue;
            }
            const std::optional<std::string_view> bytes = param.is_output ? std::nullopt : bytes_of(value);
            if (bytes && bytes == kept.given && value.kind == kept.kind) {
                continue;
            }
            kept.given.reset();
            if (std::exchange(kept.kind, value.kind) == GRAFT_NOTHING) {
                kept.own_default = task_->object.get(param.variable);
            }
            give(param, to_variant(value));
            kept.given = bytes;
            if (param.is_output) {
                kept.before = copy_of(task_->object.get(param.variable));
            }
        }
    }

    void give(const ParamType& param, const Variant& value) const {
        const bool fits = param.is_converted
                              ? task_->object.call(world_.names.assign, param.variable, value).is_true()
                              : task_->object.set(param.variable, value);
        if (!fits) {
            throw std::runtime_error{"its \"" + param.name + "\" cannot hold " + value.to_text()};
        }
    }

    static Variant copy_of(const Variant& value) {
        return value.type() >= Type::Array ? value.call(Name{"duplicate"}) : value;
    }

    void write_outputs() {
        for (std::size_t index = 0; index < type_.params.size(); ++index) {
            if (!type_.params[index].is_output) {
                continue;
            }
            const Variant now = task_->object.get(type_.params[index].variable);
            if (task_->params[index].kind != GRAFT_NOTHING && !now.is_same_as(task_->params[index].before)) {
                task_->params[index].before = copy_of(now);
                Loans loans{world_.entities};
                const graft_value value = loans.value(now);
                check(graft_param_set(call_.context, index, &value));
            }
        }
    }

    const graft_call& call_;
    const TaskType& type_;
    World& world_;
    const Hook outer_;
    std::shared_ptr<Task> task_;
};

graft_status tick_task(const graft_call* call) {
    try {
        return Visit{*call}.tick();
    } catch (const std::exception& error) {
        graft_context_fault(call->context, error.what());
        return GRAFT_FAILURE;
    }
}

void end_task(const graft_call* call) {
    try {
        Visit{*call}.end();
    } catch (const std::exception& error) {
        graft_context_fault(call->context, error.what());
    }
}

graft_param param_for(const Variant& description, Loans& loans) {
    auto param = sized<graft_param>();
    param.name = loans.text(description["name"]);
    param.type = loans.text(description["type"]);
    param.form = static_cast<graft_param_form>(description["form"].to_whole());
    param.is_optional = description["default"].type() == Type::Nil;
    if (!param.is_optional) {
        param.default_value = loans.value(description["default"]);
    }
    param.has_min = description["min"].type() != Type::Nil;
    param.has_max = description["max"].type() != Type::Nil;
    param.min = description["min"].to_real();
    param.max = description["max"].to_real();
    return param;
}

}  // namespace

void add_task_type(graft_registry* registry, const Variant& description) {
    auto hosted = std::make_unique<TaskType>(
        TaskType{description["script"], static_cast<graft_node_kind>(description["kind"].to_whole()),
                 description["has_enter"].is_true(), description["has_exit"].is_true()});
    Entities unused;
    Loans loans{unused};
    std::vector<graft_param> params;
    for (const Variant& described : description["params"].items()) {
        const graft_param& param = params.emplace_back(param_for(described, loans));
        hosted->params.push_back({param.name, Variant::name(param.name), param.form == GRAFT_PARAM_OUTPUT,
                                  described["is_converted"].is_true()});
    }
    const graft_field field = GRAFT_FIELD(Memory, task, GRAFT_FIELD_SIGNED);
    auto memory = sized<graft_layout>();
    memory.bytes = sizeof(Memory);
    memory.fields = &field;
    memory.field_count = 1;

    auto type = sized<graft_node_type>();
    type.name = loans.text(description["name"]);
    type.description = loans.text(description["description"]);
    type.kind = hosted->kind;
    type.params = params.data();
    type.param_count = params.size();
    type.accepts_any_params = description["takes_other_params"].is_true();
    type.memory = type.kind != GRAFT_CONDITION ? &memory : nullptr;
    type.tick = tick_task;
    type.end = type.kind == GRAFT_CONDITION || type.kind == GRAFT_SERVICE ? nullptr : end_task;
    type.user = hosted.get();
    type.release = [](void* user) { delete static_cast<TaskType*>(user); };
    check(graft_registry_add_node(registry, &type));
    std::ignore = hosted.release();
}

}  // namespace graft::godot
