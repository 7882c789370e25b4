#pragma once

#include <memory>
#include <string>
#include <utility>

#include <graft/file_source.hpp>

#include "base/exceptions.hpp"
#include "base/string.hpp"
#include "base/threads.hpp"
#include "language/source/paths.hpp"

namespace graft::detail {

/// FileContents, as a world keeps them.
class KeptContents {
public:
    explicit KeptContents(const FileContents& contents)
        : text_(contents ? contents.bytes() : contents.reason()), is_readable_(contents) {}

    explicit operator bool() const { return is_readable_; }
    [[nodiscard]] std::string_view bytes() const { return is_readable_ ? text_.view() : std::string_view{}; }
    [[nodiscard]] std::string_view reason() const { return is_readable_ ? std::string_view{} : text_.view(); }
    friend bool operator==(const KeptContents&, const KeptContents&) = default;

private:
    String text_;
    bool is_readable_;
};

using SharedContents = std::shared_ptr<const KeptContents>;
using FileMap = Map<String, SharedContents>;

/// A game's FileSource, called by one thread at a time, with its exceptions turned into reasons.
class SafeSource {
public:
    explicit SafeSource(std::shared_ptr<FileSource> source)
        : source_(source ? std::move(source) : disk_files()) {}

    [[nodiscard]] SharedContents read(const std::string& path) {
        const std::scoped_lock lock{mutex_};
        GRAFT_TRY {
            return make_accounted<const KeptContents>(source_->read(path));
        }
        GRAFT_CATCH(...) {
            return make_accounted<const KeptContents>(FileContents::unreadable(current_exception_text()));
        }
    }

    [[nodiscard]] std::string resolve(const std::string& path) {
        const std::scoped_lock lock{mutex_};
        GRAFT_TRY {
            return source_->resolve(path);
        }
        GRAFT_CATCH(...) {
            return tidy_path(path);
        }
    }

private:
    std::shared_ptr<FileSource> source_;
    Mutex mutex_;
};

}  // namespace graft::detail
