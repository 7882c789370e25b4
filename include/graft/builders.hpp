// What registering a type returns, to say more about it. Use a builder at once: do not keep it.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include <graft/detail/lambda_node.hpp>
#include <graft/detail/node_spec.hpp>
#include <graft/param.hpp>

namespace graft {

namespace detail {

template <class Builder, class Node>
class BuilderBase {
public:
    /// A sentence or two for designers, shown in editors and in the node reference.
    Builder& describe(std::string description) {
        spec_->description = std::move(description);
        return static_cast<Builder&>(*this);
    }

    /// Lets tree files give it params that it does not declare, and never reads: for stand-ins in tests.
    Builder& accept_any_params() {
        spec_->accepts_any_params = true;
        return static_cast<Builder&>(*this);
    }

protected:
    [[nodiscard]] Node& prototype() const noexcept { return *static_cast<Node*>(spec_->prototype.get()); }
    void add(ParamSpec param) const { spec_->params.push_back(std::move(param)); }

private:
    friend Builder;
    explicit BuilderBase(NodeSpec& spec) noexcept : spec_(&spec) {}

    NodeSpec* spec_;
};

}  // namespace detail

/// For a node type written as a struct.
template <class Node>
class TypeBuilder : public detail::BuilderBase<TypeBuilder<Node>, Node> {
public:
    explicit TypeBuilder(detail::NodeSpec& spec) noexcept : detail::BuilderBase<TypeBuilder, Node>(spec) {}

    template <class T, class Owner>
    TypeBuilder& param(std::string name, Param<T> Owner::* member,
                       std::type_identity_t<ParamOptions<T>> options = {}) {
        const Node& node = this->prototype();
        this->add(detail::describe(node, node.*member, std::move(name), std::move(options)));
        return *this;
    }

    template <class T, class Owner>
    TypeBuilder& output(std::string name, Output<T> Owner::* member, OutputOptions options = {}) {
        const Node& node = this->prototype();
        this->add(detail::describe(node, node.*member, std::move(name), std::move(options)));
        return *this;
    }
};

/// For a condition or a service written as a lambda.
template <class Node>
class LambdaBuilder : public detail::BuilderBase<LambdaBuilder<Node>, Node> {
public:
    explicit LambdaBuilder(detail::NodeSpec& spec) noexcept
        : detail::BuilderBase<LambdaBuilder, Node>(spec) {}
};

/// For an action written as a lambda.
template <class Node>
class ActionBuilder : public detail::BuilderBase<ActionBuilder<Node>, Node> {
public:
    explicit ActionBuilder(detail::NodeSpec& spec) noexcept
        : detail::BuilderBase<ActionBuilder, Node>(spec) {}

    /// Called before the first tick, with any of: the entity, Context&, all the params.
    template <class Callback>
    ActionBuilder& on_start(Callback callback) {
        this->prototype().on_start = std::make_shared<const typename Node::Hook>(
            [held = detail::HeldCallback<Callback>{std::move(callback)}](const Node& node, const auto& entity,
                                                                         Context& context, HaltReason) {
                node.call_hook(held.get(), entity, context);
            });
        return *this;
    }

    /// Called when the action is stopped while running, with any of: the entity, Context&, HaltReason,
    /// all the params.
    template <class Callback>
    ActionBuilder& on_halt(Callback callback) {
        this->prototype().on_halt = std::make_shared<const typename Node::Hook>(
            [held = detail::HeldCallback<Callback>{std::move(callback)}](
                const Node& node, const auto& entity, Context& context, HaltReason reason) {
                node.call_hook(held.get(), entity, context, reason);
            });
        return *this;
    }
};

}  // namespace graft
