#include "errors.hpp"

#include <algorithm>
#include <array>

#include <graft/version.hpp>

#include "base/text.hpp"

namespace graft::c {
namespace {

// It has no destructor, so the library can be unloaded while threads that used it live on.
thread_local std::array<char, 1024> last_error{};

}  // namespace

graft_error fail(graft_error code, std::string_view reason) noexcept {
    std::size_t size = std::min(reason.size(), last_error.size() - 1);
    while (size > 0 && size < reason.size() && !detail::starts_character(reason[size])) {
        --size;
    }
    *std::copy_n(reason.begin(), size, last_error.begin()) = '\0';
    return code;
}

graft_error refused(Result result, std::string_view subject) {
    const std::string prefix = subject.empty() ? "" : detail::in_quotes(subject) + ": ";
    return fail(code_of(result.error()), prefix + std::string{result.message()});
}

}  // namespace graft::c

const char* graft_last_error() {
    return graft::c::last_error.data();
}

const char* graft_version() {
    return graft::version.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it views a literal.
}
