// Check, Set and Log.
#include "nodes/registration.hpp"

namespace graft::detail {
namespace {

struct Check {
    DynamicParam expression;

    [[nodiscard]] bool tick(Context& context) const {
        return *static_cast<const bool*>(expression.get(context).data());
    }
};

struct Set {
    DynamicParam key;
    DynamicParam value;

    void tick(Context& context) const { key.set(context, value.get(context).data()); }
};

struct LogMessage {
    DynamicParam message;

    void tick(Context& context) const { context.log(message.get(context).to_text()); }
};

void declare_set(auto builder, const char* description) {
    builder.describe(description)
        .param(&Set::key,
               {.name = "key", .form = ParamForm::KeyName, .description = "The name of the key to write."})
        .param(&Set::value,
               {.name = "value", .form = ParamForm::AnyValue, .description = "A value of that key's type."})
        .traits({.results = Results::only({Status::Success}),
                 .words = {.title = "{key} = {value}", .report = "Set `{key} = {value}`"}});
}

}  // namespace

void add_blackboard_nodes(BuiltinRegistry& registry) {
    registry.condition<Check>("Check")
        .describe("Succeeds if an expression is true, and fails if it is false.")
        .param(&Check::expression, {.name = "expr",
                                    .form = ParamForm::Condition,
                                    .description = "A bool expression, such as \"ammo > 0\"."})
        .traits({.lets_agent_sleep = true, .is_pure = true, .words = {.title = "{expr}"}});
    declare_set(registry.action<Set>("Set"), "Writes a value to a key, and succeeds.");
    declare_set(registry.service<Set>("Set"), "Writes a value to a key.");
    registry.action<LogMessage>("Log")
        .describe("Writes a value to the log, and succeeds.")
        .param(&LogMessage::message,
               {.name = "message", .form = ParamForm::AnyValue, .description = "A value of any type."})
        .traits({.results = Results{
                     .children = ChildPolicy::None, .alone = {Status::Success}, .is_harmless = true}});
}

}  // namespace graft::detail
