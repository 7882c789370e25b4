#pragma once

namespace bench {

/// Prints how the costs other than a tick's grow with the size of a game, each as a ratio of two times.
void print_growth();

}  // namespace bench
