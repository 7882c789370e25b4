#pragma once

#include <map>
#include <mutex>
#include <string>
#include <utility>

#include <graft/file_source.hpp>

namespace graft::testing {

class MemoryFiles : public FileSource {
public:
    void write(const std::string& path, std::string text) {
        const std::scoped_lock lock{mutex_};
        files_[path] = std::move(text);
    }

    void erase(const std::string& path) {
        const std::scoped_lock lock{mutex_};
        files_.erase(path);
    }

    FileContents read(const std::string& path) override {
        const std::scoped_lock lock{mutex_};
        const auto file = files_.find(path);
        return file != files_.end() ? FileContents::of(file->second)
                                    : FileContents::unreadable("no such file");
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::string> files_;
};

}  // namespace graft::testing
