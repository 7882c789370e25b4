#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include <graft/world_options.hpp>

namespace graft::detail {

/// A world's log. Only the game's thread uses it.
class Log {
public:
    explicit Log(const WorldOptions& options);

    /// One line, whatever the text holds.
    void write(LogLevel level, std::string_view text) noexcept;

    /// Writes `describe()` the 1st, 10th, 100th... time that the fault named by `key` happens.
    template <class Describe>
    void write_fault(LogLevel level, std::uint64_t key, const Describe& describe) noexcept {
        if (const std::uint64_t count = count_fault(key); count > 0) {
            write(level,
                  count == 1 ? describe() : describe() + " (" + std::to_string(count) + " times so far)");
        }
    }

    /// After an edit, a fault that is still there is news again.
    void forget_faults() { fault_counts_.clear(); }

private:
    /// 0 unless this time is worth a line.
    std::uint64_t count_fault(std::uint64_t key);

    std::function<void(LogLevel, std::string_view)> callback_;
    std::shared_ptr<spdlog::logger> logger_;
    std::unordered_map<std::uint64_t, std::uint64_t> fault_counts_;
    bool is_writing_ = false;
};

}  // namespace graft::detail
