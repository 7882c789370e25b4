// Hints for the few functions of a tick whose inlining the compilers misjudge.
#pragma once

#if defined(__GNUC__)
#define GRAFT_ALWAYS_INLINE [[gnu::always_inline]] inline
#define GRAFT_NEVER_INLINE [[gnu::noinline]]
#else
#define GRAFT_ALWAYS_INLINE inline
#define GRAFT_NEVER_INLINE
#endif
