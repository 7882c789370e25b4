#pragma once

#include <string>

#include <nlohmann/json.hpp>

#include <graft/compile.hpp>

#include "language/source/document.hpp"

namespace graft::cli {

/// The scripts that stand in for a game's types while a tree is tried.
class Cast {
public:
    /// Adds the types that the tree uses. None ever leaves, since an agent may still be running it.
    void add_types_of(const Outline& tree, const Compiler& compiler);

    /// A scenario without `steps`, in which each type has its first script.
    [[nodiscard]] detail::Json opening(const std::string& tree) const;
    /// Steps that name further scripts, for the debugger's switches to offer.
    [[nodiscard]] detail::Json alternatives() const;

private:
    void add(const std::string& type, const std::string& kind, bool is_instant);

    /// By a scenario's field, such as "actions", then by type.
    detail::Json scripts_ = detail::Json::object();
    std::size_t most_children_ = 1;
};

}  // namespace graft::cli
