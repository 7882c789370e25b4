#include "world/core/parallel_jobs.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/threads.hpp"

namespace graft::detail {

namespace {

/// So many jobs let a job system balance the load, and still cost nothing to start.
constexpr std::size_t most_jobs = 64;
/// Each job counts in a range of its own, so that sleeps and wakes are in agent order, as in a serial tick.
constexpr std::uint64_t sleeper_ticks_per_job = std::uint64_t{1} << 24U;

/// The job that this thread is running, of whichever world. It lets callbacks call the World as they do in a
/// serial tick.
GRAFT_THREAD_LOCAL Job* running_job = nullptr;

}  // namespace

Job* ParallelJobs::current() const {
    return running_job != nullptr && running_job->ticker.host == &world_ ? running_job : nullptr;
}

std::size_t ParallelJobs::prepare(const Ticker& main_ticker) {
    account_ = Account::of_current_world();
    count_ = std::min(population_.agents.page_count(), most_jobs);
    while (jobs_.size() < count_) {
        jobs_.push_back(std::make_unique<Job>(world_, population_, subscriptions_));
    }
    share_pages_out();
    std::uint64_t sleeper_ticks = main_ticker.sleeper_ticks;
    for (const auto& job : jobs_) {
        job->ticker.weights.reserve(main_ticker.weights.capacity());
        job->ticker.sleeper_ticks = std::exchange(sleeper_ticks, sleeper_ticks + sleeper_ticks_per_job);
        job->last_ticket = population_.last_ticket;
        job->is_claimed = false;
    }
    return count_;
}

void ParallelJobs::share_pages_out() {
    const std::size_t pages = population_.agents.page_count();
    group_ends_.assign(pages, 0);
    for (const Group& group : population_.groups.all()) {
        if (group.members.size() > 1) {
            std::size_t& end = group_ends_[group.members.front() / lanes_per_page];
            end = std::max(end, std::size_t{group.members.back() / lanes_per_page} + 1);
        }
    }
    std::size_t page = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        for (std::size_t end = pages * (index + 1) / count_; page < end; ++page) {
            end = std::max(end, group_ends_[page]);
        }
        jobs_[index]->end_page = page;
    }
}

void ParallelJobs::hold_mail(Recipient recipient, Event event, std::span<const NamedValue> fields) const {
    Mailbox& outbox = current()->outbox;
    outbox.post(event, fields);
    hold(Mail{recipient, outbox.size() - 1});
}

void ParallelJobs::run(std::size_t index, Time dt) {
    if (index >= count_ || jobs_[index]->is_claimed.exchange(true)) {
        return;
    }
    const AccountScope in_world{account_};
    // A job system may run this job while it waits inside another.
    Job* const interrupted = std::exchange(running_job, jobs_[index].get());
    running_job->ticker.tick_pages(index > 0 ? jobs_[index - 1]->end_page : 0, running_job->end_page, dt);
    running_job = interrupted;
}

void ParallelJobs::finish(Ticker& main_ticker, Deque<std::function<void()>>& deferred) {
    for (const auto& job : jobs_) {
        main_ticker.sleeper_ticks = std::max(main_ticker.sleeper_ticks, job->ticker.sleeper_ticks);
        population_.last_ticket = std::max(population_.last_ticket, job->last_ticket);
        for (const Job::Effect& effect : job->effects) {
            apply(*job, effect);
        }
        job->effects.clear();
        job->outbox.clear();
        job->resets.clear();
        main_ticker.adopt_traces(job->ticker);
        std::ranges::move(job->deferred, std::back_inserter(deferred));
        job->deferred.clear();
    }
}

void ParallelJobs::apply(const Job& job, const Job::Effect& effect) {
    if (const auto* mail = std::get_if<Mail>(&effect)) {
        const Letter& letter = job.outbox.letters()[mail->letter];
        world_.send(mail->recipient, letter.event, job.outbox.fields_of(letter));
    } else if (const auto* write = std::get_if<GlobalWrite>(&effect)) {
        world_.write_global(write->key(), write->value());
    } else {
        std::get<std::function<void()>>(effect)();
    }
}

}  // namespace graft::detail
