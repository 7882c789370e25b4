#include "world/core/log.hpp"

#include <string>
#include <utility>

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "base/text.hpp"

namespace graft::detail {

namespace {

spdlog::level::level_enum spdlog_level(LogLevel level) {
    if (level == LogLevel::Info) {
        return spdlog::level::info;
    }
    return level == LogLevel::Warning ? spdlog::level::warn : spdlog::level::err;
}

}  // namespace

Log::Log(const WorldOptions& options) : callback_(options.on_log), logger_(options.logger) {
    if (!callback_ && !logger_) {
        // This logger stays out of spdlog's registry, which is shared by the whole process.
        logger_ =
            std::make_shared<spdlog::logger>("graft", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        logger_->set_pattern("[%n] [%l] %v");
    }
}

void Log::write(LogLevel level, std::string_view text) noexcept {
    if (std::exchange(is_writing_, true)) {
        return;  // The game's own log callback made a call that logs.
    }
    try {
        const std::string line = printable(text);
        if (logger_) {
            logger_->log(spdlog_level(level), spdlog::string_view_t{line.data(), line.size()});
        }
        if (callback_) {
            callback_(level, line);
        }
    } catch (...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it.
    }
    is_writing_ = false;
}

}  // namespace graft::detail
