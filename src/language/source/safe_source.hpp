#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include <graft/file_source.hpp>

#include "base/exceptions.hpp"
#include "language/source/paths.hpp"

namespace graft::detail {

using SharedContents = std::shared_ptr<const FileContents>;
using FileMap = std::map<std::string, SharedContents>;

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

    [[nodiscard]] std::string resolve(const std::string& path) {
        const std::scoped_lock lock{mutex_};
        try {
            return source_->resolve(path);
        } catch (...) {
            return tidy_path(path);
        }
    }

private:
    std::shared_ptr<FileSource> source_;
    std::mutex mutex_;
};

}  // namespace graft::detail
