// The order of a tick.
#include <exception>
#include <functional>
#include <optional>
#include <utility>

#include "base/clock.hpp"
#include "base/exceptions.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

/// A game that replaces many agents at once gets their memory again, and not the system.
constexpr std::uint64_t ticks_between_trims = 64;

}  // namespace

Result WorldCore::tick(Time dt, const JobRunner* run_jobs) {
    if (const Result admitted = admit(Call::Tick, "tick"); !admitted) {
        return admitted;
    }
    if (dt < Time::zero() || dt >= longest_time - world_.population.now) {
        return refuse(Error::BadValue, "tick", {},
                      "dt must be a number of at least 0 that keeps the clock below 100 years");
    }
    std::optional<OpenZone> zone;
    if (profiler) {
        zone.emplace(*profiler, ZoneKind::Tick, "graft::tick", "", 0);
    }
    if (std::exchange(reloads_at_next_tick_, false)) {
        run_outermost([this] { reload_and_log(); });
    } else if (reloader_.has_work()) {
        run_outermost([this] { reloader_.apply_watched_edits(); });
    }
    run_outermost([&] {
        world_.observers.notify("Observer::before_tick",
                                [&](Observer& observer) { observer.before_tick(dt); });
    });
    if (is_held()) {
        return {};
    }
    if (world_.population.has_mount_sites) {
        run_outermost([this] { mounter_.mount_all(); });
    }
    if (world_.population.cadence.ticks() % ticks_between_trims == 0) {
        world_.population.trim();
    }
    prepare_tracing();
    world_.population.now += dt;
    world_.population.cadence.advance(world_.population.now);
    run_outermost([&] {
        if (run_jobs != nullptr) {
            tick_in_jobs(dt, *run_jobs);
        } else {
            world_.ticker.tick_pages(0, world_.population.agents.page_count(), dt);
            world_.population.broadcasts.clear();
        }
        world_.unknown_events.warn();
        warn_of_borrowing();
    });
    run_outermost([this] {
        world_.observers.notify("Observer::after_tick", [](Observer& observer) { observer.after_tick(); });
    });
    return {};
}

void WorldCore::warn_of_borrowing() {
    const std::size_t borrowed = account_->borrowed_bytes();
    if (borrowed > std::exchange(known_borrowed_bytes_, borrowed)) {
        world_.reporter.write_fault(LogLevel::Warning, name_hash("borrowing"), [&] {
            return "the allocator had no room for a call that cannot be refused, so " +
                   std::to_string(borrowed) + " bytes come from the global heap";
        });
    }
}

void WorldCore::tick_in_jobs(Time dt, const JobRunner& run_jobs) {
    const std::size_t count = world_.jobs.prepare(world_.ticker);
    const auto run_job = [&](std::size_t index) { world_.jobs.run(index, dt); };
    std::exception_ptr thrown;
    {
        const CallGate::Scope parallel{world_.gate, Phase::Parallel};
        GRAFT_TRY {
            if (has_threads) {
                run_jobs(count, std::cref(run_job));
            }
        }
        GRAFT_CATCH(...) {
            thrown = std::current_exception();
        }
        // Jobs that the runner left out run here, so that no agent misses a tick.
        for (std::size_t index = 0; index < count; ++index) {
            run_job(index);
        }
    }
    world_.population.broadcasts.clear();
    world_.observers.unsubscribe_removed();
    if (thrown) {
        world_.reporter.call_game("the job runner", [&] { std::rethrow_exception(thrown); });
    }
    world_.jobs.finish(world_.ticker, deferred_);
}

}  // namespace graft::detail
