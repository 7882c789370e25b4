#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include <graft/file_source.hpp>

#include "studio/edit/folder.hpp"

namespace graft::edit {

/// A page's unsaved texts, by the names of their files.
using Drafts = std::map<std::string, std::string>;

/// The folder as it would be if a page saved.
class DraftFiles : public FileSource {
public:
    DraftFiles(const Folder& folder, Drafts drafts) : folder_(folder), drafts_(std::move(drafts)) {}

    FileContents read(const std::string& path) override {
        const std::string name = resolve(path);
        names_read_.insert(name);
        const auto draft = drafts_.find(name);
        return draft != drafts_.end() ? FileContents::of(draft->second) : folder_.read(name).contents;
    }

    std::string resolve(const std::string& path) override {
        return folder_.name_of(path).value_or(FileSource::resolve(path));
    }

    [[nodiscard]] bool has_read(const std::string& name) const { return names_read_.contains(name); }

private:
    const Folder& folder_;
    Drafts drafts_;
    std::set<std::string> names_read_;
};

}  // namespace graft::edit
