#include "stage.hpp"

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <string>
#include <thread>

#include "guard_nodes.hpp"

namespace demo {
namespace {

using namespace std::chrono_literals;

constexpr auto frame_time = 40ms;
constexpr auto watcher_rest = 20ms;
constexpr auto patience = 20s;

// Ending through an exception restores the cursor and removes the temporary folder.
volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Stage::Stage(std::string_view tree_path, Screen& screen)
    : screen_(screen),
      world_(guard_nodes(level_.intruder),
             {.hot_reload = true,
              .poll_interval = watcher_rest,
              .on_reload = [this](const graft::ReloadReport& report) { report_ = report; },
              // The log would repeat the reports, and write over the picture.
              .on_log = [](graft::LogLevel, std::string_view) {}}) {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int) { interrupted = 1; });
    }
    const graft::LoadResult tree = world_.load(tree_path);
    if (!tree) {
        throw std::runtime_error("the tree does not load:\n" + tree.diagnostics().to_string());
    }
    for (Guard& guard : level_.guards) {
        world_.spawn(*tree, &guard, {.seed = world_.agent_count()});
    }
}

void Stage::play_for(double seconds) {
    const graft::Time end = world_.time() + graft::to_time(seconds);
    while (world_.time() < end) {
        play_frame();
    }
}

void Stage::play_until(std::string_view awaited, const std::function<bool()>& has_happened) {
    const graft::Time deadline = world_.time() + patience;
    while (!has_happened()) {
        if (world_.time() > deadline) {
            throw std::runtime_error("waited in vain for " + std::string{awaited});
        }
        play_frame();
    }
}

graft::ReloadReport Stage::await_reload() {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    report_.reset();
    while (!report_) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("the watcher did not notice the saved file");
        }
        std::this_thread::sleep_for(watcher_rest);
        tick(0s);
    }
    return *report_;
}

void Stage::tick(graft::Time dt) {
    if (interrupted != 0) {
        throw std::runtime_error("interrupted");
    }
    level_.move_intruder(graft::to_seconds(dt));
    world_.tick(dt);
    for (const graft::AgentId agent : world_.agents()) {
        // Nothing runs on the tick on which a branch finishes: the last action then stays on display.
        for (const graft::NodeInfo& action : world_.running_actions(agent)) {
            if (const auto guard = world_.entity(agent)) {
                (*guard)->action = action.type();
            }
        }
    }
}

void Stage::play_frame() {
    tick(std::chrono::duration_cast<graft::Time>(frame_time));
    screen_.animate(level_, frame_time);
}

}  // namespace demo
