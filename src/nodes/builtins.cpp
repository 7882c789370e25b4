#include "nodes/builtins.hpp"

#include "nodes/registration.hpp"

namespace graft::detail {

Catalog builtin_catalog() {
    auto registry = Access::make<BuiltinRegistry>(Catalog{});
    const auto add = [&](void (*add_file)(BuiltinRegistry&)) { add_file(registry); };
    GRAFT_FOR_EACH_BUILTIN_FILE(add);
    Catalog& catalog = Access::core(registry);
    catalog.mark_builtin();
    return std::move(catalog);
}

}  // namespace graft::detail
