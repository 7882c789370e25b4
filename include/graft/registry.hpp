#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <graft/archive.hpp>
#include <graft/builders.hpp>
#include <graft/children.hpp>
#include <graft/context.hpp>
#include <graft/detail/lambda_node.hpp>
#include <graft/detail/lifecycle.hpp>
#include <graft/diagnostics.hpp>
#include <graft/fwd.hpp>
#include <graft/owned_value.hpp>
#include <graft/param.hpp>

namespace graft {

/// The part of a Registry that does not depend on the entity's type.
class RegistryBase {
public:
    RegistryBase(const RegistryBase& other);
    RegistryBase& operator=(const RegistryBase& other);

    /// Lets keys and params hold a T, which tree files call `name`. T is copyable, has `==`, and is
    /// something that Archive::value() takes. Its lists, `name[]`, are `std::vector<T>`.
    template <class T>
    void value_type(std::string_view name) {
        static_assert(detail::type_id<T>().kind == detail::ValueKind::Custom, "this type is built in");
        static_assert(std::equality_comparable<T>, "a value type needs operator==");
        add_value_type(name, detail::object_type<T, true>(), detail::type_id<T>(), detail::list_type<T>());
    }

    // These two are for types that are made while the game runs; see graft/node_definition.hpp.

    /// The value types of its params that have defaults must be registered already.
    void add(const NodeDefinition& definition);
    /// `type.user` must outlive every registry, world and snapshot that has the type.
    void add_value_type(std::string_view name, const ObjectType& type) {
        add_value_type(name, type, {detail::ValueKind::Custom}, std::nullopt);
    }

    /// The default value of the type that tree files call so, or nothing if there is no such type.
    [[nodiscard]] std::optional<OwnedValue> make_value(std::string_view type) const;

    /// Null if there is no such type. It is valid until the registry changes.
    [[nodiscard]] const NodeDefinition* find_node(std::string_view name) const;
    [[nodiscard]] const NodeDefinition* find_service(std::string_view name) const;
    /// Lists the node types by name, then the services. The pointers are valid until the registry changes.
    [[nodiscard]] std::vector<const NodeDefinition*> definitions() const;

    /// The mistakes made in registering, such as a name used twice. With any, no tree loads, and the two
    /// texts below leave out what is at fault.
    [[nodiscard]] Diagnostics diagnostics() const;

    /// The text of `graft.nodes.json`, which tells the `graft` program about the game's types.
    [[nodiscard]] std::string to_nodes_json() const;
    /// A JSON Schema (draft-07) of tree files that use the built-ins and the game's types.
    [[nodiscard]] std::string to_schema() const;

private:
    template <class Entity>
    friend class Registry;
    friend struct detail::Access;

    RegistryBase();
    explicit RegistryBase(const detail::Catalog& types);
    ~RegistryBase();

    detail::TypeEntry add_struct(std::string_view name, NodeDefinition&& definition);
    void add_value_type(std::string_view name, const ObjectType& type, detail::TypeId id,
                        const std::optional<detail::ListType>& list);

    std::unique_ptr<detail::Catalog> core_;
};

/// The node types and value types that tree files may use. It starts with the built-ins, and a game's type
/// hides a built-in of the same name. A World takes a copy, so register everything first.
///
/// `Entity` is what callbacks get to find their agent in the game: a pointer, or an ECS handle.
///
/// A lambda takes any of the entity and `Context&`, then one argument for each param() or output()
/// that follows it. A function, or a member function of a pointer entity, will do in its place.
///
/// A struct has a const `tick` and, if it can run, may have `start` and `halt`. Each takes any of these,
/// in this order: the entity, `Context&`, `Child` (decorators) or `Children` (composites), `State&`,
/// `Memory&`, `HaltReason` (halt only). The struct itself is shared by all agents. What changes goes in its
/// nested `State`, fresh at each start, or `Memory`, which lasts until the agent is reset. Each node is a
/// copy of the `prototype`, which can point to the game's systems.
template <class Entity>
class Registry : public RegistryBase {
    static_assert(std::is_trivially_copyable_v<Entity> && alignof(Entity) <= 8,
                  "the entity must be a small plain value, such as a pointer or an ECS handle");

public:
    Registry() = default;

    // `Deduced` takes no types, so `action<MoveTo>(...)` never picks a lambda's overload.

    /// Returns a Status, an Outcome, a bool, or nothing, which is success.
    template <int&... Deduced, class Callback, class... Params>
    auto action(std::string_view name, Callback callback, const Params&... params) {
        return add_lambda<NodeKind::Action, ActionBuilder>(name, std::move(callback), params...);
    }
    template <class Node>
    auto action(std::string_view name, std::type_identity_t<Node> prototype = {}) {
        return add_type<NodeKind::Action>(name, std::move(prototype));
    }

    /// Returns a bool. Aborts may call it at any point of a tick, so it should change nothing.
    template <int&... Deduced, class Callback, class... Params>
    auto condition(std::string_view name, Callback callback, const Params&... params) {
        return add_lambda<NodeKind::Condition, LambdaBuilder>(name, std::move(callback), params...);
    }
    template <class Node>
    auto condition(std::string_view name, std::type_identity_t<Node> prototype = {}) {
        return add_type<NodeKind::Condition>(name, std::move(prototype));
    }

    /// Returns nothing. It runs at an interval while the node it stands on is ticked.
    template <int&... Deduced, class Callback, class... Params>
    auto service(std::string_view name, Callback callback, const Params&... params) {
        return add_lambda<NodeKind::Service, LambdaBuilder>(name, std::move(callback), params...);
    }
    template <class Node>
    auto service(std::string_view name, std::type_identity_t<Node> prototype = {}) {
        return add_type<NodeKind::Service>(name, std::move(prototype));
    }

    template <class Node>
    auto decorator(std::string_view name, std::type_identity_t<Node> prototype = {}) {
        return add_type<NodeKind::Decorator>(name, std::move(prototype));
    }

    template <class Node>
    auto composite(std::string_view name, std::type_identity_t<Node> prototype = {}) {
        return add_type<NodeKind::Composite>(name, std::move(prototype));
    }

private:
    friend struct detail::Access;
    explicit Registry(const detail::Catalog& types) : RegistryBase(types) {}

    template <NodeKind Kind, class Node>
    detail::TypeEntry add_node(std::string_view name, Node prototype) {
        return add_struct(name, detail::Lifecycle<Entity, Kind, Node>::define(std::move(prototype)));
    }

    template <NodeKind Kind, class Node>
    auto add_type(std::string_view name, Node prototype) {
        return detail::Access::make<TypeBuilder<Node, detail::Lifecycle<Entity, Kind, Node>>>(
            add_node<Kind>(name, std::move(prototype)));
    }

    template <NodeKind Kind, template <class> class Builder, class Callback, class... Params>
    auto add_lambda(std::string_view name, Callback callback, const Params&... params) {
        if constexpr (detail::IsMutable<Callback>) {
            static_assert(!detail::IsMutable<Callback>,
                          "all agents share a lambda, so it cannot be mutable: write a struct with a State");
        } else if constexpr (requires { &Callback::tick; }) {
            static_assert(
                !requires { &Callback::tick; }, "name a struct's type, as in action<Node>(name, prototype)");
        } else {
            return add_checked_lambda<Kind, Builder>(name, std::move(callback), params...);
        }
    }

    template <NodeKind Kind, template <class> class Builder, class Callback, class... Params>
    auto add_checked_lambda(std::string_view name, Callback callback, const Params&... params) {
        detail::refuse_wrong_arguments<Callback, Entity, detail::Passed<typename Params::Member>...>();
        static_assert(!detail::Slips<detail::Slip::LosesAWrite, Callback, Entity,
                                     detail::Passed<typename Params::Member>...>,
                      "take an output as a reference, such as `double&`: a write to a copy would be lost");
        using Node = detail::LambdaNode<Entity, Callback, std::index_sequence_for<Params...>,
                                        typename Params::Member...>;
        const detail::TypeEntry entry = add_node<Kind>(name, Node{*core_, std::move(callback)});
        static_cast<Node*>(entry.definition().user)->declare(entry, params...);
        return detail::Access::make<Builder<Node>>(entry);
    }
};

}  // namespace graft
