// A node type as data and plain functions, for types that are made while the game runs, such as a scripting
// language's. Registry's templates fill in the same NodeDefinition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/children.hpp>
#include <graft/context.hpp>
#include <graft/detail/inlined.hpp>
#include <graft/dynamic_param.hpp>
#include <graft/node_kind.hpp>
#include <graft/object_type.hpp>
#include <graft/traits.hpp>

namespace graft {

struct NodeDefinition;

/// One node of a loaded tree. It is valid until the hook that gets it returns.
class NodeView {
public:
    /// NodeDefinition::user.
    [[nodiscard]] void* user() const noexcept { return user_; }
    /// By its place in NodeDefinition::params. With `accepts_any_params`, the others that the file gives
    /// follow. Past the last one, it gives a param that is not given.
    [[nodiscard]] const DynamicParam& param(std::size_t index) const noexcept;
    [[nodiscard]] std::size_t param_count() const noexcept;
    /// It tells this node from the others of its type, until the next reload or load of a save.
    [[nodiscard]] const void* identity() const noexcept { return object_; }

private:
    friend class NodeCall;
    friend struct detail::Access;
    NodeView(void* user, const void* object, bool is_struct) noexcept
        : user_(user), object_(object), is_struct_(is_struct) {}

    void* user_;
    /// A copy of the type's struct, or else a list of its params.
    const void* object_;
    bool is_struct_;
};

/// One node of one agent. It is valid until the hook that gets it returns.
class NodeCall : public NodeView {
public:
    [[nodiscard]] Context& context() noexcept { return context_; }
    /// The bytes of the agent's entity.
    [[nodiscard]] const void* entity() const noexcept;
    /// Null if the type has none. `refuses` gets no state, since the node is not running.
    [[nodiscard]] void* state() const noexcept { return state_; }
    [[nodiscard]] void* memory() const noexcept;
    /// A decorator has one, and a leaf none.
    [[nodiscard]] Children children() const noexcept;

private:
    friend struct detail::Access;
    NodeCall(const NodeDefinition& definition, Context& context, void* state) noexcept;

    const NodeDefinition& definition_;
    Context& context_;
    void* state_;
};

struct ParamDefinition {
    std::string name;
    /// The forms from Condition on need none.
    TypeName type{};
    ParamForm form = ParamForm::Value;
    /// Points to a value of the type, which is copied. Without one, tree files must give the param, unless it
    /// is `optional`.
    const void* default_value = nullptr;
    bool optional = false;
    /// For numbers. A literal outside the range is a load error; a bound value is clamped to it.
    std::optional<double> min{};
    std::optional<double> max{};
    std::string description{};
    /// A literal must be one of these texts, whatever type a binding must have.
    std::vector<std::string> choices{};
    ParamKeeps keeps = ParamKeeps::Nothing;
    /// It has no effect unless this other param is given, so a file that leaves that out is warned.
    std::string needs{};
    detail::InlinedParam inlined{};
};

/// What a node keeps for each agent.
struct StorageDefinition {
    ObjectType type{};
    /// Called on the new node when it, or anything below it in its file, was edited.
    void (*reloaded)(const NodeView& node, void* object, const ChildMap& children) = nullptr;
};

struct NodeDefinition {
    std::string name{};
    NodeKind kind = NodeKind::Action;
    /// A sentence or two for designers, shown in editors and in the node reference.
    std::string description{};
    std::vector<ParamDefinition> params{};
    /// Tree files may also give it params that it does not declare.
    bool accepts_any_params = false;
    /// It is an action that always finishes in the tick that starts it.
    bool is_instant = false;
    /// It is an action that may return Context::sleep(), or take a ticket. Its agent's whole tree is ticked
    /// while it is awake.
    bool can_sleep = false;
    NodeTraits traits{};

    /// State is made afresh at each start.
    std::optional<StorageDefinition> state_type{};
    /// Memory lasts until the agent is reset.
    std::optional<StorageDefinition> memory_type{};
    /// A save may leave out whichever of the two has no `serialize`. Otherwise it is refused.
    bool is_transient = false;

    void* user = nullptr;
    /// Called when no registry, world or snapshot has the type any more.
    void (*release)(void* user) = nullptr;

    /// Called before the first tick of each run.
    void (*start)(NodeCall& call) = nullptr;
    /// The one hook that is required. A condition or a service that returns `Running` has failed.
    Outcome (*tick)(NodeCall& call) = nullptr;
    /// Called when a run is stopped before it finishes.
    void (*halt)(NodeCall& call, HaltReason reason) = nullptr;
    /// Called last in each run, however that ends.
    void (*end)(NodeCall& call, Ending ending) = nullptr;
    /// Whether a decorator that is not running would now refuse to tick its child. No guard below it then
    /// interrupts another branch.
    bool (*refuses)(NodeCall& call) = nullptr;

    detail::InlinedHooks inlined{};
};

}  // namespace graft
