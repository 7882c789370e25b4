// Inside the C API, a call is refused by a throw. guarded() turns that into a code and a text.
#pragma once

#include <exception>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include <graft/graft.h>
#include <graft/result.hpp>

#if !defined(__cpp_exceptions) && !defined(_CPPUNWIND)
#error "The C API needs exceptions, in the core too. None leaves the library."
#endif

namespace graft::c {

class Refusal : public std::runtime_error {
public:
    Refusal(graft_error code, const std::string& reason) : runtime_error(reason), code_(code) {}
    [[nodiscard]] graft_error code() const { return code_; }

private:
    graft_error code_;
};

/// Keeps the text for graft_last_error(), and returns the code.
graft_error fail(graft_error code, std::string_view reason) noexcept;

[[nodiscard]] constexpr graft_error code_of(Error error) {
    static_assert(static_cast<int>(Error::Threw) == GRAFT_FAULT);
    static_assert(static_cast<int>(Error::Unsupported) == GRAFT_UNSUPPORTED);
    return static_cast<graft_error>(error);
}

/// `subject` names the key or the event.
graft_error refused(Result result, std::string_view subject);

inline graft_error code_of(Result result, std::string_view subject = {}) {
    return result ? GRAFT_OK : refused(result, subject);
}

/// `work` returns nothing, a Result or a graft_error.
template <class Work>
graft_error guarded(const Work& work) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            return GRAFT_OK;
        } else if constexpr (std::is_same_v<decltype(work()), Result>) {
            return code_of(work());
        } else {
            return work();
        }
    } catch (const Refusal& refusal) {
        return fail(refusal.code(), refusal.what());
    } catch (const std::bad_alloc&) {
        return fail(GRAFT_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& exception) {
        return fail(GRAFT_FAULT, exception.what());
    }
}

}  // namespace graft::c
