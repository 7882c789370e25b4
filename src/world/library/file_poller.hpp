#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "world/library/change_detector.hpp"

namespace graft::detail {

/// The thread that makes a ChangeDetector look.
class FilePoller {
public:
    FilePoller(ChangeDetector& detector, std::chrono::milliseconds interval);
    FilePoller(const FilePoller&) = delete;
    FilePoller& operator=(const FilePoller&) = delete;
    /// Waits only for a look that is under way.
    ~FilePoller();

private:
    void run(ChangeDetector& detector, std::chrono::milliseconds interval);

    std::mutex mutex_;
    std::condition_variable stop_signal_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace graft::detail
