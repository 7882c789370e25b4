#include "tree_copy.hpp"

#include <fstream>
#include <random>
#include <stdexcept>

#include <graft/file_source.hpp>

namespace demo {

namespace fs = std::filesystem;

TreeCopy::TreeCopy(const fs::path& original) : path_(original.filename().string()) {
    const graft::FileContents contents = graft::disk_files()->read(original.generic_string());
    if (!contents) {
        throw std::runtime_error("cannot read " + original.string() + ": " + std::string{contents.reason()});
    }
    text_ = contents.bytes();
    do {
        folder_ = fs::absolute(fs::temp_directory_path()) /
                  ("graft-demo-" + std::to_string(std::random_device{}()));
    } while (!fs::create_directory(folder_));
    fs::copy_file(original, folder_ / path_);
    fs::current_path(folder_);
}

TreeCopy::~TreeCopy() {
    std::error_code ignored;
    fs::current_path(previous_folder_, ignored);
    fs::remove_all(folder_, ignored);
}

void TreeCopy::save(std::initializer_list<Edit> edits) {
    for (const auto& [before, after] : edits) {
        const std::size_t found = text_.find(before);
        if (found == std::string::npos) {
            throw std::runtime_error(path_ + " does not contain " + std::string{before});
        }
        text_.replace(found, before.size(), after);
    }
    // Renaming keeps the watcher from seeing half a file.
    const fs::path draft = folder_ / "draft";
    if (!(std::ofstream{draft, std::ios::binary} << text_ << std::flush)) {
        throw std::runtime_error("cannot write " + draft.string());
    }
    fs::rename(draft, folder_ / path_);
}

}  // namespace demo
