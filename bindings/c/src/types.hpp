#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include <graft/registry.hpp>

#include "layout.hpp"

namespace graft::c {

/// What a graft_registry names. Each world has a copy.
struct Types {
    /// Those of the value types, which must outlive the registry.
    std::map<std::string, std::shared_ptr<const Layout>, std::less<>> layouts;
    Registry<> registry;
    /// Those of the game's own nodes and services.
    std::set<std::string> node_names;
    std::set<std::string> service_names;
};

/// A copy of what the handle names.
[[nodiscard]] Types types_of(graft_registry* handle);

}  // namespace graft::c
