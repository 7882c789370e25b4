#include "tree_copy.hpp"

#include <fstream>
#include <random>
#include <stdexcept>
#include <utility>

namespace demo {

namespace fs = std::filesystem;

TreeCopy::TreeCopy(std::string name, std::string text) : path_(std::move(name)), text_(std::move(text)) {
    do {
        folder_ = fs::absolute(fs::temp_directory_path()) /
                  ("graft-demo-" + std::to_string(std::random_device{}()));
    } while (!fs::create_directory(folder_));
    save({});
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
