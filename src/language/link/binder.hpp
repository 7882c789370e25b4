#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "language/link/linked_tree.hpp"
#include "language/reader/source_tree.hpp"
#include "types/catalog.hpp"

namespace graft::detail {

/// Turns the names and expressions that one place in a file uses into slots and terms.
/// A null result means that the cause has been reported.
class Binder {
public:
    Binder(LinkedTree& tree, const SourceTree& file, ScopeIndex scope, const Catalog& catalog,
           Problems& problems)
        : tree_(tree), file_(file), scope_(scope), catalog_(catalog), problems_(problems) {}

    /// Gives a param the private key in which it keeps a value of that type.
    using AddKeptKey = std::function<const KeyRef&(const ParamDefinition& param, const ValueType& type)>;

    /// Makes Node::object, with its params set.
    [[nodiscard]] std::shared_ptr<void> instantiate(const NodeType& type,
                                                    const std::vector<Argument>& arguments,
                                                    const AddKeptKey& add_kept_key);

    /// `wanted` may be null, for any type.
    [[nodiscard]] const Term* term(const Argument& argument, const ValueType* wanted);
    /// A key that will be written or aliased, and so must have exactly that type, if one is given.
    [[nodiscard]] const KeySlot* exact_key(const Argument& argument, const ValueType* wanted);

    // These say whether any expression that it has compiled uses random(), and now().
    [[nodiscard]] bool has_bound_random() const { return has_bound_random_; }
    [[nodiscard]] bool has_bound_clock() const { return has_bound_clock_; }

private:
    void connect(const ParamDefinition& spec, void* member, const ParamSource& source,
                 const Argument* argument, const AddKeptKey& add_kept_key);
    /// For a param that its type takes without declaring it.
    [[nodiscard]] DynamicParam undeclared_param(const Argument& argument);
    /// `written` is the key of any type that the node writes, on whose type its other params depend.
    [[nodiscard]] ParamSource bind(const Argument& argument, const KeyRef* written);
    [[nodiscard]] const KeySlot* find_key(std::string_view name, const Location& location);
    [[nodiscard]] const Term* expression(JsonRef text);
    [[nodiscard]] const Term* literal(const Argument& argument, const ValueType* wanted);

    LinkedTree& tree_;
    const SourceTree& file_;
    ScopeIndex scope_;
    const Catalog& catalog_;
    Problems& problems_;
    bool has_bound_random_ = false;
    bool has_bound_clock_ = false;
};

}  // namespace graft::detail
