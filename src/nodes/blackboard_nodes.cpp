// Check, Set and Log.
#include <nlohmann/json.hpp>

#include "language/expr/term.hpp"
#include "language/schema/value_json.hpp"
#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// A param whose type is known only once a file is compiled.
struct Untyped {
    ParamSource source;

    void connect(const ParamSource& given) { source = given; }
    [[nodiscard]] const ValueType& type() const { return *source.binding->type; }
    [[nodiscard]] Scalar get(const Context& context) const {
        return evaluate(*source.binding, Access::op(context), Access::frame(context));
    }
};

struct Check : Calm {
    Untyped expression;

    [[nodiscard]] bool tick(Context& context) const { return expression.get(context).flag; }
};

struct Set {
    Untyped key;
    Untyped value;

    void tick(Context& context) const {
        const Scalar result = value.get(context);
        store(*key.source.key, object_of(result, value.type().id.kind), Access::frame(context));
    }
};

struct LogMessage {
    Untyped message;

    void tick(Context& context) const {
        const Scalar result = message.get(context);
        const ValueType& type = message.type();
        const Json json = value_to_json(type, object_of(result, type.id.kind));
        context.log(json.is_string() ? json.get<std::string>() : to_text(json));
    }
};

template <NodeKind Kind>
void add_set(Catalog& catalog, const char* description) {
    NodeType& set = catalog.add(make_builtin<Kind, Set>("Set"));
    set.description = description;
    add_special_param(set, &Set::key, "key", ParamForm::KeyName, "The name of the key to write.");
    add_special_param(set, &Set::value, "value", ParamForm::AnyValue, "A value of that key's type.");
}

}  // namespace

void add_blackboard_nodes(Catalog& catalog) {
    NodeType& check = catalog.add(make_builtin<NodeKind::Condition, Check>("Check"));
    check.description = "Succeeds if an expression is true, and fails if it is false.";
    add_special_param(check, &Check::expression, "expr", ParamForm::Condition,
                      "A bool expression, such as \"ammo > 0\".");

    add_set<NodeKind::Action>(catalog, "Writes a value to a key, and succeeds.");
    add_set<NodeKind::Service>(catalog, "Writes a value to a key.");

    NodeType& log = catalog.add(make_builtin<NodeKind::Action, LogMessage>("Log"));
    log.description = "Writes a value to the log, and succeeds.";
    add_special_param(log, &LogMessage::message, "message", ParamForm::AnyValue, "A value of any type.");
}

}  // namespace graft::detail
