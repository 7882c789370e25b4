// A thread's floating-point mode: its rounding, its treatment of subnormal numbers, and its traps. Games
// change it, often unawares by linking with -ffast-math, and Graft's results must not follow.
#pragma once

namespace graft::detail {

/// Reads a control register, which takes some nanoseconds: a tick asks once, and not for each expression.
[[nodiscard]] bool is_float_mode_default() noexcept;

void call_in_default_float_mode(void (*function)(const void*), const void* argument);

/// Runs `work()` in the mode that a program starts with, and then restores the thread's own.
template <class Work>
void in_default_float_mode(const Work& work) {
    call_in_default_float_mode([](const void* erased) { (*static_cast<const Work*>(erased))(); }, &work);
}

}  // namespace graft::detail
