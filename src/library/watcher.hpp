#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "library/change_detector.hpp"

namespace graft::detail {

/// The thread that makes a ChangeDetector look.
class Watcher {
public:
    Watcher(ChangeDetector& detector, std::chrono::milliseconds interval);
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    /// Waits only for a look that is under way.
    ~Watcher();

private:
    void run(ChangeDetector& detector, std::chrono::milliseconds interval);

    std::mutex mutex_;
    std::condition_variable stop_signal_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace graft::detail
