#include <algorithm>
#include <utility>

#include "base/clock.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

/// Enough for a job system to balance the load, and few enough that starting them costs nothing.
constexpr std::size_t most_jobs = 64;

/// The job that this thread is running, of whichever world. It lets callbacks call the World as they do in a
/// serial tick.
thread_local Job* running_job = nullptr;

}  // namespace

Result WorldCore::tick(Time dt, const JobRunner* run_jobs) {
    if (phase_ != Phase::Idle) {
        return refuse(Error::Busy, "tick", {},
                      "a world cannot be ticked from inside one of its own callbacks");
    }
    if (dt < Time::zero() || dt >= longest_time - population_.now) {
        return refuse(Error::BadValue, "tick", {},
                      "dt must be a number of at least 0 that keeps the clock below 100 years");
    }
    if (std::exchange(reloads_at_next_tick_, false)) {
        run_outermost([this] { read_all_and_apply(); });
    } else if (library_.take_polled_changes()) {
        run_outermost([this] { apply_edits_and_log(); });
    }
    run_outermost([&] {
        tell_observers("Observer::before_tick", [&](Observer& observer) { observer.before_tick(dt); });
    });
    if (is_held()) {
        return {};
    }
    prepare_tracing();
    population_.now += dt;
    population_.cadence.advance(population_.now);
    run_outermost([&] {
        if (run_jobs != nullptr) {
            tick_in_jobs(dt, *run_jobs);
        } else {
            ticker_.tick_pages(0, population_.agents.page_count(), dt);
        }
    });
    run_outermost([this] {
        tell_observers("Observer::after_tick", [](Observer& observer) { observer.after_tick(); });
    });
    return {};
}

Job* WorldCore::current_job() const {
    return phase_ == Phase::Parallel && running_job != nullptr && running_job->ticker.host == this
               ? running_job
               : nullptr;
}

void WorldCore::tick_in_jobs(Time dt, const JobRunner& run_jobs) {
    const std::size_t pages = population_.agents.page_count();
    const std::size_t count = std::min(pages, most_jobs);
    while (jobs_.size() < count) {
        jobs_.push_back(std::make_unique<Job>(*this, population_, watches_));
    }
    for (const auto& job : jobs_) {
        job->ticker.weights.reserve(ticker_.weights.capacity());
        job->is_claimed = false;
    }
    const auto run_job = [&](std::size_t index) {
        if (index < count && !jobs_[index]->is_claimed.exchange(true)) {
            // A job system may run this job while it waits inside another.
            Job* const interrupted = std::exchange(running_job, jobs_[index].get());
            running_job->ticker.tick_pages(pages * index / count, pages * (index + 1) / count, dt);
            running_job = interrupted;
        }
    };
    call_game("the job runner", [&] {
        phase_ = Phase::Parallel;
        const struct Ending {
            Phase& phase;
            ~Ending() { phase = Phase::Busy; }
        } ending{phase_};
        run_jobs(count, std::cref(run_job));
    });
    // Whatever the runner left out, so that no agent misses a tick.
    phase_ = Phase::Parallel;
    for (std::size_t index = 0; index < count; ++index) {
        run_job(index);
    }
    phase_ = Phase::Busy;
    for (const auto& job : jobs_) {
        apply_effects(*job);
    }
}

void WorldCore::apply_effects(Job& job) {
    for (const auto& effect : job.effects) {
        if (const auto* mail = std::get_if<Mail>(&effect)) {
            send(mail->agent, mail->event);
        } else if (const auto* write = std::get_if<GlobalWrite>(&effect)) {
            write_global(write->key(), write->value());
        } else {
            std::get<std::function<void()>>(effect)();
        }
    }
    job.effects.clear();
    ticker_.adopt_traces(job.ticker);
    std::ranges::move(job.deferred, std::back_inserter(deferred_));
    job.deferred.clear();
}

}  // namespace graft::detail
