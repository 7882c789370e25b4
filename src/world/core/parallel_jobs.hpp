#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

#include "base/containers.hpp"
#include "world/agents/ticker.hpp"
#include "world/core/pending_resets.hpp"

namespace graft::detail {

/// An event that waits in Job::outbox for the end of a parallel tick.
struct Mail {
    Recipient recipient;
    std::size_t letter;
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
struct alignas(64) Job : Accounted<Job> {
    using Effect = std::variant<Mail, GlobalWrite, std::function<void()>>;

    Job(Host& world, Population& population, const Subscriptions& subscriptions)
        : ticker(world, population, subscriptions) {}

    Ticker ticker;
    /// The job ticks the pages up to this one, from the end of the job before it.
    std::size_t end_page = 0;
    Vector<Effect> effects;
    Mailbox outbox;
    /// These run after the effects of all jobs.
    Vector<std::function<void()>> deferred;
    /// The job's agents have asked for these resets of themselves.
    PendingResets resets;
    std::uint64_t last_ticket = 0;
    std::atomic<bool> is_claimed = false;
};

/// Shares a tick out as jobs, and applies afterwards what they held back.
class ParallelJobs {
public:
    ParallelJobs(Host& world, Population& population, const Subscriptions& subscriptions)
        : world_(world), population_(population), subscriptions_(subscriptions) {}

    /// Begins a tick, and returns how many jobs it has.
    [[nodiscard]] std::size_t prepare(const Ticker& main_ticker);
    /// Any thread may call it. It ignores a job that has been run already, or does not exist.
    void run(std::size_t index, Time dt);
    /// Applies the jobs' effects, and hands over their traces and deferred calls.
    void finish(Ticker& main_ticker, Deque<std::function<void()>>& deferred);

    /// Returns null on a thread that is not running one of this world's jobs.
    [[nodiscard]] Job* current() const;
    /// Adds an effect to the current job, which must exist.
    template <class Effect>
    void hold(Effect effect) const {
        current()->effects.emplace_back(std::move(effect));
    }

    void hold_mail(Recipient recipient, Event event, std::span<const NamedValue> fields) const;

    template <class Visit>
    void for_each_ticker(const Visit& visit) {
        for (const auto& job : jobs_) {
            visit(job->ticker);
        }
    }

private:
    /// The members of a group see each other's changes at once, so they must all be in one job.
    void share_pages_out();
    void apply(const Job& job, const Job::Effect& effect);

    Host& world_;
    Account* account_ = nullptr;
    Population& population_;
    const Subscriptions& subscriptions_;
    Vector<std::unique_ptr<Job>> jobs_;
    /// This many of `jobs_` take part in the present tick.
    std::size_t count_ = 0;
    /// For each page, this is the end of the farthest group that begins there.
    Vector<std::size_t> group_ends_;
};

}  // namespace graft::detail
