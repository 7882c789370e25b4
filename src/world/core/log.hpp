#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <graft/world_options.hpp>

namespace graft::detail {

/// A world's log. Only the game's thread uses it.
class Log {
public:
    explicit Log(const WorldOptions& options);

    /// Writes one line, whatever the text holds.
    void write(LogLevel level, std::string_view text) noexcept;

private:
    std::function<void(LogLevel, std::string_view)> callback_;
    std::shared_ptr<spdlog::logger> logger_;
    bool is_writing_ = false;
};

}  // namespace graft::detail
