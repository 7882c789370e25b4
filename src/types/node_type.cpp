#include "types/node_type.hpp"

#include <algorithm>
#include <utility>

#include <graft/detail/access.hpp>

namespace graft::detail {

NodeType::NodeType(NodeDefinition definition) : NodeDefinition(std::move(definition)) {
    if (release != nullptr) {
        kept_.push_back(std::shared_ptr<void>{user, release});
    }
    if (state_type) {
        state = keep_storage(*state_type);
    }
    if (memory_type) {
        memory = keep_storage(*memory_type);
    }
    traits.can_refuse = refuses != nullptr || (traits.can_refuse && tick == nullptr);
}

StorageSpec NodeType::keep_storage(const StorageDefinition& storage) {
    const auto ops = std::make_shared<const ObjectOps>(storage.type);
    kept_.push_back(ops);
    StorageSpec spec{ops.get()};
    if (storage.reloaded != nullptr) {
        spec.reloaded = [hook = storage.reloaded, data = user, is_struct = is_struct_type(*this)](
                            const void* node, void* object, const ChildMap& children) {
            hook(Access::make<NodeView>(data, node, is_struct), object, children);
        };
    }
    return spec;
}

Status NodeType::passes_up(Status child) const {
    const Results results = traits.results.value_or(Results{});
    const Statuses after = child == Status::Success ? results.after_success : results.after_failure;
    return after.has(Status::Success) ? Status::Success : Status::Failure;
}

bool NodeType::may_refuse_unannounced() const {
    const std::optional<Results>& results = traits.results;
    return kind == NodeKind::Decorator && !traits.can_refuse &&
           (!results || results->children == ChildPolicy::Unknown || results->alone.has(Status::Failure));
}

std::string_view NodeType::unsaved_storage() const {
    const auto is_lost = [&](const StorageSpec& storage) {
        return !is_transient && storage.ops != nullptr && !storage.ops->is_empty &&
               !storage.ops->has_serialize();
    };
    if (is_lost(memory)) {
        return "Memory";
    }
    return is_lost(state) ? "State" : "";
}

const ParamDefinition* NodeType::find_param(std::string_view param) const {
    const auto found = std::ranges::find(params, param, &ParamDefinition::name);
    return found != params.end() ? &*found : nullptr;
}

NodeKind kind_named(std::string_view name) {
    for (const NodeKind kind :
         {NodeKind::Condition, NodeKind::Service, NodeKind::Decorator, NodeKind::Composite}) {
        if (name == to_string(kind)) {
            return kind;
        }
    }
    return NodeKind::Action;
}

}  // namespace graft::detail
