#include "world/library/change_detector.hpp"

#include <utility>

namespace graft::detail {

void ChangeDetector::set_files(const FileMap& files) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(files_, [&](const auto& entry) { return !files.contains(entry.first); });
    for (const auto& [path, contents] : files) {
        if (File& file = files_[path]; file.known != contents) {
            file = {contents};
        }
    }
    update_flag();
}

void ChangeDetector::add_file(const std::string& path, const SharedContents& contents) {
    const std::scoped_lock lock{mutex_};
    if (const auto [file, is_new] = files_.try_emplace(path, File{contents});
        !is_new && file->second.known != contents) {
        file->second = {contents};
        update_flag();
    }
}

bool ChangeDetector::look() {
    FileMap seen;
    {
        const std::scoped_lock lock{mutex_};
        for (const auto& [path, file] : files_) {
            seen.emplace(path, file.known);
        }
    }
    // Reading is slow, so the game's thread is not kept waiting for the lock meanwhile.
    for (auto& [path, contents] : seen) {
        if (SharedContents fresh = source_.read(path); *fresh != *contents) {
            contents = std::move(fresh);
        }
    }
    const std::scoped_lock lock{mutex_};
    for (auto& [path, file] : files_) {
        const auto entry = seen.find(path);
        const bool differs =
            entry != seen.end() && entry->second != file.known && *entry->second != *file.known;
        file.is_changing = differs && !(file.found && *file.found == *entry->second);
        file.found = differs ? entry->second : nullptr;
    }
    return update_flag();
}

bool ChangeDetector::update_flag() {
    bool any_found = false;
    bool any_changing = false;
    for (const auto& [path, file] : files_) {
        any_found = any_found || file.found != nullptr;
        any_changing = any_changing || file.is_changing;
    }
    has_changes_ = any_found && !any_changing;
    return any_changing;
}

FileMap ChangeDetector::take_changes() {
    const std::scoped_lock lock{mutex_};
    FileMap changes;
    if (has_changes_.exchange(false)) {
        for (auto& [path, file] : files_) {
            if (file.found) {
                file.known = std::exchange(file.found, nullptr);
                changes.emplace(path, file.known);
            }
        }
    }
    return changes;
}

}  // namespace graft::detail
