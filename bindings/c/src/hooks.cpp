#include "hooks.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <stdexcept>

#include "arguments.hpp"
#include "layout.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

static_assert(static_cast<int>(Status::Running) == GRAFT_RUNNING);
static_assert(static_cast<int>(HaltReason::Threw) == GRAFT_HALT_FAULT);
static_assert(static_cast<int>(HaltReason::Replaced) == GRAFT_HALT_REPLACED);

/// Of `given`, only the functions, the flags and `user` still hold.
struct HostedType {
    graft_node_type given;
    std::vector<ParamDefinition> params;
    std::unique_ptr<const Layout> state{};
    std::unique_ptr<const Layout> memory{};
    /// For each of its first params, the bytes of a literal that a graft_call holds, or 0.
    std::vector<std::uint8_t> literal_sizes{};
    bool owns_user = false;
};

const HostedType& type_of(const NodeView& node) {
    return *static_cast<const HostedType*>(node.user());
}

void describe_call(NodeCall& node, const HookVisit& visit, graft_call& call) {
    const HostedType& type = type_of(node);
    const Context& context = node.context();
    call.context = visit.handle();
    call.world = visit.host().handle;
    call.user = type.given.user;
    call.world_user = visit.host().options.user;
    call.state = node.state();
    call.memory = type.memory ? node.memory() : nullptr;
    call.agent = context.agent().bits();
    call.entity = *static_cast<const graft_entity*>(node.entity());
    call.now = context.now();
    call.dt = context.dt();
    call.is_starting = context.is_starting();
    call.node = node.identity();
    call.literal_bits = 0;
    for (std::size_t index = 0; index < type.literal_sizes.size(); ++index) {
        const DynamicValue literal =
            type.literal_sizes[index] > 0 ? node.param(index).literal() : DynamicValue{};
        if (const void* const data = literal.data()) {
            call.literal_bits |= static_cast<std::uint8_t>(1U << index);
            type.literal_sizes[index] == 1 ? std::memcpy(&call.literals[index], data, 1)
                                           : std::memcpy(&call.literals[index], data, 8);
        }
    }
}

/// Calls `hook(call, visit)`, and then throws any fault that it has told of.
template <class Hook>
auto run_hook(NodeCall& node, const Hook& hook, graft_halt_reason reason = GRAFT_NOT_HALTED,
              graft_status status = GRAFT_NO_STATUS) {
    const graft_node_type& type = type_of(node).given;
    HookVisit visit{node, type.can_sleep};
    graft_call call;  // Zeroing it would cost each tick.
    describe_call(node, visit, call);
    call.halt_reason = reason;
    call.status = status;
    const auto result = hook(type, call, visit);
    if (visit.fault) [[unlikely]] {
        throw std::runtime_error{*visit.fault};
    }
    return result;
}

template <void (*graft_node_type::*Hook)(const graft_call*), class... Ending>
void notify(NodeCall& node, Ending... ending) {
    run_hook(
        node,
        [](const graft_node_type& type, const graft_call& call, HookVisit& /*visit*/) {
            (type.*Hook)(&call);
            return true;
        },
        ending...);
}

Outcome tick_node(NodeCall& node) {
    return run_hook(
        node, [](const graft_node_type& type, const graft_call& call, HookVisit& visit) -> Outcome {
            const graft_status status = type.tick(&call);
            if (status == GRAFT_FAILURE || status == GRAFT_SUCCESS || type.kind == GRAFT_SERVICE) {
                return status == GRAFT_FAILURE ? Status::Failure : Status::Success;
            }
            if (!visit.fault &&
                (status != GRAFT_RUNNING || type.kind == GRAFT_CONDITION || type.is_instant)) {
                visit.fault = "its tick returned a status that this type cannot give";
            }
            return visit.running;
        });
}

bool refuses_child(NodeCall& node) {
    return run_hook(node, [](const graft_node_type& type, const graft_call& call, HookVisit& /*visit*/) {
        return type.refuses(&call);
    });
}

void halt_node(NodeCall& node, HaltReason reason) {
    notify<&graft_node_type::halt>(node, static_cast<graft_halt_reason>(reason));
}

void end_node(NodeCall& node, Ending ending) {
    const std::optional<HaltReason> reason = ending.halt_reason();
    notify<&graft_node_type::end>(node, reason ? static_cast<graft_halt_reason>(*reason) : GRAFT_NOT_HALTED,
                                  status_of(ending.status()));
}

template <std::unique_ptr<const Layout> HostedType::* Member>
std::optional<StorageDefinition> add_storage(HostedType& type, const graft_layout* given) {
    if (given == nullptr) {
        return std::nullopt;
    }
    const Layout& layout = *(type.*Member = std::make_unique<Layout>(*given));
    StorageDefinition storage{layout.object_type()};
    if (layout.has_child_indices()) {
        storage.reloaded = [](const NodeView& node, void* object, const ChildMap& children) {
            (type_of(node).*Member)->move_child_indices(static_cast<std::byte*>(object), children);
        };
    }
    return storage;
}

void release_type(void* user) {
    const std::unique_ptr<const HostedType> type{static_cast<const HostedType*>(user)};
    if (type->owns_user && type->given.release != nullptr) {
        type->given.release(type->given.user);
    }
}

}  // namespace

void add_hooks(NodeDefinition& definition, const graft_node_type& type) {
    auto hosted = std::make_unique<HostedType>(HostedType{type, definition.params});
    for (std::size_t index = 0; index < std::min(type.param_count, std::size(graft_call{}.literals));
         ++index) {
        const std::string_view name = param_at(type, index).type;
        const bool is_wide = name == "int" || name == "float" || name == "entity";
        hosted->literal_sizes.push_back(is_wide ? 8 : static_cast<std::uint8_t>(name == "bool"));
    }
    definition.state_type = add_storage<&HostedType::state>(*hosted, type.state);
    definition.memory_type = add_storage<&HostedType::memory>(*hosted, type.memory);
    // A layout that is not transient always has fields, so this leaves out nothing else.
    definition.is_transient = true;
    definition.tick = type.tick != nullptr ? &tick_node : nullptr;
    definition.start = type.start != nullptr ? &notify<&graft_node_type::start> : nullptr;
    definition.halt = type.halt != nullptr ? &halt_node : nullptr;
    definition.end = type.end != nullptr ? &end_node : nullptr;
    definition.refuses = type.refuses != nullptr ? &refuses_child : nullptr;
    definition.release = &release_type;
    definition.user = hosted.release();
}

void adopt_user(const NodeDefinition& definition) {
    static_cast<HostedType*>(definition.user)->owns_user = true;
}

const std::vector<ParamDefinition>& declared_params(const NodeView& node) {
    return type_of(node).params;
}

}  // namespace graft::c
