#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "types/node_type.hpp"
#include "types/value.hpp"

namespace graft::detail {

/// The types behind a Registry. Services have names of their own, since they stand in another place.
class Catalog {
public:
    using Types = std::map<std::string, NodeType, std::less<>>;

    /// The reference stays valid while the catalog lives.
    NodeType& add(NodeType type);
    void add_value_type(std::string name, TypeId id, const ObjectOps& ops, ValueSketch sketch);
    const ValueType& add_opaque_type(std::string name, ValueSketch sketch);

    [[nodiscard]] const Types& nodes() const { return nodes_; }
    [[nodiscard]] const Types& services() const { return services_; }
    [[nodiscard]] const NodeType* find_node(std::string_view name) const;
    [[nodiscard]] const NodeType* find_service(std::string_view name) const;

    /// The type of a machine's states. Tree files cannot name it.
    [[nodiscard]] const NodeType& state_type() const { return state_type_; }
    void set_state_type(NodeType type) { state_type_ = std::move(type); }

    /// The built-in ones first.
    [[nodiscard]] std::vector<const ValueType*> value_types() const;
    [[nodiscard]] const ValueType* find_value_type(std::string_view name) const;
    [[nodiscard]] const ValueType* find_value_type(TypeId id) const;

    /// What the programmer got wrong, each as a sentence.
    [[nodiscard]] std::vector<std::string> mistakes() const;
    /// Those in one type's params.
    [[nodiscard]] std::vector<std::string> mistakes_in(const NodeType& type) const;

    /// Whether a type that is not registered is taken for one of the game's leaves or services.
    bool assumes_unknown_types = false;
    /// What to tell a designer of a type that is not registered, and like none that is.
    std::string_view advice_for_unknown_types = "the game registers no such type";

private:
    friend const void* keep(Catalog& catalog, const Owned& callback);
    void add_value_type(std::shared_ptr<const ValueType> type);

    Types nodes_;
    Types services_;
    NodeType state_type_;
    /// The lambdas that types and their nodes point to.
    std::vector<std::shared_ptr<const void>> callbacks_;
    std::vector<std::shared_ptr<const ValueType>> custom_types_;
    std::map<std::string_view, const ValueType*> custom_types_by_name_;
    std::unordered_map<const void*, const ValueType*> custom_types_by_tag_;
    std::vector<std::string> mistakes_;
};

[[nodiscard]] std::vector<std::string_view> names_of(const Catalog::Types& types);
/// The types whose children take a `weight`, as in `"A" or "B"`.
[[nodiscard]] std::string weighted_types(const Catalog& catalog);

}  // namespace graft::detail
