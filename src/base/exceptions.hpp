// Graft throws nothing itself. Where it is built with exceptions, it catches those of the game's code.
#pragma once

#include <exception>
#include <string>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define GRAFT_HAS_EXCEPTIONS 1
#define GRAFT_TRY try
#define GRAFT_CATCH(what) catch (what)
#else
#define GRAFT_HAS_EXCEPTIONS 0
#define GRAFT_TRY if constexpr (true)
#define GRAFT_CATCH(what) else
#endif

namespace graft::detail {

/// Whether the library was built with exceptions, whatever its caller was built with.
[[nodiscard]] bool catches_exceptions() noexcept;

// These two tell of the exception being handled, so call them only inside a GRAFT_CATCH.
[[nodiscard]] bool is_handling_bad_alloc() noexcept;
[[nodiscard]] std::string current_exception_text();

}  // namespace graft::detail
