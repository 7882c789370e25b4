#include "watch.hpp"

#include <chrono>
#include <iostream>
#include <set>
#include <thread>

#include "find_files.hpp"
#include "language/source/safe_source.hpp"
#include "scenario/game_types.hpp"
#include "world/library/change_detector.hpp"

namespace graft::cli {

namespace {

constexpr std::chrono::milliseconds time_between_looks{150};

/// The disk, remembering each file as it first was.
class RememberingDisk : public FileSource {
public:
    FileContents read(const std::string& path) override {
        remember({path});
        const detail::KeptContents& kept = *files.at(path);
        return kept ? FileContents::of(std::string{kept.bytes()})
                    : FileContents::unreadable(std::string{kept.reason()});
    }

    std::string resolve(const std::string& path) override { return disk.resolve(path); }

    void remember(const std::set<std::string>& paths) {
        for (const std::string& path : paths) {
            if (!files.contains(path)) {
                files.emplace(path, disk.read(path));
            }
        }
    }

    detail::SafeSource disk{nullptr};
    detail::FileMap files;
};

/// The files that the inputs name now, those that were read, and the graft.nodes.json of each.
std::set<std::string> files_of_interest(const Inputs& inputs, const detail::FileMap& read) {
    detail::Problems ignored;
    const std::vector<std::string> found = find_files(inputs.paths, inputs.suffix, ignored);
    std::set<std::string> files{found.begin(), found.end()};
    for (const auto& [path, contents] : read) {
        files.insert(path);
    }
    std::set<std::string> nodes_files;
    for (const std::string& path : files) {
        if (const auto nearest = scenario::nearest_nodes_file(path)) {
            nodes_files.insert(*nearest);
        }
    }
    files.merge(nodes_files);
    return files;
}

void wait_for_change(const Inputs& inputs, RememberingDisk& seen) {
    const auto absent =
        std::make_shared<const detail::KeptContents>(FileContents::unreadable("no such file"));
    detail::ChangeDetector detector{seen.disk};
    while (!detector.has_changes()) {
        std::this_thread::sleep_for(time_between_looks);
        for (const std::string& path : files_of_interest(inputs, seen.files)) {
            seen.files.try_emplace(path, absent);
        }
        detector.set_files(seen.files);
        detector.look();
    }
}

}  // namespace

void run_and_watch(const Inputs& inputs, const Round& round) {
    for (;;) {
        const auto seen = std::make_shared<RememberingDisk>();
        seen->remember(files_of_interest(inputs, {}));
        const ExitStatus status = round(seen);
        seen->remember(files_of_interest(inputs, seen->files));
        std::cout << std::flush;
        std::cerr << (status == Fine ? "--- fine" : "--- failed")
                  << "; watching for changes (Ctrl+C stops)\n";
        wait_for_change(inputs, *seen);
    }
}

}  // namespace graft::cli
