// Loading trees, and moving live agents onto edited ones.
#include <algorithm>
#include <map>
#include <utility>

#include "base/prefetch.hpp"
#include "engine/migrate/migration.hpp"
#include "engine/program/block.hpp"
#include "language/source/paths.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

LoadResult refused_load(const std::string& path, std::string message) {
    return Access::make<LoadResult>(TreeId{}, one_error({path}, std::move(message)));
}

/// Lists an action of a subtree once, however many callers it has.
class ActionList {
public:
    explicit ActionList(std::vector<ReloadedAction>& actions) : actions_(actions) {}

    void add(const Node& node, std::size_t agents) {
        const auto [place, is_new] = places_.try_emplace(to_string(node.location()), actions_.size());
        if (is_new) {
            actions_.push_back(Access::make<ReloadedAction>(node.info(), agents));
        } else {
            ReloadedAction& listed = actions_[place->second];
            listed = Access::make<ReloadedAction>(node.info(), listed.agent_count() + agents);
        }
    }

private:
    std::vector<ReloadedAction>& actions_;
    std::map<std::string, std::size_t> places_;
};

/// A move follows the header to the running nodes' state, and would wait for each step. The lasting part
/// between them is read straight through, which the processor foresees by itself.
void fetch_a_later_block(Agent agent, const Population& population) {
    constexpr std::uint32_t lead = 4;
    constexpr std::size_t most_bytes = 1024;
    if (agent.index + lead >= population.agents.slot_count()) {
        return;
    }
    if (const Agent later = population.agents.at(agent.index + lead); later.block() != nullptr) {
        const BlockLayout& layout = population.program_of(later).layout;
        prefetch(later.block());
        const std::size_t end = std::min(layout.size, layout.image.size() + most_bytes);
        for (std::size_t offset = layout.image.size(); offset < end; offset += cache_line) {
            prefetch(later.block() + offset);
        }
    }
}

/// One tree's part in a reload.
struct Move {
    Move(const TreePool& current, std::shared_ptr<const Program> next)
        : before(current.program),
          after(std::move(next)),
          migration(*before, *after),
          agents_halted(before->nodes.size()) {
        if (!current.pool.suits(after->layout)) {
            new_pool.emplace(after->layout);
        }
    }

    /// Called before the halts.
    void count_dropped(std::byte* block) {
        for_each_running(*before, block, [&](NodeIndex node) {
            agents_halted[node] += migration.counterpart(node) == no_node ? 1U : 0U;
        });
    }

    void add_to(ActionList& kept_actions, ActionList& halted_actions) const {
        for (NodeIndex index = 0; index < before->nodes.size(); ++index) {
            if (before->nodes[index].type->kind != NodeKind::Action) {
                continue;
            }
            if (const std::size_t kept = migration.carried_running(index); kept > 0) {
                kept_actions.add(after->nodes[migration.counterpart(index)], kept);
            } else if (agents_halted[index] > 0) {
                halted_actions.add(before->nodes[index], agents_halted[index]);
            }
        }
    }

    std::shared_ptr<const Program> before;
    std::shared_ptr<const Program> after;
    /// Fresh memory is slow to touch, so the old pool stays if it will do.
    std::optional<BlockPool> new_pool;
    Migration migration;
    std::vector<std::size_t> agents_halted;
};

}  // namespace

LoadResult WorldCore::load(std::string_view path) {
    const std::string file = normal_path(path);
    if (phase_ != Phase::Idle && phase_ != Phase::Busy) {
        return refused_load(
            file, "a tree cannot be loaded during a reload, a save or a parallel tick; use Context::defer");
    }
    TreeLibrary::Loaded loaded = library_.load(file);
    add_tree_pools();
    return Access::make<LoadResult>(loaded.tree ? tree_id(*loaded.tree) : TreeId{},
                                    std::move(loaded.diagnostics));
}

std::string WorldCore::path(TreeId tree) {
    const std::optional<TreeIndex> index = find(tree, "path");
    return index ? library_.path(*index) : std::string{};
}

void WorldCore::add_tree_pools() {
    population_.add_tree_pools(library_);
    for (const TreePool& tree_pool : population_.tree_pools) {
        ticker_.weights.reserve(tree_pool.program->widest_pick);
    }
}

LoadResult WorldCore::load_text(std::string_view path, std::string text) {
    const std::string file = normal_path(path);
    if (phase_ == Phase::Parallel || (phase_ != Phase::Idle && library_.is_edit(file, text))) {
        return refused_load(file, "this file cannot be replaced from inside this callback");
    }
    if (library_.provide(file, std::move(text))) {
        ReloadReport report;
        run_outermost([&] { report = apply_edits(); });
        if (!report) {
            return Access::make<LoadResult>(TreeId{}, report.diagnostics());
        }
    }
    return load(file);
}

ReloadReport WorldCore::reload() {
    if (phase_ != Phase::Idle) {
        if (is_in_on_reload_) {
            // Any sooner, and a callback that always asks would never let a broken file rest.
            reloads_at_next_tick_ = true;
        } else {
            defer([this] { read_all_and_apply(); });
        }
        return Access::make<ReloadReport>(ReloadFacts{.outcome = ReloadOutcome::Deferred});
    }
    ReloadReport report;
    library_.read_all_again();
    run_outermost([&] { report = apply_edits(); });
    return report;
}

void WorldCore::read_all_and_apply() {
    library_.read_all_again();
    apply_edits_and_log();
}

void WorldCore::apply_edits_and_log() {
    const ReloadReport report = apply_edits();
    for (const Diagnostic& diagnostic : report.diagnostics()) {
        log_.write(diagnostic.severity() == Severity::Error ? LogLevel::Error : LogLevel::Warning,
                   diagnostic.to_string());
    }
    if (report.outcome() != ReloadOutcome::Unchanged) {
        log_.write(report ? LogLevel::Info : LogLevel::Warning, report.summary());
    }
}

ReloadReport WorldCore::apply_edits() {
    const bool was_refused = library_.has_refused_edits();
    Revision revision = library_.revise();
    ReloadFacts facts{revision.outcome, revision.diagnostics, revision.changed_files};
    Pairings pairings;
    if (revision.outcome == ReloadOutcome::Applied) {
        phase_ = Phase::Reloading;
        pairings = migrate_agents(revision, facts);
        phase_ = Phase::Busy;
        log_.forget_faults();
    }
    auto report = Access::make<ReloadReport>(std::move(facts));
    // Undoing a refused edit changes nothing, but a game that shows the errors needs to hear of it.
    if (report.outcome() != ReloadOutcome::Unchanged || was_refused) {
        announce(report, pairings);
    }
    return report;
}

void WorldCore::announce(const ReloadReport& report, const Pairings& pairings) {
    is_in_on_reload_ = true;
    deliver_traces();
    for (const auto& pairing : pairings) {
        tell_observers("Observer::on_tree_changed", [&](Observer& observer) {
            observer.on_tree_changed(tree_id(pairing.first), pairing.second);
        });
    }
    tell_observers("Observer::on_reload", [&](Observer& observer) { observer.on_reload(report); });
    if (on_reload_) {
        call_game("on_reload", [&] { on_reload_(report); });
    }
    is_in_on_reload_ = false;
}

WorldCore::Pairings WorldCore::migrate_agents(Revision& revision, ReloadFacts& facts) {
    std::vector<std::unique_ptr<Move>> moves(population_.tree_pools.size());
    for (const auto& [tree, program] : revision.programs) {
        moves[tree] = std::make_unique<Move>(population_.tree_pools[tree], program);
    }
    population_.agents.for_each([&](Agent agent) {
        if (Move* move = moves[agent.slot().tree].get(); move != nullptr && move->migration.drops_nodes()) {
            move->count_dropped(agent.block());
            visit(agent, HaltReason::Reload, [&] { move->migration.halt_dropped(ticker_); });
        }
    });
    library_.commit(std::move(revision));
    population_.layout_token = std::make_shared<bool>();
    phase_ = Phase::Moving;
    population_.agents.for_each([&](Agent agent) {
        if (Move* move = moves[agent.slot().tree].get()) {
            BlockPool& old_pool = population_.tree_pools[agent.slot().tree].pool;
            fetch_a_later_block(agent, population_);
            ticker_.use(*move->after);
            ticker_.block = (move->new_pool ? *move->new_pool : old_pool).allocate();
            move->migration.carry(agent.block(), ticker_);
            old_pool.release(std::exchange(agent.slot().block, ticker_.block));
            agent.wake();
        }
    });
    Pairings pairings;
    ActionList kept{facts.kept};
    ActionList halted{facts.halted};
    for (TreeIndex tree = 0; tree < moves.size(); ++tree) {
        if (moves[tree]) {
            moves[tree]->add_to(kept, halted);
            pairings[tree] = moves[tree]->migration.counterparts();
            watches_.forget_version(tree);
            TreePool& tree_pool = population_.tree_pools[tree];
            tree_pool.program = moves[tree]->after;
            if (moves[tree]->new_pool) {
                tree_pool.pool = *std::move(moves[tree]->new_pool);
            }
        }
    }
    add_tree_pools();
    return pairings;
}

}  // namespace graft::detail
