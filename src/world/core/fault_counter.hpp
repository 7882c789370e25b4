#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "base/containers.hpp"

namespace graft::detail {

/// Keeps a fault that repeats from flooding the log: only its 1st, 10th, 100th... time is worth a line.
class FaultCounter {
public:
    /// Counts the fault named by `key`. Returns how often it has happened, or 0 if this time gets no line.
    [[nodiscard]] std::uint64_t count(std::uint64_t key) {
        const bool has_room = counts_.size() < most_keys || counts_.contains(key);
        const std::uint64_t times = ++counts_[has_room ? key : 0];
        std::uint64_t rest = times;
        while (rest % 10 == 0) {
            rest /= 10;
        }
        return rest == 1 ? times : 0;
    }

    void clear() { counts_.clear(); }

private:
    /// Faults beyond this many different ones share one count.
    static constexpr std::size_t most_keys = 1024;

    HashMap<std::uint64_t, std::uint64_t> counts_;
};

}  // namespace graft::detail
