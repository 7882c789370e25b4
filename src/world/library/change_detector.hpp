#pragma once

#include <atomic>
#include <map>
#include <string>

#include "base/string.hpp"
#include "base/threads.hpp"
#include "language/source/safe_source.hpp"

namespace graft::detail {

/// Finds edits by comparing contents, since timestamps can be too coarse to tell two saves apart. An edit
/// counts once two looks in a row agree on it, so a file that an editor is halfway through saving, or has
/// deleted in order to write it again, goes unnoticed. Any thread may call any function.
class ChangeDetector {
public:
    explicit ChangeDetector(SafeSource& source) : source_(source) {}

    /// The files to look at, each with the contents that the world last saw.
    void set_files(const FileMap& files);

    /// Adds one more.
    void add_file(const std::string& path, const SharedContents& contents);
    /// Reads every file. Returns whether one is changing, and so is worth another look soon.
    bool look();

    /// Cheap enough to call on every tick.
    [[nodiscard]] bool has_changes() const { return has_changes_.load(std::memory_order_relaxed); }
    /// The files that changed, all together, and only while none is still changing.
    [[nodiscard]] FileMap take_changes();

private:
    struct File {
        SharedContents known;
        /// What the last look found, if that differs from `known`.
        SharedContents found{};
        bool is_changing = false;
    };

    /// Returns whether a file is changing.
    bool update_flag();

    SafeSource& source_;
    Mutex mutex_;
    Map<String, File> files_;
    std::atomic<bool> has_changes_ = false;
};

}  // namespace graft::detail
