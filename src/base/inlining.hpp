// Hints for the few hot functions whose inlining the compilers misjudge. In a unit of many sources, GCC has
// spent its budget for inlining before it gets to them all.
#pragma once

// A build that is optimised for size leaves the choice to the compiler.
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define GRAFT_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define GRAFT_ALWAYS_INLINE inline
#endif

#if defined(__GNUC__)
#define GRAFT_NEVER_INLINE [[gnu::noinline]]
#define GRAFT_COLD [[gnu::cold]]
#else
#define GRAFT_NEVER_INLINE
#define GRAFT_COLD
#endif
