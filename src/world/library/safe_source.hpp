#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <graft/file_source.hpp>

#include "base/exceptions.hpp"
#include "language/link/file_set.hpp"

namespace graft::detail {

/// A game's FileSource, called by one thread at a time, with its exceptions turned into reasons.
class SafeSource {
public:
    explicit SafeSource(std::shared_ptr<FileSource> source)
        : source_(source ? std::move(source) : disk_files()) {}

    [[nodiscard]] SharedContents read(const std::string& path) {
        const std::scoped_lock lock{mutex_};
        try {
            return std::make_shared<const FileContents>(source_->read(path));
        } catch (...) {
            return std::make_shared<const FileContents>(FileContents::unreadable(current_exception_text()));
        }
    }

private:
    std::shared_ptr<FileSource> source_;
    std::mutex mutex_;
};

}  // namespace graft::detail
