#include "language/link/binder.hpp"

#include <algorithm>

#include <graft/detail/name_hash.hpp>

#include "base/raw_object.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/expr/operations.hpp"
#include "language/expr/parser.hpp"
#include "language/link/event_linker.hpp"
#include "language/reader/argument_reader.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

std::string advice_for_unknown(std::string_view name, const std::vector<std::string_view>& visible) {
    if (equal_ignoring_case(name, "true") || equal_ignoring_case(name, "false") ||
        equal_ignoring_case(name, "none")) {
        return "; write true, false and none in lower case";
    }
    if (name == "not" || name == "null") {
        return name == "not" ? "; write ! for \"not\"" : "; write none for no entity";
    }
    if (name == "now") {
        return "; write now() for the clock";
    }
    if (name == "self") {
        return "; write self() for the agent's own entity";
    }
    std::string advice = advice_for_lookalike(name);
    if (advice.empty()) {
        advice = did_you_mean(name, visible);
    }
    return advice.empty() ? R"(; declare it in the file's "blackboard")" : advice;
}

std::string describe(const Argument& argument, const ValueType& type) {
    const std::string what = argument.form == Argument::Form::Key
                                 ? "the key " + in_quotes(argument.value.text())
                                 : "this expression";
    return what + " is " + with_article(type.name);
}

bool writes_any_type(const ParamDefinition& param) {
    return param.form == ParamForm::KeyName || param.form == ParamForm::AnyOutput;
}

void* member_of(void* object, const NodeType& type, const ParamDefinition& spec) {
    return is_struct_type(type)
               ? static_cast<void*>(static_cast<std::byte*>(object) + spec.inlined.offset)
               : static_cast<Vector<DynamicParam>*>(object)->data() + (&spec - type.params.data());
}

/// Null for a type without hooks.
std::shared_ptr<void> make_node_object(const NodeType& type) {
    if (is_struct_type(type)) {
        const InlinedHooks& hooks = type.inlined;
        return make_raw_object(
            hooks.size, hooks.alignment, [&](void* place) { hooks.clone(place, type.user); }, hooks.destroy);
    }
    return type.tick != nullptr ? make_accounted<Vector<DynamicParam>>(type.params.size()) : nullptr;
}

}  // namespace

const KeySlot* Binder::find_key(std::string_view name, const Location& location) {
    const KeySlot* slot = tree_.keys.find(scope_, name_hash(name));
    if (slot == nullptr && !file_.has_lost_keys && !problems_.is_full()) {
        problems_.error(location, "unknown key " + in_quotes(name) +
                                      advice_for_unknown(name, tree_.keys.names_visible_from(scope_)));
    }
    return slot != nullptr && slot->ref.type != nullptr ? slot : nullptr;
}

const Term* Binder::expression(JsonRef text) {
    NameResolver resolve;
    resolve.key = [&](Symbol name) -> const KeyRef* {
        const KeySlot* slot = tree_.keys.find(scope_, name_hash(name.text));
        if (slot == nullptr || slot->ref.type == nullptr) {
            slot = find_key(name.text, text.location_within(name.offset));
        }
        return slot != nullptr ? &slot->ref : nullptr;
    };
    resolve.is_event = [&](Symbol name) {
        return file_.events && file_.events->contains(name_hash(name.text)) &&
               tree_.keys.find(scope_, name_hash(name.text)) == nullptr;
    };
    resolve.type_of_field = [&](Symbol event, Symbol field) {
        return find_field_type(file_.events->at(name_hash(event.text)), field.text,
                               text.location_within(field.offset), problems_);
    };
    ExpressionFault fault;
    const Term* const term = compile_expression(text.text(), resolve, tree_.terms, fault);
    if (term != nullptr) {
        has_bound_random_ = has_bound_random_ || term->uses(&operations::random);
        has_bound_clock_ = has_bound_clock_ || term->uses(&operations::now);
    } else if (!fault.message().empty()) {
        problems_.error(text.location_within(fault.offset()), fault.message());
    }
    return term;
}

const Term* Binder::literal(const Argument& argument, const ValueType* wanted) {
    if (argument.literal) {
        return &tree_.terms.literal(argument.literal);
    }
    if (wanted != nullptr && report_intended_binding(argument.field, *wanted, problems_)) {
        return nullptr;
    }
    const std::string subject = in_quotes(argument.field.name());
    const ValueType* type = wanted != nullptr ? wanted : natural_type(argument.value);
    if (type == nullptr) {
        problems_.error(
            argument.value.location(),
            subject + R"( must be a bool, a number, text, a vec3, or a binding with "key" or "expr")");
        return nullptr;
    }
    const Value value = read_literal(argument.value, *type, subject, problems_);
    return value ? &tree_.terms.literal(value) : nullptr;
}

const Term* Binder::term(const Argument& argument, const ValueType* wanted) {
    const Term* term = nullptr;
    if (argument.form == Argument::Form::Literal) {
        term = literal(argument, wanted);
    } else if (argument.form == Argument::Form::Expression) {
        term = expression(argument.value);
    } else if (const KeySlot* slot = find_key(argument.value.text(), argument.value.location())) {
        term = &tree_.terms.key(slot->ref);
    }
    if (term == nullptr || wanted == nullptr) {
        return term;
    }
    ExpressionFault none;
    const Term* converted = TypeChecker{tree_.terms, none}.convert(*term, *wanted);
    if (converted == nullptr) {
        const bool needs_floor = term->kind() == ValueKind::Float && wanted->id.kind == ValueKind::Int;
        problems_.error(argument.value.location(), in_quotes(argument.field.name()) + " must be " +
                                                       with_article(wanted->name) + ", but " +
                                                       describe(argument, *term->type) +
                                                       (needs_floor ? "; floor() makes an int of it" : ""));
    }
    return converted;
}

const KeySlot* Binder::exact_key(const Argument& argument, const ValueType* wanted) {
    const KeySlot* slot = find_key(argument.value.text(), argument.value.location());
    if (slot != nullptr && wanted != nullptr && slot->ref.type != wanted) {
        problems_.error(argument.value.location(), in_quotes(argument.field.name()) +
                                                       " needs a key of the type " + wanted->name + ", but " +
                                                       describe(argument, *slot->ref.type));
        return nullptr;
    }
    return slot;
}

ParamSource Binder::bind(const Argument& argument, const KeyRef* written) {
    const ParamDefinition& spec = *argument.spec;
    const ValueType* type = catalog_.type_of(spec);
    if (writes_key(spec)) {
        const KeySlot* slot = exact_key(argument, spec.form == ParamForm::Output ? type : nullptr);
        return slot != nullptr ? ParamSource{.binding = &tree_.terms.key(slot->ref), .key = &slot->ref}
                               : ParamSource{};
    }
    if (spec.form == ParamForm::AnyValue) {
        return {.binding = term(argument, written != nullptr ? written->type : nullptr)};
    }
    if (spec.form == ParamForm::AnyList) {
        if (written != nullptr && written->type->list_type == nullptr) {
            problems_.error(argument.value.location(),
                            "a list cannot hold lists, so its items need a key of another type");
        }
        const bool has_type = written != nullptr && written->type->list_type != nullptr;
        return {.binding = has_type ? term(argument, written->type->list_type) : nullptr};
    }
    if (argument.literal) {
        return spec.choices.empty() ? ParamSource{.literal = argument.literal.data()}
                                    : ParamSource{.binding = &tree_.terms.literal(argument.literal)};
    }
    const Term* binding = term(argument, type);
    ExpressionFault none;
    return {.binding = binding != nullptr
                           ? &TypeChecker{tree_.terms, none}.bounded(*binding, spec.min, spec.max)
                           : nullptr};
}

void Binder::connect(const ParamDefinition& spec, void* member, const ParamSource& source,
                     const Argument* argument, const AddKeptKey& add_kept_key) {
    if (spec.inlined.connect != nullptr) {
        spec.inlined.connect(member, source);
        return;
    }
    const Term& value = source.binding != nullptr
                            ? *source.binding
                            : tree_.terms.literal(Value{*catalog_.type_of(spec), source.literal});
    DynamicParam& param = *static_cast<DynamicParam*>(member);
    param.connect(value, source.key, argument != nullptr && argument->form != Argument::Form::Literal);
    if (argument != nullptr && !param.is_bound() && !spec.choices.empty()) {
        param.choice_ = static_cast<std::size_t>(
            std::ranges::find(spec.choices, argument->value.text().view()) - spec.choices.begin());
    }
    if (spec.keeps != ParamKeeps::Nothing) {
        param.kept_ =
            &add_kept_key(spec, spec.keeps == ParamKeeps::Copy ? *value.type : builtin_type(ValueKind::Int));
    }
}

DynamicParam Binder::undeclared_param(const Argument& argument) {
    DynamicParam param;
    const std::string name{argument.field.name()};
    param.name_ = *static_cast<const std::string*>(
        tree_.terms.literal(Value{builtin_type(ValueKind::String), &name}).constant.object);
    if (argument.form == Argument::Form::Key) {
        if (const KeySlot* slot = exact_key(argument, nullptr)) {
            param.connect(tree_.terms.key(slot->ref), &slot->ref, true);
        }
    } else if (argument.form == Argument::Form::Expression) {
        if (const Term* value = term(argument, nullptr)) {
            param.connect(*value, nullptr, true);
        }
    } else {
        const std::string text = argument.value.compact_text();
        param.connect(tree_.terms.literal(Value{json_type(), &text}), nullptr, false);
    }
    return param;
}

std::shared_ptr<void> Binder::instantiate(const NodeType& type, const std::vector<Argument>& arguments,
                                          const AddKeptKey& add_kept_key) {
    std::shared_ptr<void> object = make_node_object(type);
    const KeyRef* written = nullptr;
    bool lacks_its_key = false;
    for (const ParamDefinition& spec : type.params) {
        const auto found = std::ranges::find(arguments, &spec, &Argument::spec);
        const Argument* const argument = found != arguments.end() ? &*found : nullptr;
        if (lacks_its_key && argument != nullptr && argument->form == Argument::Form::Literal) {
            continue;  // Nothing says which type it should have.
        }
        const ParamSource source =
            argument != nullptr ? bind(*argument, written) : ParamSource{.literal = spec.default_value};
        if (writes_any_type(spec)) {
            written = source.key;
            lacks_its_key = written == nullptr;
        }
        if (object && (source.literal != nullptr || source.binding != nullptr)) {
            connect(spec, member_of(object.get(), type, spec), source, argument, add_kept_key);
        }
    }
    const bool is_list_of_params = object && !is_struct_type(type);
    for (const Argument& argument : arguments) {
        if (type.accepts_any_params && argument.spec == nullptr) {
            const DynamicParam param = undeclared_param(argument);
            if (is_list_of_params) {
                static_cast<Vector<DynamicParam>*>(object.get())->push_back(param);
            }
        }
    }
    return object;
}

}  // namespace graft::detail
