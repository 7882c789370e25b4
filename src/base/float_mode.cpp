#include "base/float_mode.hpp"

#include <cfenv>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86)
#define GRAFT_HAS_MXCSR
#include <xmmintrin.h>
#elif defined(_M_ARM64)
#include <intrin.h>
#endif

namespace graft::detail {

// <cfenv> cannot say whether subnormal numbers are flushed, so the processor's register is used directly.
namespace float_register {
namespace {

#ifdef FE_TONEAREST
constexpr int to_nearest = FE_TONEAREST;

int library_rounding() {
    return std::fegetround();
}
void set_library_rounding(int rounding) {
    std::fesetround(rounding);
}
#else
// The C library knows no other rounding.
constexpr int to_nearest = 0;

int library_rounding() {
    return to_nearest;
}
void set_library_rounding(int /*rounding*/) {}
#endif

#if defined(GRAFT_HAS_MXCSR)

/// The low six bits of MXCSR only record exceptions. By default, all of those are masked.
constexpr std::uint64_t mode_bits = 0xFFC0;
constexpr std::uint64_t rounding_bits = 0x6000;
constexpr std::uint64_t default_mode = 0x1F80;

std::uint64_t read() {
    return _mm_getcsr();
}
void write(std::uint64_t bits) {
    _mm_setcsr(static_cast<unsigned>(bits));
}

#elif defined(__aarch64__) || defined(_M_ARM64)

/// Every bit of FPCR is part of the mode.
constexpr std::uint64_t mode_bits = ~std::uint64_t{0};
constexpr std::uint64_t rounding_bits = 0xC00000;
constexpr std::uint64_t default_mode = 0;

#if defined(__GNUC__) || defined(__clang__)
std::uint64_t read() {
    std::uint64_t bits = 0;
    __asm__ __volatile__("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
void write(std::uint64_t bits) {
    __asm__ __volatile__("msr fpcr, %0" : : "r"(bits) : "memory");
}
#else
/// This is ARM64_FPCR, which only <windows.h> defines.
constexpr int fpcr = 0x5A20;

std::uint64_t read() {
    return static_cast<std::uint64_t>(_ReadStatusReg(fpcr));
}
void write(std::uint64_t bits) {
    _WriteStatusReg(fpcr, static_cast<__int64>(bits));
}
#endif

#else

// On other processors, only the rounding is controlled.
constexpr std::uint64_t mode_bits = 1;
constexpr std::uint64_t rounding_bits = 1;
constexpr std::uint64_t default_mode = 0;

std::uint64_t read() {
    return library_rounding() == to_nearest ? 0 : 1;
}
void write(std::uint64_t /*bits*/) {}

#endif

/// Keeps the thread in the default mode for as long as it lives.
class DefaultMode {
public:
    DefaultMode() {
        // The C library parses and prints numbers by a rounding of its own: on x86, that of the x87 unit.
        if ((before_ & rounding_bits) != 0) {
            rounding_ = library_rounding();
            set_library_rounding(to_nearest);
        }
        if (differs()) {
            write((before_ & ~mode_bits) | default_mode);
        }
    }
    DefaultMode(const DefaultMode&) = delete;
    DefaultMode& operator=(const DefaultMode&) = delete;
    ~DefaultMode() {
        if (rounding_ != to_nearest) {
            set_library_rounding(rounding_);
        }
        if (differs()) {
            write(before_);
        }
    }

private:
    [[nodiscard]] bool differs() const { return (before_ & mode_bits) != default_mode; }

    std::uint64_t before_ = read();
    int rounding_ = to_nearest;
};

}  // namespace
}  // namespace float_register

bool is_float_mode_default() noexcept {
    return (float_register::read() & float_register::mode_bits) == float_register::default_mode;
}

void call_in_default_float_mode(void (*function)(const void*), const void* argument) {
    // If the compiler could see into the call, it might move the arithmetic across the change of mode.
    void (*const volatile opaque)(const void*) = function;
    const float_register::DefaultMode mode;
    opaque(argument);
}

}  // namespace graft::detail
