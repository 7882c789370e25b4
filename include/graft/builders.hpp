// What registering a type returns, to say more about it. Use a builder at once: do not keep it.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>

#include <graft/detail/declaration.hpp>
#include <graft/param.hpp>

namespace graft {

namespace detail {

/// `Thunks` makes plain functions of the hooks that are given here.
template <class Builder, class Node, class Thunks = Node>
class BuilderBase {
public:
    /// A sentence or two for designers, shown in editors and in the node reference.
    Builder& describe(std::string_view description) {
        entry_.describe(description);
        return static_cast<Builder&>(*this);
    }

    /// Lets tree files give it params that it does not declare, and never reads: for stand-ins in tests.
    Builder& accept_any_params() {
        entry_.definition().accepts_any_params = true;
        return static_cast<Builder&>(*this);
    }

    /// Tells the compiler, the warnings and the debugger what the type does.
    Builder& traits(const NodeTraits& traits) {
        entry_.set_traits(traits);
        return static_cast<Builder&>(*this);
    }

    /// Called last in each run of the node, whether that finished or was halted: the place to release what
    /// its start took. It takes what a `halt` can, with an Ending in place of the HaltReason. For a struct,
    /// it may be a member function.
    template <class Function>
    Builder& on_end(Function function) {
        entry_.definition().inlined.end = keep_copy(entry_.catalog(), std::move(function));
        entry_.definition().end = &Thunks::template end<Function>;
        return static_cast<Builder&>(*this);
    }

private:
    friend Builder;
    explicit BuilderBase(const TypeEntry& entry) noexcept : entry_(entry) {}

    [[nodiscard]] Node& prototype() const { return *static_cast<Node*>(entry_.definition().user); }

    TypeEntry entry_;
};

}  // namespace detail

/// For a node type written as a struct.
template <class Node, class Lifecycle>
class TypeBuilder : public detail::BuilderBase<TypeBuilder<Node, Lifecycle>, Node, Lifecycle> {
public:
    template <class T, class Owner>
    TypeBuilder& param(std::string_view name, Param<T> Owner::* member,
                       const std::type_identity_t<ParamOptions<T>>& options = {}) {
        this->entry_.declare(this->prototype().*member, name, options);
        return *this;
    }

    /// For the forms that a Param does not have.
    template <class Owner>
    TypeBuilder& param(DynamicParam Owner::* member, const ParamDefinition& definition) {
        this->entry_.declare(this->prototype().*member, definition);
        return *this;
    }

    /// Lets a save leave out a State or a Memory that has no `serialize`. After a load, such a node starts
    /// again, or has a fresh Memory. Without this, the save is refused.
    TypeBuilder& transient() {
        this->entry_.definition().is_transient = true;
        return *this;
    }

    /// For a decorator: a function, or a member function, that says whether the node would now refuse to tick
    /// its child. No guard below it then interrupts another branch. It takes any of the entity, Context& and
    /// Memory&, and should change nothing.
    template <class Function>
    TypeBuilder& refuses(Function function) {
        NodeDefinition& definition = this->entry_.definition();
        definition.inlined.refuses =
            static_cast<const void*>(detail::keep_copy(this->entry_.catalog(), std::move(function)));
        definition.refuses = &Lifecycle::template refuses<Function>;
        definition.traits.can_refuse = true;
        return *this;
    }

    template <class T, class Owner>
    TypeBuilder& output(std::string_view name, Output<T> Owner::* member, const OutputOptions& options = {}) {
        this->entry_.declare(this->prototype().*member, name, options);
        return *this;
    }

private:
    friend struct detail::Access;
    explicit TypeBuilder(const detail::TypeEntry& entry) noexcept
        : detail::BuilderBase<TypeBuilder, Node, Lifecycle>(entry) {}
};

/// For a condition or a service written as a lambda.
template <class Node>
class LambdaBuilder : public detail::BuilderBase<LambdaBuilder<Node>, Node> {
    friend struct detail::Access;
    explicit LambdaBuilder(const detail::TypeEntry& entry) noexcept
        : detail::BuilderBase<LambdaBuilder, Node>(entry) {}
};

/// For an action written as a lambda.
template <class Node>
class ActionBuilder : public detail::BuilderBase<ActionBuilder<Node>, Node> {
public:
    /// Called before the first tick, with any of: the entity, Context&, all the params. It returns nothing.
    template <class Callback>
    ActionBuilder& on_start(Callback callback) {
        this->prototype().set_start_hook(this->entry_.catalog(), std::move(callback));
        return *this;
    }

    /// Called when the action is stopped while running, with any of: the entity, Context&, HaltReason,
    /// all the params.
    template <class Callback>
    ActionBuilder& on_halt(Callback callback) {
        this->prototype().set_halt_hook(this->entry_.catalog(), std::move(callback));
        return *this;
    }

private:
    friend struct detail::Access;
    explicit ActionBuilder(const detail::TypeEntry& entry) noexcept
        : detail::BuilderBase<ActionBuilder, Node>(entry) {}
};

}  // namespace graft
