#include "hooks.hpp"

#include <optional>
#include <stdexcept>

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
    bool owns_user = false;
};

const HostedType& type_of(const NodeView& node) {
    return *static_cast<const HostedType*>(node.user());
}

/// Calls `hook(call, visit)`, and then throws any fault that it has told of.
template <class Hook>
auto run_hook(NodeCall& node, const Hook& hook, graft_halt_reason reason = GRAFT_NOT_HALTED,
              graft_status status = GRAFT_NO_STATUS) {
    const graft_node_type& type = type_of(node).given;
    HookVisit visit{node, type.can_sleep};
    const Context& context = node.context();
    const graft_call call{.context = visit.handle(),
                          .world = visit.host().handle,
                          .user = type.user,
                          .world_user = visit.host().options.user,
                          .state = node.state(),
                          .memory = node.memory(),
                          .agent = context.agent().bits(),
                          .entity = *static_cast<const graft_entity*>(node.entity()),
                          .now = context.now(),
                          .dt = context.dt(),
                          .halt_reason = reason,
                          .status = status,
                          .is_starting = context.is_starting()};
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
    const std::optional<Status> status = ending.status();
    notify<&graft_node_type::end>(node, reason ? static_cast<graft_halt_reason>(*reason) : GRAFT_NOT_HALTED,
                                  status ? static_cast<graft_status>(*status) : GRAFT_NO_STATUS);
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
