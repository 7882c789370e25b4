#include "world/core/reloader.hpp"

#include <cstddef>
#include <memory>
#include <set>
#include <utility>

#include "base/float_mode.hpp"

namespace graft::detail {

namespace {

/// Compiling so many takes a few milliseconds.
constexpr std::size_t nodes_in_one_tick = 500;
constexpr std::size_t leftovers_in_one_tick = 32;

}  // namespace

ReloadReport Reloader::apply_edits() {
    begin();
    ReloadReport report = finish();
    leftovers_ = {};
    return report;
}

void Reloader::apply_edits_and_log() {
    log(apply_edits());
}

void Reloader::apply_watched_edits() {
    if (!preparation_ && world_.library.take_polled_changes()) {
        begin();
    }
    if (preparation_ && !preparation_->revising.attempt.is_current()) {
        apply_edits_and_log();  // Beginning again could go on for as long as the game keeps loading trees.
    } else if (preparation_ && prepare_some()) {
        log(finish());
    }
    leftovers_.free(leftovers_in_one_tick);
}

void Reloader::begin() {
    preparation_ = nullptr;
    mounter_.forget();
    drop_edited_idle_variants();
    preparation_ = std::make_unique<Preparation>(world_);
}

bool Reloader::prepare_some() {
    Recompilation& attempt = preparation_->revising.attempt;
    in_default_float_mode([&] {
        for (std::size_t nodes = 0; nodes < nodes_in_one_tick && !attempt.is_done();) {
            const auto [tree, program] = attempt.compile_next();
            nodes += world_.library.program(tree)->nodes.size();
            if (program) {
                preparation_->migration->plan(tree, program);
            }
        }
    });
    return attempt.is_done();
}

void Reloader::log(const ReloadReport& report) {
    for (const Diagnostic& diagnostic : report.diagnostics()) {
        world_.reporter.write(diagnostic.severity() == Severity::Error ? LogLevel::Error : LogLevel::Warning,
                              diagnostic.to_string());
    }
    if (report.outcome() != ReloadOutcome::Unchanged) {
        world_.reporter.write(report ? LogLevel::Info : LogLevel::Warning, report.summary());
    }
}

void Reloader::drop_edited_idle_variants() {
    std::vector<TreeIndex> variants = world_.library.edited_variants();
    std::erase_if(variants, [this](TreeIndex tree) {
        return world_.population.tree_pools[tree].pool.blocks_in_use() > 0;
    });
    if (!variants.empty()) {
        world_.unload(variants);
    }
}

ReloadReport Reloader::finish() {
    const std::unique_ptr<Preparation> prepared = std::move(preparation_);
    mounter_.forget();
    const bool was_refused = world_.library.has_refused_edits();
    Revision revision;
    in_default_float_mode([&] { revision = world_.library.revise(prepared->revising); });
    ReloadFacts facts{revision.outcome, revision.diagnostics, revision.changed_files, revision.applied_files,
                      revision.refused_files};
    Pairings pairings;
    if (!revision.programs.empty()) {
        if (revision.outcome != ReloadOutcome::Applied) {
            // The trees that go ahead have been compiled again, so the plans are of no use.
            prepared->migration = std::make_unique<AgentMigration>(world_.population);
        }
        pairings = migrate_agents(revision, *prepared->migration, facts);
        leftovers_.add(prepared->migration->take_leftovers());
        world_.reporter.forget_faults();
        world_.unknown_events.forget();
    }
    auto report = Access::make<ReloadReport>(std::move(facts));
    // Undoing a refused edit changes nothing, but a game that shows the errors needs to hear of it.
    if (report.outcome() != ReloadOutcome::Unchanged || was_refused) {
        announce(report, pairings);
    }
    return report;
}

void Reloader::announce(const ReloadReport& report, const Pairings& pairings) {
    const CallGate::Scope announcing{world_.gate, Phase::OnReload};
    world_.observers.deliver_traces(world_.ticker);
    for (const auto& pairing : pairings) {
        if (world_.library.base_of(pairing.first) != pairing.first) {
            continue;
        }
        world_.observers.notify("Observer::on_tree_changed", [&](Observer& observer) {
            observer.on_tree_changed(world_.library.id(pairing.first), pairing.second);
        });
    }
    announce_outlines(pairings);
    world_.observers.notify("Observer::on_reload", [&](Observer& observer) { observer.on_reload(report); });
    if (on_reload_) {
        world_.reporter.call_game("on_reload", [&] { on_reload_(report); });
    }
}

void Reloader::announce_outlines(const Pairings& pairings) {
    std::set<AgentId> observed;
    for (const Subscription& subscription : world_.subscriptions.all()) {
        observed.insert(subscription.agent);
    }
    for (const AgentId id : observed) {
        const Agent agent = world_.population.agents.find(id);
        const auto pairing = agent ? pairings.find(agent.slot().tree) : pairings.end();
        if (pairing != pairings.end()) {
            world_.observers.tell_of_outline(id, pairing->second);
        }
    }
}

Reloader::Pairings Reloader::migrate_agents(Revision& revision, AgentMigration& migration,
                                            ReloadFacts& facts) {
    const CallGate::Scope halting{world_.gate, Phase::Halting};
    in_default_float_mode([&] {
        for (const auto& [tree, program] : revision.programs) {
            migration.plan(tree, program);
        }
    });
    world_.population.agents.for_each([&](Agent agent) {
        if (migration.may_drop_nodes(agent)) {
            world_.visit(agent, HaltReason::Reload, [&] { migration.halt_dropped(agent, world_.ticker); });
        }
    });
    std::vector<Diagnostic> global_losses;
    in_default_float_mode([&] {
        global_losses = world_.library.commit(std::move(revision), leftovers_);
        std::ranges::move(world_.update_shared_keys(false), std::back_inserter(global_losses));
    });
    {
        const CallGate::Scope moving{world_.gate, Phase::Moving};
        in_default_float_mode([&] { migration.move_agents(world_.ticker); });
    }
    world_.ticker.point_at_nobody();
    for (std::size_t page = 0; page < world_.population.agents.page_count(); ++page) {
        world_.population.agents.page(page).full_of_named_events = 0;  // The trees may name other events now.
    }
    migration.report(facts, std::move(global_losses));
    Pairings pairings = migration.pairings();
    for (const auto& [tree, kept] : pairings) {
        world_.subscriptions.forget_version(tree);
    }
    world_.update_tree_pools();
    migration.start_wrappers(world_.ticker);
    world_.ticker.point_at_nobody();
    return pairings;
}

}  // namespace graft::detail
