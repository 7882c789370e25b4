// Making a world, loading its trees, and ticking it.
#include <atomic>
#include <vector>

#include "arguments.hpp"
#include "reports.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

LoadOptions convert(const graft_load_options& given) {
    LoadOptions options;
    for (const auto& [name, type] :
         items(given.required_keys, given.required_key_count, "the list of required keys")) {
        options.required_keys.emplace_back(std::string{text(name, "a required key's name")},
                                           std::string{text(type, "a required key's type")});
    }
    return options;
}

/// The jobs of one parallel tick. Each runs once, whatever the game's runner does.
class Jobs {
public:
    Jobs(HostedWorld& host, std::size_t count, const std::function<void(std::size_t)>& job)
        : host_(host), job_(job), has_begun_(count) {}

    static void run(void* data, std::size_t index) {
        Jobs& jobs = *static_cast<Jobs*>(data);
        if (index < jobs.has_begun_.size() && !jobs.has_begun_[index].exchange(true)) {
            const Visit visit{jobs.host_, Visit::Kind::Graft};
            jobs.job_(index);
        }
    }

private:
    HostedWorld& host_;
    const std::function<void(std::size_t)>& job_;
    std::vector<std::atomic<bool>> has_begun_;
};

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_world_create(graft_registry* registry, const graft_world_options* options,
                               graft_world** world) {
    return guarded([&] {
        graft_world*& result = out(world);
        const graft_world_options given = sized(options, "the options");
        Types types = types_of(registry);
        graft_world* const handle = worlds.reserve();
        try {
            worlds.fill(handle, new HostedWorld{std::move(types), given, handle});
        } catch (...) {
            worlds.erase(handle);
            throw;
        }
        worlds.unlock(handle);
        result = handle;
    });
}

graft_error graft_world_destroy(graft_world* world) {
    const graft_error error = guarded([&] { worlds.doom(world); });
    if (error == GRAFT_OK && Visit::of(world) == nullptr) {
        // If this is refused, another thread has the world, and destroys it.
        in_world(world, [](const WorldCall& /*call*/) {});
    }
    return error;
}

graft_error graft_world_nodes_json(graft_world* world, const char** text) {
    return in_world(world, [&](const WorldCall& call) {
        call.give_text(Loan::NodesJson, call.world().nodes_json(), text);
    });
}

graft_error graft_world_memory(graft_world* world, size_t* bytes) {
    return in_world(world, [&](const WorldCall& call) {
        call.refuse_from_callback();
        out(bytes) = call.world().memory().total_bytes();
    });
}

graft_error graft_world_load(graft_world* world, const char* path, const graft_load_options* options,
                             graft_tree* tree, const graft_report** report) {
    return in_world(world, [&](const WorldCall& call) -> graft_error {
        graft_tree& number = out(tree);
        const std::string file{text(path, "the path")};
        const graft_load_options given = sized(options, "the options");
        const auto* const contents = static_cast<const char*>(given.text.data);
        const LoadResult result =
            contents != nullptr ? call.world().load_text(file, {contents, given.text.size}, convert(given))
                                : call.world().load(file, convert(given));
        give_report(result, call.loans(), report);
        if (!result) {
            return fail(GRAFT_BROKEN_TREE, result.diagnostics().to_string());
        }
        number = call.host().trees.number_of(*result);
        return GRAFT_OK;
    });
}

graft_error graft_world_reload(graft_world* world, const graft_report** report) {
    return in_world(world, [&](const WorldCall& call) {
        const ReloadReport result = call.world().reload();
        give_report(result, call.loans(), report);
        return result ? GRAFT_OK : fail(GRAFT_BROKEN_TREE, result.diagnostics().to_string());
    });
}

graft_error graft_world_unload(graft_world* world, graft_tree tree) {
    return in_world(world, [&](const WorldCall& call) {
        const Result result = call.world().unload(call.host().trees.tree_of(tree));
        if (result) {
            call.host().trees.forget(tree);
        }
        return result;
    });
}

graft_error graft_world_tidy_path(graft_world* world, const char* path, const char** tidy) {
    return in_world(world, [&](const WorldCall& call) {
        call.give_text(Loan::Path, detail::tidy_path(text(path, "the path")), tidy);
    });
}

graft_error graft_world_tick(graft_world* world, double seconds) {
    return in_world(world, [&](const WorldCall& call) { return call.world().tick(seconds); });
}

graft_error graft_world_tick_parallel(graft_world* world, double seconds, graft_job_runner run_jobs,
                                      void* user) {
    return in_world(world, [&](const WorldCall& call) {
        require(run_jobs != nullptr, "the job runner", "is null");
        return call.world().tick_parallel(
            seconds, [&](std::size_t count, const std::function<void(std::size_t)>& job) {
                Jobs jobs{call.host(), count, job};
                run_jobs(user, count, &Jobs::run, &jobs);
                for (std::size_t index = 0; index < count; ++index) {
                    Jobs::run(&jobs, index);
                }
            });
    });
}

graft_error graft_world_now(graft_world* world, double* seconds) {
    return in_world(world, [&](const WorldCall& call) { out(seconds) = call.world().now(); });
}
