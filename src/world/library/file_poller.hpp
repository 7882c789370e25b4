#pragma once

#include <chrono>
#include <memory>

#include "world/library/change_detector.hpp"

namespace graft::detail {

/// Starts a thread that makes the detector look, for as long as the result lives. Ending it waits only for a
/// look that is under way.
[[nodiscard]] std::shared_ptr<void> start_polling(ChangeDetector& detector,
                                                  std::chrono::milliseconds interval);

}  // namespace graft::detail
