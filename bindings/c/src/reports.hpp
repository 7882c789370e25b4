// The results of the C++ API as C structs. The arena holds them, and all that they point to.
#pragma once

#include <graft/graft.h>
#include <graft/world.hpp>

#include "arena.hpp"

namespace graft::c {

[[nodiscard]] graft_node describe(const NodeInfo& node, Arena& arena);
[[nodiscard]] const graft_report& describe(const LoadResult& result, Arena& arena);
[[nodiscard]] const graft_report& describe(const ReloadReport& report, Arena& arena);
[[nodiscard]] const graft_report& describe(const LoadSaveResult& result, Arena& arena);

/// Does nothing if `place` is null.
template <class Source>
void give_report(const Source& source, Loans& loans, const graft_report** place) {
    if (place != nullptr) {
        Arena arena;
        *place = &describe(source, arena);
        loans.lend(Loan::Report, std::move(arena));
    }
}

}  // namespace graft::c
