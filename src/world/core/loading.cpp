// The calls that load and reload trees.
#include <utility>

#include "base/float_mode.hpp"
#include "engine/migrate/losses.hpp"
#include "language/source/paths.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

LoadResult refused_load(const std::string& path, const CallRule& rule) {
    return Access::make<LoadResult>(TreeId{}, one_error({path}, std::string{rule.refusal}));
}

}  // namespace

LoadResult WorldCore::load(std::string_view path, const LoadOptions& options) {
    const std::string file = normal_path(path);
    if (const CallRule rule = rule_for(Call::Load); rule.is(CallTiming::Refused)) {
        return refused_load(file, rule);
    }
    TreeLibrary::Loaded loaded;
    in_default_float_mode([&] {
        loaded = world_.library.load(file, options.required_keys);
        loaded.diagnostics = with_losses(world_.update_shared_keys(true), loaded.diagnostics);
    });
    if (loaded.tree) {
        world_.update_tree_pool(*loaded.tree);
    }
    mounter_.forget_failures();
    return Access::make<LoadResult>(loaded.tree ? world_.library.id(*loaded.tree) : TreeId{},
                                    std::move(loaded.diagnostics));
}

std::string WorldCore::path(TreeId tree) {
    const std::optional<TreeIndex> index = find(tree, "path");
    return index ? world_.library.path(*index) : String{};
}

LoadResult WorldCore::load_text(std::string_view path, std::string text, const LoadOptions& options) {
    const std::string file = normal_path(path);
    CallRule rule = rule_for(Call::ProvideText);
    if (rule.is(CallTiming::Now) && world_.library.is_edit(file, text)) {
        rule = rule_for(Call::EditText);
    }
    if (rule.is(CallTiming::Refused)) {
        return refused_load(file, rule);
    }
    if (world_.library.provide(file, std::move(text))) {
        ReloadReport report;
        run_outermost([&] { report = reloader_.apply_edits(); });
        if (!report && world_.library.is_refused(file)) {
            return Access::make<LoadResult>(TreeId{}, report.diagnostics());
        }
        const LoadResult loaded = load(file, options);
        return Access::make<LoadResult>(loaded ? *loaded : TreeId{},
                                        with_losses(losses_in(report.diagnostics()), loaded.diagnostics()));
    }
    return load(file, options);
}

Result WorldCore::unload(TreeId tree) {
    if (const Result admitted = admit(Call::WhileIdle, "unload"); !admitted) {
        return admitted;
    }
    const std::optional<TreeIndex> index = find(tree, "unload");
    if (!index) {
        return Result{Error::UnknownTree};
    }
    const std::vector<TreeIndex> family = world_.library.family_of(*index);
    if (std::ranges::any_of(family, [this](TreeIndex each) {
            return world_.population.tree_pools[each].pool.blocks_in_use() > 0;
        })) {
        return refuse(Error::TreeInUse, "unload", world_.library.path(*index));
    }
    mounter_.forget();
    world_.unload(family);
    return {};
}

ReloadReport WorldCore::reload() {
    const CallRule rule = rule_for(Call::Reload);
    if (rule.is(CallTiming::Now)) {
        ReloadReport report;
        world_.library.read_all_again();
        run_outermost([&] { report = reloader_.apply_edits(); });
        return report;
    }
    if (rule.is(CallTiming::NextTick)) {
        reloads_at_next_tick_ = true;
    } else {
        defer([this] { reload_and_log(); });
    }
    return Access::make<ReloadReport>(ReloadFacts{.outcome = ReloadOutcome::Deferred});
}

void WorldCore::reload_and_log() {
    world_.library.read_all_again();
    reloader_.apply_edits_and_log();
}

}  // namespace graft::detail
