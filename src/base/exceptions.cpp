#include "base/exceptions.hpp"

#include <new>

namespace graft::detail {

namespace {

/// Returns `describe(const Wanted&)` if the exception being handled is one.
template <class Wanted, class Description, class Describe>
Description handled_as(Description otherwise, [[maybe_unused]] const Describe& describe) {
#if GRAFT_HAS_EXCEPTIONS
    try {
        throw;
    } catch (const Wanted& exception) {
        return describe(exception);
    } catch (...) {
        return otherwise;
    }
#else
    return otherwise;
#endif
}

}  // namespace

bool catches_exceptions() noexcept {
    return GRAFT_HAS_EXCEPTIONS != 0;
}

bool is_handling_bad_alloc() noexcept {
    return handled_as<std::bad_alloc>(false, [](const std::bad_alloc& /*error*/) { return true; });
}

std::string current_exception_text() {
    return handled_as<std::exception, std::string>("something that is not a std::exception",
                                                   [](const std::exception& error) { return error.what(); });
}

}  // namespace graft::detail
