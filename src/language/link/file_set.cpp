#include "language/link/file_set.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/reader/tree_reader.hpp"

namespace graft::detail {

const SourceTree* FileSet::open(const std::string& path) {
    const File& file = visit(path, nullptr, {});
    return file.can_expand ? file.tree.get() : nullptr;
}

const SourceTree* FileSet::open_mounted(const std::string& path, std::size_t depth, Extent& whole) {
    const SourceTree* const tree = open(path);
    if (tree == nullptr) {
        return nullptr;
    }
    const Extent& own = extent_of(*tree);
    whole = {whole.nodes + own.nodes, std::max(whole.depth, depth + own.depth), whole.parts + own.parts};
    if (!whole.excess().empty()) {
        problems_.error({path}, std::string{whole.excess()});
        return nullptr;
    }
    return tree;
}

const SourceTree* FileSet::find(const SourceTree& caller, const std::string& path) const {
    const auto found = files_.find(path);
    return found != files_.end() && !cycles_.contains({&caller, path}) ? found->second.tree.get() : nullptr;
}

const SharedContents& FileSet::contents_of(const std::string& path) {
    SharedContents& contents = contents_[path];
    if (!contents) {
        contents = reader_(path);
    }
    return contents;
}

FileSet::File& FileSet::visit(const std::string& path, const SubtreeUse* use, const Extent& above) {
    const auto [entry, is_new] = files_.try_emplace(path);
    File& file = entry->second;
    const SharedContents& contents = contents_of(path);
    if (is_new && use != nullptr) {
        problems_.add_use(path, use->field.location());
    }
    if (!*contents) {
        const std::string what = use != nullptr ? "the subtree " + in_quotes(path) : "this file";
        problems_.error(use != nullptr ? use->field.location() : Location{path},
                        "cannot read " + what + ": " + std::string{contents->reason()});
    } else if (is_new) {
        file.tree = read(path, contents->bytes());
    }
    if (is_new && file.tree) {
        file.extent = file.tree->extent;
        chain_.push_back(path);
        file.can_expand = std::ranges::all_of(file.tree->subtrees, [&](const SubtreeUse& subtree) {
            return add_subtree(file, subtree, above);
        });
        chain_.pop_back();
    }
    return file;
}

std::unique_ptr<SourceTree> FileSet::read(const std::string& path, std::string_view bytes) {
    auto tree = std::make_unique<SourceTree>();
    tree->document = Document::parse(path, bytes, problems_);
    if (!tree->document) {
        return nullptr;
    }
    if (!read_tree(*tree, names_, schema_, problems_)) {
        spare_documents_.emplace(path, std::move(tree->document));
        return nullptr;
    }
    return tree;
}

DocumentMap FileSet::take_documents() {
    for (auto& [path, file] : files_) {
        if (file.tree) {
            spare_documents_.emplace(path, std::move(file.tree->document));
        }
    }
    return std::exchange(spare_documents_, {});
}

Leftovers FileSet::take_trees() {
    Leftovers trees;
    for (auto& [path, file] : files_) {
        trees.add(std::move(file.tree));
    }
    return trees;
}

bool FileSet::add_subtree(File& file, const SubtreeUse& use, const Extent& above) {
    const auto fits = [&](const Extent& extent) {
        const std::string_view excess = extent.excess();
        if (!excess.empty()) {
            problems_.error(use.field.location(), std::string{excess});
        }
        return excess.empty() && !problems_.is_full();
    };
    // No further file is read once those that lead to it are too much.
    const Extent so_far{above.nodes + file.extent.nodes, above.depth + use.depth,
                        above.parts + file.extent.parts};
    if (!fits({so_far.nodes, so_far.depth + 1, so_far.parts})) {
        return false;
    }
    if (report_cycle(use)) {
        cycles_.emplace(file.tree.get(), use.path);
        return true;
    }
    const File& subtree = visit(use.path, &use, so_far);
    if (!subtree.can_expand) {
        return false;
    }
    file.extent.nodes += subtree.extent.nodes;
    file.extent.parts += subtree.extent.parts;
    file.extent.services_and_states += subtree.extent.services_and_states;
    file.extent.depth = std::max(file.extent.depth, use.depth + subtree.extent.depth);
    return fits(file.extent);
}

bool FileSet::report_cycle(const SubtreeUse& use) {
    const KeptContents& contents = *contents_of(use.path);
    // Only equal texts can be one file, and that is quicker to tell than asking the disk.
    const auto first = std::ranges::find_if(chain_, [&](const std::string& link) {
        return link == use.path ||
               (*contents_.at(link) == contents && names_.identity(link) == names_.identity(use.path));
    });
    if (first != chain_.end() && !problems_.is_full()) {
        std::string chain;
        for (auto link = first; link != chain_.end(); ++link) {
            chain += *link + " -> ";
        }
        problems_.error(use.field.location(),
                        "a cycle of subtrees, in which a file reaches itself: " + chain + use.path);
    }
    return first != chain_.end();
}

}  // namespace graft::detail
