#include "world/library/tree_files.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/features.hpp"
#include "world/library/file_poller.hpp"

namespace graft::detail {

TreeFiles::TreeFiles(const WorldOptions& options) : source_(options.files) {
    if constexpr (has_poller) {
        poller_ = options.hot_reload ? start_polling(detector_, options.poll_interval) : nullptr;
    }
}

std::string TreeFiles::name(std::string_view path) {
    std::string name = names_.name(path);
    names_.anchor(name);
    return name;
}

std::vector<std::string> TreeFiles::names_in_use(const std::string& name) {
    const std::string identity = names_.refresh(name);
    std::vector<std::string> found;
    if (accepted_.contains(name)) {
        found.push_back(name);
    }
    for (auto [entry, end] = accepted_names_by_identity_.equal_range(identity); entry != end; ++entry) {
        // A link may lead elsewhere by now.
        if (entry->second != name && names_.refresh(entry->second) == identity) {
            found.push_back(entry->second);
        }
    }
    return found;
}

std::vector<std::string> TreeFiles::names_edited(const std::string& name) {
    std::vector<std::string> found;
    for (const auto& [other, contents] : edits_) {
        if (names_.identity(other) == names_.identity(name)) {
            found.push_back(other);
        }
    }
    return found;
}

void TreeFiles::forget_unused_names() {
    names_.forget_unless([this](const std::string& name) {
        return accepted_.contains(name) || edits_.contains(name) || awaiting_repair_.contains(name) ||
               other_names_.contains(name);
    });
}

SharedContents TreeFiles::read(const std::string& name) {
    const auto provided = provided_by_identity_.find(names_.refresh(name));
    return provided != provided_by_identity_.end() ? provided->second : source_.read(names_.route(name));
}

SharedContents TreeFiles::accepted_or_read(const std::string& name) {
    const std::vector<std::string> in_use = names_in_use(name);
    return in_use.empty() ? read(name) : accepted_.at(in_use.front());
}

SharedContents TreeFiles::newest(const std::string& name) {
    if (const auto edit = edits_.find(name); edit != edits_.end()) {
        return edit->second;
    }
    const std::vector<std::string> in_use = names_in_use(name);
    if (in_use.empty()) {
        return read(name);
    }
    return (edits_.contains(in_use.front()) ? edits_ : accepted_).at(in_use.front());
}

bool TreeFiles::is_edit(const std::string& name, std::string_view text) {
    const auto differs = [&](const std::string& other) { return accepted_.at(other)->bytes() != text; };
    return std::ranges::any_of(names_in_use(name), differs) || is_waiting(name);
}

bool TreeFiles::provide(const std::string& name, std::string text) {
    const bool edits_a_file = is_edit(name, text);
    const auto contents = make_accounted<const KeptContents>(FileContents::of(std::move(text)));
    names_.anchor_text(name);
    provided_by_identity_[names_.identity(name)] = contents;
    if (edits_a_file) {
        for (const auto& others : {names_in_use(name), names_edited(name)}) {
            for (const std::string& other : others) {
                edits_[other] = contents;
            }
        }
    }
    if (edits_a_file || !awaiting_repair_.empty() || !names_in_use(name).empty()) {
        update_polling();
    }
    return edits_a_file;
}

void TreeFiles::read_all_again() {
    edits_.clear();
    for (const auto& [name, contents] : accepted_) {
        edits_.emplace(name, read(name));
    }
}

bool TreeFiles::gather(const FileMap& changes_by_route) {
    for (const auto& [name, known] : polled_files()) {
        if (const auto change = changes_by_route.find(names_.route(name)); change != changes_by_route.end()) {
            names_.refresh(name);
            edits_[name] = change->second;
        }
    }
    return !changes_by_route.empty() || is_retry_due_;
}

std::set<std::string> TreeFiles::changed() const {
    std::set<std::string> names;
    for (const auto& [name, contents] : edits_) {
        if (const auto accepted = accepted_.find(name);
            accepted != accepted_.end() && *accepted->second != *contents) {
            names.insert(name);
        }
    }
    return names;
}

void TreeFiles::add(const FileMap& files, DocumentMap documents) {
    for (const auto& [name, contents] : files) {
        if (!accepted_.emplace(name, contents).second) {
            continue;
        }
        accepted_names_by_identity_.emplace(names_.identity(name), name);
        if (const auto edit = edits_.find(name); edit != edits_.end()) {
            // A refused edit may be waiting for this very change, which the poller will now never see.
            is_retry_due_ = is_retry_due_ || (poller_ && *edit->second != *contents);
            edits_.erase(edit);
        }
        if (poller_ && !provided_by_identity_.contains(names_.identity(name))) {
            detector_.add_file(names_.route(name), contents);
        }
    }
    documents_.merge(documents);
}

DocumentMap TreeFiles::replace(const FileMap& files, DocumentMap documents,
                               const std::set<std::string>& in_use) {
    for (const auto& [name, contents] : files) {
        accepted_[name] = contents;
    }
    documents.merge(documents_);
    std::swap(documents_, documents);
    const auto is_unused = [&](const auto& entry) { return !in_use.contains(entry.first); };
    std::erase_if(accepted_, is_unused);
    std::erase_if(documents_, is_unused);
    accepted_names_by_identity_.clear();
    for (const auto& [name, contents] : accepted_) {
        accepted_names_by_identity_.emplace(names_.identity(name), name);
    }
    return documents;
}

void TreeFiles::keep_edits(FileMap edits) {
    edits_ = std::move(edits);
    awaiting_repair_.clear();
    is_retry_due_ = false;
    forget_unused_names();
    update_polling();
}

void TreeFiles::await_repair(const FileMap& files) {
    awaiting_repair_.insert(files.begin(), files.end());
    update_polling();
}

void TreeFiles::forget_text(const std::string& name) {
    if (names_in_use(name).empty()) {
        provided_by_identity_.erase(names_.identity(name));
        edits_.erase(name);
    }
    forget_unused_names();
    update_polling();
}

FileMap TreeFiles::polled_files() {
    FileMap files = edits_;
    files.insert(accepted_.begin(), accepted_.end());
    files.insert(awaiting_repair_.begin(), awaiting_repair_.end());
    std::erase_if(
        files, [&](const auto& file) { return provided_by_identity_.contains(names_.identity(file.first)); });
    return files;
}

void TreeFiles::update_polling() {
    if (poller_) {
        FileMap by_route;
        for (const auto& [name, contents] : polled_files()) {
            by_route.emplace(names_.route(name), contents);
        }
        detector_.set_files(by_route);
    }
}

}  // namespace graft::detail
