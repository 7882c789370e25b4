// The variants of a tree, in which SubTrees have the trees that keys hand them.

#include <algorithm>

#include "engine/pair/pairing.hpp"
#include "language/source/paths.hpp"
#include "world/library/tree_library.hpp"

namespace graft::detail {

namespace {

/// Returns the paths that were mounted in the earlier nodes, by the address of each counterpart that is still
/// empty.
std::map<std::string, std::string> missing_mounts(const Vector<Node>& earlier_nodes, const Program& program) {
    std::map<std::string, std::string> paths;
    const auto is_mount = [](const Node& node) { return !node.mounted.empty(); };
    if (std::ranges::none_of(earlier_nodes, is_mount)) {
        return paths;
    }
    const Pairing pairing = pair_nodes(earlier_nodes, program.nodes);
    for (NodeIndex index = 0; index < earlier_nodes.size(); ++index) {
        const NodeIndex counterpart = pairing.counterparts[index];
        const Node* const site = counterpart != no_node ? &program.nodes[counterpart] : nullptr;
        if (is_mount(earlier_nodes[index]) && site != nullptr && site->site && !is_mount(*site)) {
            paths.emplace(site->site->address, earlier_nodes[index].mounted);
        }
    }
    return paths;
}

Diagnostics all_but(const Diagnostics& known, const Diagnostics& all) {
    std::vector<Diagnostic> news;
    std::ranges::copy_if(all, std::back_inserter(news), [&](const Diagnostic& diagnostic) {
        return std::ranges::count(known, diagnostic.to_string(), &Diagnostic::to_string) == 0;
    });
    return Access::make<Diagnostics>(std::move(news));
}

}  // namespace

TreeLibrary::Loaded TreeLibrary::with_mount(TreeIndex tree, const std::string& address,
                                            const std::string& path) {
    const TreeIndex base = base_of(tree);
    Mounts mounts = trees_[tree].program->mounts;
    std::erase_if(mounts, [&](const auto& mount) { return (mount.first + '/').starts_with(address + '/'); });
    if (!path.empty()) {
        mounts[address] = {path, files_.names().name_tied_like(trees_[base].path, normal_path(path))};
    }
    for (const TreeIndex known : family_of(base)) {
        if (trees_[known].program->mounts == mounts) {
            return {known, {}};
        }
    }
    const Loaded added = add({.path = trees_[base].path, .program = nullptr, .base = base}, {}, mounts);
    return {added.tree, all_but(trees_[tree].warnings.copy(), added.diagnostics)};
}

TreeIndex TreeLibrary::with_mounts_of(TreeIndex base, const Vector<Node>& earlier_nodes) {
    TreeIndex tree = base;
    std::set<std::string> tried;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        for (const auto& [address, path] : missing_mounts(earlier_nodes, *trees_[tree].program)) {
            if (tried.insert(address).second) {
                tree = with_mount(tree, address, path).tree.value_or(tree);
                has_grown = true;
            }
        }
    }
    return tree;
}

Mounts TreeLibrary::mounts_after_edit(TreeIndex tree, FileMap& read) {
    const Tree& variant = trees_[tree];
    if (!variant.base) {
        return {};
    }
    const FileSet::Reader newest = newest_reader(read);
    const bool is_base_edited = std::ranges::any_of(
        trees_[*variant.base].program->files,
        [&](const std::string& file) { return *newest(file) != *files_.accepted_or_read(file); });
    Mounts mounts;
    // Each round finds the sites inside the trees of the last.
    for (bool has_grown = true; std::exchange(has_grown, false);) {
        Compilation trial{schema_, target_, newest, files_.names(), globals_};
        const CompiledTree compiled = trial.compile(variant.path, {}, mounts);
        if (!compiled.can_run) {
            break;
        }
        for (const auto& [address, path] : missing_mounts(variant.program->nodes, *compiled.program)) {
            const std::string file = files_.names().name_tied_like(variant.path, normal_path(path));
            // A file that was renamed along with the edit must not hold that back.
            if (*newest(file) || !is_base_edited) {
                has_grown = mounts.try_emplace(address, Mount{path, file}).second || has_grown;
            }
        }
    }
    return mounts;
}

std::vector<TreeIndex> TreeLibrary::family_of(TreeIndex base) const {
    std::vector<TreeIndex> family;
    for (TreeIndex tree = 0; tree < trees_.size(); ++tree) {
        if (base_of(tree) == base) {
            family.push_back(tree);
        }
    }
    return family;
}

std::vector<TreeIndex> TreeLibrary::edited_variants() const {
    std::vector<TreeIndex> variants;
    std::ranges::copy_if(trees_using(files_.changed()), std::back_inserter(variants),
                         [this](TreeIndex tree) { return base_of(tree) != tree; });
    return variants;
}

}  // namespace graft::detail
