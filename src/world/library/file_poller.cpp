#include "world/library/file_poller.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace graft::detail {

namespace {

using std::chrono::milliseconds;

/// How long a changed file must stay the same.
constexpr milliseconds settling_time{50};
constexpr milliseconds shortest_interval{1};
constexpr milliseconds longest_interval = std::chrono::hours{24};

class FilePoller {
public:
    FilePoller(ChangeDetector& detector, milliseconds interval)
        : thread_([this, &detector, interval, account = Account::of_current_world()] {
              const AccountScope in_world{account};
              run(detector, std::clamp(interval, shortest_interval, longest_interval));
          }) {}
    FilePoller(const FilePoller&) = delete;
    FilePoller& operator=(const FilePoller&) = delete;

    ~FilePoller() {
        {
            const std::scoped_lock lock{mutex_};
            stopping_ = true;
        }
        stop_signal_.notify_one();
        thread_.join();
    }

private:
    void run(ChangeDetector& detector, milliseconds interval) {
        milliseconds rest = interval;
        std::unique_lock lock{mutex_};
        while (!stop_signal_.wait_for(lock, rest, [this] { return stopping_; })) {
            lock.unlock();
            rest = detector.look() ? settling_time : interval;
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable stop_signal_;
    bool stopping_ = false;
    std::thread thread_;
};

}  // namespace

std::shared_ptr<void> start_polling(ChangeDetector& detector, milliseconds interval) {
    return make_accounted<FilePoller>(detector, interval);
}

}  // namespace graft::detail
