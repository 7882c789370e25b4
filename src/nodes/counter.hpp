#pragma once

#include <cstdint>
#include <limits>

#include <graft/archive.hpp>
#include <graft/param.hpp>

namespace graft::detail {

/// The base of nodes that count towards a limit, which they read when they start.
struct Counting {
    /// No limit if the file gives none.
    Param<std::uint64_t> limit;

    struct State {
        std::uint64_t count = 0;
        std::uint64_t limit = 0;

        void serialize(Archive& archive) {
            archive.field("count", count);
            archive.field("limit", limit);
        }
    };

    void start(Context& context, State& state) const { state.limit = or_unlimited(limit.get(context)); }

    void reloaded(State& state, const ChildMap& /*children*/) const {
        if (!limit.is_bound()) {
            state.limit = or_unlimited(limit.literal());
        }
    }

private:
    [[nodiscard]] std::uint64_t or_unlimited(std::uint64_t value) const {
        return limit.is_given() ? value : std::numeric_limits<std::uint64_t>::max();
    }
};

}  // namespace graft::detail
