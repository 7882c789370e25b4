// Reading and writing keys and params.
#include <algorithm>

#include "arguments.hpp"
#include "base/text.hpp"
#include "hooks.hpp"
#include "values.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

/// `owner` is a WorldCall or a Visit.
template <class Owner>
graft_error get_key(Owner& owner, const Blackboard& keys, const char* key, graft_kind wanted,
                    graft_value* value) {
    const std::string_view name = text(key, "the key's name");
    graft_value& result = out(value);
    if (is_stored_inline(wanted)) {
        graft_value read = only_type(builtin_name(wanted), wanted);
        const Result outcome = keys.get_as(name, builtin_name(wanted), &read.as);
        if (outcome) {
            result = read;
        }
        return code_of(outcome, name);
    }
    const std::string_view type = keys.type_of(name);
    if (wanted == GRAFT_NOTHING) {
        result = only_type(type);
        return GRAFT_OK;
    }
    Converter converter{owner.host().types, name};
    // For a key that is not there, the read tells why.
    const OwnedValue& copy = converter.make(type.empty() ? "bool" : type);
    const Result outcome = keys.get_as(name, copy.view().type(), copy.data());
    if (outcome) {
        result = converter.to_c(copy.view(), wanted);
        result.type = converter.arena.text(type);
        owner.loans().lend(Loan::Value, std::move(converter.arena));
    }
    return code_of(outcome, name);
}

graft_error set_key(const Types& types, const Blackboard& keys, const char* key, const graft_value* value) {
    const std::string_view name = text(key, "the key's name");
    const graft_value& given = required(value, "the value");
    if (is_stored_inline(given.kind)) {
        return code_of(keys.set_as(name, builtin_name(given.kind), &given.as), name);
    }
    const std::string_view type = keys.type_of(name);
    if (type.empty()) {
        return code_of(keys.set(name, false), name);  // It tells why.
    }
    return code_of(keys.set_as(name, type, Converter{types, name}.to_stored(given, type)), name);
}

Blackboard keys_of_group(const WorldCall& call, graft_group group) {
    return group != 0 ? call.world().shared(GroupId{group}) : call.world().globals();
}

Blackboard keys_in_scope(const HookVisit& visit, graft_scope scope) {
    static_assert(static_cast<int>(Scope::Group) == GRAFT_SCOPE_GROUP);
    return visit.call.context().blackboard(choice(scope, Scope::Group, "the scope"));
}

const DynamicParam& bound_param(const NodeCall& call, std::size_t index) {
    if (index >= call.param_count()) [[unlikely]] {
        throw Refusal{GRAFT_UNKNOWN_KEY, "the node has no param with the index " + std::to_string(index)};
    }
    return call.param(index);
}

std::string_view name_of_param(const NodeCall& call, std::size_t index) {
    const std::vector<ParamDefinition>& declared = declared_params(call);
    return index < declared.size() ? declared[index].name : call.param(index).name();
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_agent_get(graft_world* world, graft_agent agent, const char* key, graft_kind wanted,
                            graft_value* value) {
    return in_world(world, [&](const WorldCall& call) {
        return get_key(call, call.world().blackboard(AgentId::from_bits(agent)), key, wanted, value);
    });
}

graft_error graft_agent_set(graft_world* world, graft_agent agent, const char* key,
                            const graft_value* value) {
    return in_world(world, [&](const WorldCall& call) {
        return set_key(call.host().types, call.world().blackboard(AgentId::from_bits(agent)), key, value);
    });
}

graft_error graft_group_get(graft_world* world, graft_group group, const char* key, graft_kind wanted,
                            graft_value* value) {
    return in_world(world, [&](const WorldCall& call) {
        return get_key(call, keys_of_group(call, group), key, wanted, value);
    });
}

graft_error graft_group_set(graft_world* world, graft_group group, const char* key,
                            const graft_value* value) {
    return in_world(world, [&](const WorldCall& call) {
        return set_key(call.host().types, keys_of_group(call, group), key, value);
    });
}

graft_error graft_context_get(graft_context* context, graft_scope scope, const char* key, graft_kind wanted,
                              graft_value* value) {
    return in_hook(context, [&](HookVisit& visit) {
        return get_key(visit, keys_in_scope(visit, scope), key, wanted, value);
    });
}

graft_error graft_context_set(graft_context* context, graft_scope scope, const char* key,
                              const graft_value* value) {
    return in_hook(context, [&](HookVisit& visit) {
        return set_key(visit.host().types, keys_in_scope(visit, scope), key, value);
    });
}

graft_error graft_param_get(graft_context* context, size_t index, graft_kind wanted, graft_value* value) {
    return in_hook(context, [&](HookVisit& visit) {
        graft_value& result = out(value);
        const DynamicParam& param = bound_param(visit.call, index);
        Converter converter{visit.host().types, name_of_param(visit.call, index)};
        result = converter.to_c(
            wanted == GRAFT_NOTHING ? param.peek(visit.call.context()) : param.get(visit.call.context()),
            wanted);
        if (result.kind == GRAFT_LIST || result.kind == GRAFT_JSON) {
            visit.loans().lend(Loan::Value, std::move(converter.arena));
        }
    });
}

graft_error graft_param_set(graft_context* context, size_t index, const graft_value* value) {
    return in_hook(context, [&](HookVisit& visit) {
        const graft_value& given = required(value, "the value");
        const DynamicParam& param = bound_param(visit.call, index);
        const std::string_view name = name_of_param(visit.call, index);
        const std::vector<ParamDefinition>& declared = declared_params(visit.call);
        const auto is_output = [](ParamForm form) {
            return form == ParamForm::Output || form == ParamForm::AnyOutput;
        };
        if (index < declared.size() ? !is_output(declared[index].form) : !param.is_writable()) {
            refuse_argument(detail::in_quotes(name), "is no output");
        }
        if (param.is_writable()) {
            const Context& own = visit.call.context();
            param.set(own, Converter{visit.host().types, name}.to_stored(given, param.peek(own).type()));
        }
    });
}

graft_error graft_param_find(graft_context* context, const char* name, size_t* index) {
    return in_hook(context, [&](HookVisit& visit) -> graft_error {
        const std::string_view wanted = text(name, "the param's name");
        for (std::size_t each = 0; each < visit.call.param_count(); ++each) {
            if (name_of_param(visit.call, each) == wanted) {
                out(index) = each;
                return GRAFT_OK;
            }
        }
        return fail(GRAFT_UNKNOWN_KEY, "the node has no param " + detail::in_quotes(wanted));
    });
}
