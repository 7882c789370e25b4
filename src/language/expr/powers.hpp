// The standard library's exp and pow differ between platforms in their last bits. These use only the
// operations that IEEE 754 fixes, and work to about 90 bits, so a result that is a double is exact.
#pragma once

namespace graft::detail {

[[nodiscard]] double portable_exp(double x);

/// Its special cases, such as a negative base, are those of std::pow.
[[nodiscard]] double portable_pow(double base, double exponent);

}  // namespace graft::detail
