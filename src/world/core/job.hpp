#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <functional>
#include <variant>
#include <vector>

#include "world/agents/ticker.hpp"

namespace graft::detail {

struct Mail {
    AgentId agent;
    Event event;
};

/// A write that waits for the end of a parallel tick. A small plain value needs no allocation.
class GlobalWrite {
public:
    GlobalWrite(const KeyRef& key, const void* value) : key_(key) {
        if (key.type->ops->trivial && key.type->ops->size <= small_.size()) {
            std::memcpy(small_.data(), value, key.type->ops->size);
        } else {
            large_ = Value{*key.type, value};
        }
    }

    [[nodiscard]] const KeyRef& key() const { return key_; }
    [[nodiscard]] const void* value() const { return large_ ? large_.data() : small_.data(); }

private:
    alignas(16) std::array<std::byte, 32> small_{};
    KeyRef key_;
    Value large_;
};

/// One run of pages in a parallel tick. What its agents do to anything but themselves is held back, and
/// applied job by job afterwards: that is agent order, however the jobs were shared out.
struct alignas(64) Job {
    Job(Host& world, Population& population, const Subscriptions& watches)
        : ticker(world, population, watches) {}

    Ticker ticker;
    std::vector<std::variant<Mail, GlobalWrite, std::function<void()>>> effects;
    /// Runs after the effects of all jobs.
    std::vector<std::function<void()>> deferred;
    std::atomic<bool> is_claimed = false;
};

}  // namespace graft::detail
