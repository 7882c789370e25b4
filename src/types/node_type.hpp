#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <graft/detail/access.hpp>
#include <graft/node_definition.hpp>

#include "base/containers.hpp"
#include "types/object_ops.hpp"

namespace graft::detail {

/// The types that are part of the language, because files write them in a way of their own or because they
/// have no hooks.
enum class Structure : std::uint8_t {
    Hooks,
    /// It has no hooks. Its traits say all that it does, and it becomes jumps between the nodes below it.
    Flow,
    /// A flow node whose child is the root of another file.
    SubTree,
    /// A decorator whose child, if it has one, is the root of the tree in a key.
    KeyedSubTree,
    Machine,
    State,
};

enum class Origin : std::uint8_t {
    Game,
    Builtin,
    Assumed,  ///< It is not registered: `graft check` took it for one of the game's.
};

/// A State or a Memory, ready for use.
struct StorageSpec {
    /// Null if the type has none.
    const ObjectOps* ops = nullptr;
    /// `node` is Node::object.
    std::function<void(const void* node, void* object, const ChildMap& children)> reloaded{};
};

struct Node;

/// A definition as a catalog keeps it.
struct NodeType : NodeDefinition {
    NodeType() = default;
    /// It takes over `definition.user`.
    explicit NodeType(NodeDefinition definition);

    [[nodiscard]] bool is_flow() const {
        return structure == Structure::Flow || structure == Structure::SubTree;
    }
    [[nodiscard]] bool is_subtree() const {
        return structure == Structure::SubTree || structure == Structure::KeyedSubTree;
    }
    [[nodiscard]] bool is_sequence() const { return flows_by(ChildPolicy::UntilOneFails); }
    [[nodiscard]] bool is_selector() const { return flows_by(ChildPolicy::UntilOneSucceeds); }
    [[nodiscard]] bool is_list() const { return is_sequence() || is_selector(); }
    /// What a flow decorator returns when its child finishes so.
    [[nodiscard]] Status passes_up(Status child) const;
    [[nodiscard]] bool takes_weights() const { return traits.takes_weights; }
    /// Whether it is a decorator that may fail without ticking its child, yet has no `refuses` hook.
    [[nodiscard]] bool may_refuse_unannounced() const;
    /// Returns "State" or "Memory" if a save would lose that against the game's will; else nothing.
    [[nodiscard]] std::string_view unsaved_storage() const;
    /// Null if there is none.
    [[nodiscard]] const ParamDefinition* find_param(std::string_view param) const;

    Structure structure = Structure::Hooks;
    Origin origin = Origin::Game;
    StorageSpec state;
    StorageSpec memory;
    /// Completes the object of a machine or a state, once its children are linked.
    void (*link)(Node& node, const Vector<Node>& nodes) = nullptr;

private:
    [[nodiscard]] bool flows_by(ChildPolicy policy) const {
        return structure == Structure::Flow && traits.results && traits.results->children == policy;
    }
    [[nodiscard]] StorageSpec keep_storage(const StorageDefinition& storage);

    /// What its copies share: the user's data, and the ops of its storage.
    std::vector<std::shared_ptr<const void>> kept_;
};

[[nodiscard]] inline bool is_required(const ParamDefinition& param) {
    return param.default_value == nullptr && !param.optional;
}

[[nodiscard]] inline bool writes_key(const ParamDefinition& param) {
    return param.form == ParamForm::Output || param.form == ParamForm::KeyName ||
           param.form == ParamForm::AnyOutput;
}

/// Whether the type was registered as a struct, whose members are its params.
[[nodiscard]] inline bool is_struct_type(const NodeDefinition& type) {
    return type.inlined.clone != nullptr;
}

/// Action for any other name.
[[nodiscard]] NodeKind kind_named(std::string_view name);

}  // namespace graft::detail
