#include "world/core/log.hpp"

#include <cstdio>
#include <string>
#include <tuple>
#include <utility>

#include "base/exceptions.hpp"
#include "base/features.hpp"
#include "base/text.hpp"

// spdlog cannot be compiled without threads.
#if GRAFT_THREADS
#if !GRAFT_HAS_EXCEPTIONS && !defined(SPDLOG_NO_EXCEPTIONS)
#define SPDLOG_NO_EXCEPTIONS
#endif
#include <spdlog/logger.h>
#endif

namespace graft::detail {

namespace {

template <class T>
T by_level(LogLevel level, T info, T warning, T error) {
    if (level == LogLevel::Info) {
        return info;
    }
    return level == LogLevel::Warning ? warning : error;
}

}  // namespace

Log::Log(const WorldOptions& options)
    : callback_(options.on_log), logger_(has_threads ? options.logger : nullptr) {}

void Log::write(LogLevel level, std::string_view text) noexcept {
    if (std::exchange(is_writing_, true)) {
        return;  // The game's own log callback made a call that logs.
    }
    GRAFT_TRY {
        const std::string line = printable(text);
#if GRAFT_THREADS
        if (logger_) {
            logger_->log(by_level(level, spdlog::level::info, spdlog::level::warn, spdlog::level::err),
                         spdlog::string_view_t{line.data(), line.size()});
        }
#endif
        if (callback_) {
            callback_(level, line);
        } else if (!logger_) {
            const char* const name = by_level<const char*>(level, "info", "warning", "error");
            std::ignore = std::fprintf(stderr, "[graft] [%s] %s\n", name, line.c_str());
        }
    }
    GRAFT_CATCH(...) {  // NOLINT(bugprone-empty-catch): there is nowhere left to report it.
    }
    is_writing_ = false;
}

}  // namespace graft::detail
