#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/containers.hpp"
#include "base/string.hpp"
#include "types/node_type.hpp"
#include "types/value.hpp"

namespace graft::detail {

/// The types behind a Registry. Services have names of their own, since they stand in another place. Its
/// copies, which worlds have, share the types themselves.
class Catalog {
public:
    using Types = Map<String, std::shared_ptr<NodeType>>;

    /// Returns the type's place in the catalog, which stays valid while that lives.
    std::shared_ptr<NodeType>& add(NodeDefinition definition);
    void add_value_type(std::string name, TypeId id, const ObjectOps& ops, ValueSketch sketch,
                        const std::optional<ListType>& list);
    const ValueType& add_opaque_type(std::string name, ValueSketch sketch);
    /// The object lasts as long as any copy of the catalog. Returns its address.
    const void* keep(std::shared_ptr<const void> object);
    /// Points a param of the type `owner` at a copy of its default.
    void keep_default(ParamDefinition& param, std::string_view owner);
    /// Makes built-ins of all the types so far.
    void mark_builtin();

    [[nodiscard]] const Types& nodes() const { return nodes_; }
    [[nodiscard]] const Types& services() const { return services_; }
    [[nodiscard]] const NodeType* find_node(std::string_view name) const;
    [[nodiscard]] const NodeType* find_service(std::string_view name) const;

    /// The type of a machine's states. Tree files cannot name it.
    [[nodiscard]] const NodeType& state_type() const { return *state_type_; }
    /// The type of a SubTree that runs the tree in a key. Tree files cannot name it either.
    [[nodiscard]] const NodeType& keyed_subtree_type() const { return *keyed_subtree_type_; }
    void set_keyed_subtree_type(NodeDefinition definition);
    /// Makes the node type of that name the machine or the state of the language.
    void give_structure(const std::string& name, Structure structure, decltype(NodeType::link) link);
    /// Takes the type of that name out of those that files can name, to be the type of states.
    void make_state_type(const std::string& name);

    /// Whether a game may register a value type of this name.
    [[nodiscard]] bool is_free_type_name(std::string_view name) const;
    /// The built-in ones come first. Lists are left out. A game's type hides `tree`, and any list, of its
    /// name.
    [[nodiscard]] std::vector<const ValueType*> value_types() const;
    [[nodiscard]] const ValueType* find_value_type(std::string_view name) const;
    [[nodiscard]] const ValueType* find_value_type(TypeId id) const;

    template <std::same_as<TypeName> Name>
    [[nodiscard]] const ValueType* find_value_type(const Name& type) const {
        return type.name_.empty() ? find_value_type(type.id_) : find_value_type(type.name_);
    }

    [[nodiscard]] static bool is_named(const ValueType& type, const TypeName& name) {
        return name.name_.empty() ? type.id == name.id_ : type.name == name.name_;
    }

    /// Null if it is not registered. For a form of any type, it is `string`.
    [[nodiscard]] const ValueType* type_of(const ParamDefinition& param) const;

    /// What the programmer got wrong, each as a sentence.
    [[nodiscard]] std::vector<std::string> mistakes() const;
    void add_mistake(std::string sentence) { mistakes_.push_back(std::move(sentence)); }

    /// Whether a type that is not registered is taken for one of the game's leaves or services.
    bool assumes_unknown_types = false;
    /// What to tell a designer of a type that is not registered, and like none that is.
    std::string_view advice_for_unknown_types = "the game registers no such type";

private:
    const ValueType& add_with_list(ValueType described, const std::optional<ListType>& list);

    Types nodes_;
    Types services_;
    std::shared_ptr<NodeType> state_type_;
    std::shared_ptr<NodeType> keyed_subtree_type_;
    /// The lambdas, defaults and ops that types point to.
    Vector<std::shared_ptr<const void>> kept_;
    Vector<std::shared_ptr<const ValueType>> custom_types_;
    Map<std::string_view, const ValueType*> custom_types_by_name_;
    HashMap<const CppType*, const ValueType*> custom_types_by_cpp_type_;
    std::vector<std::string> mistakes_;
};

[[nodiscard]] std::vector<std::string_view> names_of(const Catalog::Types& types);
/// The types whose children take a `weight`, as in `"A" or "B"`.
[[nodiscard]] std::string weighted_types(const Catalog& catalog);

}  // namespace graft::detail
