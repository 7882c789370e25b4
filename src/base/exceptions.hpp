#pragma once

#include <exception>
#include <string>

namespace graft::detail {

/// What the exception being handled says. Call it only inside a `catch`.
[[nodiscard]] inline std::string current_exception_text() {
    try {
        throw;
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (...) {
        return "something that is not a std::exception";
    }
}

}  // namespace graft::detail
