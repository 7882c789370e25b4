#include "world/library/file_poller.hpp"

#include <algorithm>

namespace graft::detail {

namespace {

using std::chrono::milliseconds;

/// How long a changed file must stay the same.
constexpr milliseconds settling_time{50};
constexpr milliseconds shortest_interval{1};
constexpr milliseconds longest_interval = std::chrono::hours{24};

}  // namespace

FilePoller::FilePoller(ChangeDetector& detector, milliseconds interval)
    : thread_([this, &detector, interval] {
          run(detector, std::clamp(interval, shortest_interval, longest_interval));
      }) {}

FilePoller::~FilePoller() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    stop_signal_.notify_one();
    thread_.join();
}

void FilePoller::run(ChangeDetector& detector, milliseconds interval) {
    milliseconds rest = interval;
    std::unique_lock lock{mutex_};
    while (!stop_signal_.wait_for(lock, rest, [this] { return stopping_; })) {
        lock.unlock();
        rest = detector.look() ? settling_time : interval;
        lock.lock();
    }
}

}  // namespace graft::detail
