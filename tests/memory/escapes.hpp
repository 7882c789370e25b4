#pragma once

/// Whether a world that does a bit of everything holds nothing on the global heap.
[[nodiscard]] bool keeps_all_in_the_allocator();
