// What registering a node type tells the library, with the game's C++ types erased.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include <graft/detail/access.hpp>
#include <graft/detail/object_ops.hpp>
#include <graft/detail/op.hpp>
#include <graft/detail/type_id.hpp>
#include <graft/node_kind.hpp>
#include <graft/param.hpp>

namespace graft::detail {

class Catalog;
struct NodeType;

/// An object on the heap, for the library to take over. A smart pointer here would cost every file that
/// registers a type much time to compile.
struct Owned {
    void* object = nullptr;
    void (*destroy)(void* object) = nullptr;
};

template <class T, class Source>
[[nodiscard]] Owned make_owned(Source&& source) {
    return {new T(std::forward<Source>(source)), [](void* object) { delete static_cast<T*>(object); }};
}

/// The object lasts as long as any copy of the catalog. Returns its address.
const void* keep(Catalog& catalog, const Owned& callback);

/// What a node keeps for each agent.
struct StorageSpec {
    const ObjectOps* ops = nullptr;
    void (*reloaded)(const void* node, void* object, const ChildMap& children) = nullptr;
};

/// What follows from a node type's C++ type.
struct NodeCode {
    NodeKind kind = NodeKind::Action;
    /// Each node in a tree gets a copy of the prototype, with its params set.
    Owned (*clone)(const void* prototype) = nullptr;
    /// The function that ticks one such copy.
    TickFunction (*tick_of)(const void* node) = nullptr;
    HaltFunction halt = nullptr;
    StorageSpec state{};
    StorageSpec memory{};
    bool can_sleep = false;
    /// An action that always finishes in the tick that starts it.
    bool is_instant = false;
};

using ConnectFunction = void (*)(void* member, const ParamSource& source);

template <class Member>
void connect_member(void* member, const ParamSource& source) {
    Access::connect(*static_cast<Member*>(member), source);
}

struct ParamDeclaration {
    std::string_view name;
    std::string_view description;
    /// Within the prototype.
    const void* member = nullptr;
    ConnectFunction connect = nullptr;
    TypeId type{};
    bool required = true;
    bool is_output = false;
    bool literal_only = false;
    bool is_single_precision = false;
    /// Of the stored type.
    Owned default_value{};
    std::optional<double> min{};
    std::optional<double> max{};
};

/// A node type that has just been registered.
class TypeEntry {
public:
    TypeEntry(Catalog& catalog, NodeType& type) noexcept : catalog_(&catalog), type_(&type) {}

    [[nodiscard]] Catalog& catalog() const noexcept { return *catalog_; }
    [[nodiscard]] void* prototype() const noexcept;
    void describe(std::string_view description) const;
    void accept_any_params() const noexcept;

    template <class T>
    void declare(Param<T>& member, std::string_view name, const ParamOptions<T>& options) const {
        ParamDeclaration param{name, options.description, &member, &connect_member<Param<T>>, type_id<T>()};
        param.required = !options.default_value && !options.optional;
        param.literal_only = options.literal_only;
        param.is_single_precision = std::is_same_v<T, float>;
        if (options.default_value) {
            param.default_value = make_owned<Stored<T>>(convert<Stored<T>>(*options.default_value));
        }
        param.min = options.min;
        param.max = options.max;
        if constexpr (WholeNumber<T> && sizeof(T) < sizeof(std::int64_t)) {
            param.min = options.min.value_or(lowest<T>);
            param.max = options.max.value_or(highest<T>);
        } else if constexpr (WholeNumber<T> && std::is_unsigned_v<T>) {
            param.min = options.min.value_or(0);
        }
        Access::declare(member);
        add(param);
    }

    template <class T>
    void declare(Output<T>& member, std::string_view name, const OutputOptions& options) const {
        ParamDeclaration param{name, options.description, &member, &connect_member<Output<T>>, type_id<T>()};
        param.required = !options.optional;
        param.is_output = true;
        Access::declare(member);
        add(param);
    }

private:
    void add(const ParamDeclaration& param) const;

    Catalog* catalog_;
    NodeType* type_;
};

}  // namespace graft::detail
