// How the builders add to a definition that has just been registered.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

#include <graft/node_definition.hpp>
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

template <class T>
void delete_as(void* object) {
    delete static_cast<T*>(object);
}

/// The object lasts as long as any copy of the catalog. Returns its address.
const void* keep(Catalog& catalog, const Owned& object);

template <class T>
[[nodiscard]] const T* keep_copy(Catalog& catalog, T object) {
    return static_cast<const T*>(
        keep(catalog, {static_cast<void*>(new T(std::move(object))), &delete_as<T>}));
}

template <class Member>
void connect_member(void* member, const ParamSource& source) {
    Access::connect(*static_cast<Member*>(member), source);
}

/// A node type that has just been registered.
class TypeEntry {
public:
    TypeEntry(Catalog& catalog, std::shared_ptr<NodeType>& type) noexcept
        : catalog_(&catalog), type_(&type) {}

    [[nodiscard]] Catalog& catalog() const noexcept { return *catalog_; }
    /// It is the catalog's own from then on, so a world that has the type sees no change.
    [[nodiscard]] NodeDefinition& definition() const;
    void describe(std::string_view description) const;
    void set_traits(const NodeTraits& traits) const;

    template <class T>
    void declare(Param<T>& member, std::string_view name, const ParamOptions<T>& options) const {
        ParamDefinition& param = add(&member, name, options.description);
        param.type = TypeName::of<Written<T>>();
        param.inlined.connect = &connect_member<Param<T>>;
        param.inlined.is_single_precision = std::is_same_v<T, float>;
        param.form = options.literal_only || IsName<T> ? ParamForm::Literal : ParamForm::Value;
        param.optional = options.optional;
        param.needs = options.needs;
        param.min = options.min;
        param.max = options.max;
        if constexpr (WholeNumber<T> && sizeof(T) < sizeof(std::int64_t)) {
            param.min = options.min.value_or(lowest<T>);
            param.max = options.max.value_or(highest<T>);
        } else if constexpr (WholeNumber<T> && std::is_unsigned_v<T>) {
            param.min = options.min.value_or(0);
        }
        if (options.default_value) {
            using Kept = Stored<Written<T>>;
            param.default_value = keep_copy<Kept>(catalog(), convert<Kept>(*options.default_value));
        }
        Access::declare(member);
        complete(param);
    }

    template <class T>
    void declare(Output<T>& member, std::string_view name, const OutputOptions& options) const {
        ParamDefinition& param = add(&member, name, options.description);
        param.type = TypeName::of<T>();
        param.inlined.connect = &connect_member<Output<T>>;
        param.form = ParamForm::Output;
        param.optional = options.optional;
        Access::declare(member);
    }

    void declare(const DynamicParam& member, const ParamDefinition& param) const;

private:
    /// `member` is within the prototype.
    [[nodiscard]] ParamDefinition& add(const void* member, std::string_view name,
                                       std::string_view description) const;
    void complete(ParamDefinition& param) const;

    Catalog* catalog_;
    std::shared_ptr<NodeType>* type_;
};

}  // namespace graft::detail
