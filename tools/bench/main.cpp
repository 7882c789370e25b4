#include <algorithm>
#include <array>
#include <exception>
#include <iostream>
#include <string>
#include <string_view>

#include <spdlog/fmt/fmt.h>

#include "costs.hpp"
#include "growth.hpp"
#include "race.hpp"
#include "yardstick.hpp"

namespace {

using namespace bench;

constexpr std::string_view usage =
    "usage: graft-bench [WORKLOAD | --json | --scaling | --growth]\n\n"
    "Runs Graft and hand-written code in turns, and fails if a checksum is wrong.\n\n"
    "  WORKLOAD    Just boss, squad, guard, deep or idle, as for a profiler.\n"
    "  --json      The workloads' figures, as JSON.\n"
    "  --scaling   How cost grows with the number of agents and of nodes.\n"
    "  --growth    What saves, many files and many sleepers cost.\n";

const std::array workloads{&boss_workload, &squad_workload, &guard_workload, &deep_workload, &idle_workload};

bool print_json() {
    bool right = true;
    std::string fields;
    for (const Workload* workload : workloads) {
        const RaceResult result = race(*workload, workload->agents);
        right = right && result.checksum_is_right;

        fields += fmt::format(
            R"({}  "{}": {{"ns": {:.3f}, "baseline_ns": {:.3f}, "checksum": "{:016x}", "bytes_per_agent": {:.1f}, "allocations": {}}})",
            fields.empty() ? "" : ",\n", workload->name, result.ns, result.baseline_ns, result.checksum,
            result.bytes_per_agent, result.allocations);
    }
    fmt::print("{{\n{}\n}}\n", fields);
    return right;
}

bool print_costs() {
    Yardstick yardstick;
    const auto print_cost = [&](std::string_view what, const auto& measure) {
        const Cost cost = yardstick.cost_of(measure);
        fmt::print("{:<58}{:>9.1f}{:>8.2f}\n", what, cost.ns, cost.h);
    };
    fmt::print("\n{:<58}{:>9}{:>8}\n", "H is one hand-written guard's tick", "ns", "H");
    print_cost("spawn", spawn_ns);
    print_cost("health < 30 && ammo > 0", expression_ns);
    print_cost("reload of 1,000 nodes under 10,000 agents, for each agent",
               [] { return edit_cost(1000, 10'000).reload_ns / 10'000; });

    const WatchCost watch = watch_cost();
    fmt::print(
        "\nA guard's tick takes {:.1f} ns with an observer that watches none, {:.1f} while it watches one of "
        "10,000, and {:.0f} when watched\n",
        watch.none_ns, watch.one_ns, watch.all_ns);
    fmt::print("Counting runs makes it {:.2f} times as long\n", watch.counting_ns / watch.none_ns);
    const ThreadGain threads = thread_gain();
    fmt::print("A boss's tick in parallel takes {:.0f} ns on 1 thread, and {:.0f} on 2\n",
               threads.one_thread_ns, threads.two_threads_ns);
    fmt::print("2 threads are {:.2f} times as fast as 1; their checksums are {}\n",
               threads.one_thread_ns / threads.two_threads_ns, threads.results_agree ? "right" : "WRONG");
    return threads.results_agree;
}

void print_snapshots() {
    fmt::print("\n{:<9}{:>9}{:>11}{:>12}{:>15}{:>15}\n", "snapshot", "KiB", "memcpy us", "take/memcpy",
               "restore/memcpy", "hash ns/agent");
    for (const Workload* workload : workloads) {
        const SnapshotCost cost = snapshot_cost(*workload);
        fmt::print("{:<9}{:>9}{:>11.0f}{:>12.2f}{:>15.2f}{:>15.0f}\n", workload->name, cost.bytes / 1024,
                   cost.copy_ns / 1000, cost.take_ns / cost.copy_ns, cost.restore_ns / cost.copy_ns,
                   cost.hash_ns / static_cast<double>(workload->agents));
    }
}

bool print_races(std::span<const Workload* const> chosen) {
    bool right = true;
    fmt::print("{:<9}{:>8}{:>10}{:>9}{:>7}{:>7}{:>13}  {}\n", "workload", "agents", "Graft ns", "hand ns",
               "ratio", "bytes", "allocations", "checksum");
    for (const Workload* workload : chosen) {
        const RaceResult result = race(*workload, workload->agents);
        right = right && result.checksum_is_right;
        fmt::print("{:<9}{:>8}{:>10.2f}{:>9.2f}{:>7.2f}{:>7.0f}{:>13}  {:016x} {}\n", workload->name,
                   workload->agents, result.ns, result.baseline_ns, result.ns / result.baseline_ns,
                   result.bytes_per_agent, result.allocations, result.checksum,
                   result.checksum_is_right ? "right" : "WRONG");
    }
    return right;
}

bool print_table() {
    bool right = print_races(workloads);
    right = print_costs() && right;
    print_snapshots();
    return right;
}

bool print_scaling() {
    bool right = true;
    fmt::print("{:<9}{:>9}{:>10}{:>9}\n", "workload", "agents", "Graft ns", "hand ns");
    for (const Workload* workload : {&guard_workload, &idle_workload}) {
        for (std::size_t agents = 1000; agents <= 1'000'000; agents *= 10) {
            const RaceResult result = race(*workload, agents);
            right = right && result.checksum_is_right;
            fmt::print("{:<9}{:>9}{:>10.2f}{:>9.2f}\n", workload->name, agents, result.ns,
                       result.baseline_ns);
        }
    }
    fmt::print("\n{:>7}{:>16}{:>18}\n", "nodes", "load, ns/node", "reload, ns/node");
    for (std::size_t nodes = 1000; nodes <= 100'000; nodes *= 10) {
        const EditCost cost = edit_cost(nodes, 10);
        fmt::print("{:>7}{:>16.0f}{:>18.0f}\n", nodes, cost.load_ns / static_cast<double>(nodes),
                   cost.reload_ns / static_cast<double>(nodes));
    }
    return right;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view option = argc > 1 ? argv[1] : "";
    try {
        if (argc == 1) {
            return print_table() ? 0 : 1;
        }
        if (const auto* const named = std::ranges::find(workloads, option, &Workload::name);
            argc == 2 && named != workloads.end()) {
            return print_races({named, 1}) ? 0 : 1;
        }
        if (argc == 2 && option == "--growth") {
            print_growth();
            return 0;
        }
        if (argc == 2 && (option == "--json" || option == "--scaling")) {
            const bool right = option == "--json" ? print_json() : print_scaling();
            return right ? 0 : 1;
        }
    } catch (const std::exception& error) {
        std::cerr << "graft-bench: " << error.what() << '\n';
        return 1;
    }
    (option == "--help" ? std::cout : std::cerr) << usage;
    return option == "--help" ? 0 : 2;
}
