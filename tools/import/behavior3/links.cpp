#include "import/behavior3/links.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "import/names.hpp"

namespace graft::importer::behavior3 {

namespace {

/// The editor gives each tree one, and that is the name of a node that runs the tree.
bool is_uuid(std::string_view name) {
    return name.size() == 36 && std::ranges::count(name, '-') == 4 &&
           name.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

/// behavior3js has no subtrees, so games write a node for that, and give it the tree's name as a property.
bool is_named_for_running_a_tree(const std::string& type) {
    static const std::set<std::string> names{"tree",     "subtree",     "runtree",  "runsubtree",
                                             "calltree", "callsubtree", "exectree", "runbehavior"};
    std::string joined;
    for (const std::string& word : lower_case_words(type)) {
        joined += word;
    }
    return names.contains(joined);
}

class Linker {
public:
    /// With `trusts_names`, a leaf of no declared kind runs the tree that has its name.
    Linker(const Source& source, const std::vector<std::string>& ids, bool trusts_names, Report& report)
        : source_(source), trusts_names_(trusts_names), report_(report) {
        for (std::size_t index = 0; index < ids.size(); ++index) {
            by_id_[ids[index]].insert(index);
            by_name_[source.trees[index].name].insert(index);
            by_file_[stem_of(source.trees[index].location.file)].insert(index);
        }
    }

    void link(Element& element) const {
        if (element.is_custom && element.children.empty()) {
            link_leaf(element);
        }
        for (Element& child : element.children) {
            link(child);
        }
    }

private:
    using Index = std::map<std::string, std::set<std::size_t>>;

    void link_leaf(Element& element) const {
        const bool is_declared = source_.models.contains(element.type);
        if (!is_declared) {
            element.callee = find_in(by_id_, element.type, element);
            element.kind = is_uuid(element.type) ? "tree" : element.kind;
        }
        if (!element.callee && !is_declared &&
            ((element.kind.empty() && trusts_names_) || element.kind == "tree")) {
            guess(element, element.type);
        }
        if (!element.callee && element.kind == "tree") {
            guess(element, element.label);
        }
        if (!element.callee && is_named_for_running_a_tree(element.type)) {
            for (auto property = element.attributes.begin(); property != element.attributes.end();
                 ++property) {
                if (guess(element, property->value)) {
                    element.attributes.erase(property);
                    return;
                }
            }
        }
    }

    bool guess(Element& element, const std::string& name) const {
        for (const auto& [index, key] :
             {std::pair{&by_id_, name}, {&by_name_, name}, {&by_file_, stem_of(name)}}) {
            element.callee = element.callee ? element.callee : find_in(*index, key, element);
        }
        // An action may well have the name of a tree in its own file.
        if (element.callee && element.kind.empty() && element.type == name &&
            source_.trees[*element.callee].location.file == element.location.file) {
            element.callee.reset();
        }
        if (element.callee) {
            report_.warn(element, "is taken to run the tree " +
                                      detail::in_quotes(source_.trees[*element.callee].name));
        }
        return element.callee.has_value();
    }

    /// Of several, the one in the caller's file.
    [[nodiscard]] std::optional<std::size_t> find_in(const Index& index, const std::string& key,
                                                     const Element& caller) const {
        const auto found = index.find(key);
        if (key.empty() || found == index.end()) {
            return std::nullopt;
        }
        const std::set<std::size_t>& trees = found->second;
        const auto is_beside = [&](std::size_t tree) {
            return source_.trees[tree].location.file == caller.location.file;
        };
        if (trees.size() == 1) {
            return *trees.begin();
        }
        if (std::ranges::count_if(trees, is_beside) == 1) {
            return *std::ranges::find_if(trees, is_beside);
        }
        if (&index == &by_file_) {
            return std::nullopt;
        }
        throw Refusal{caller.location,
                      subject_of(caller) + " runs the tree " + detail::in_quotes(key) + ", but " +
                          std::to_string(trees.size()) + " trees go by that name, one in " +
                          detail::in_quotes(source_.trees[*trees.begin()].location.file) + " and one in " +
                          detail::in_quotes(source_.trees[*trees.rbegin()].location.file)};
    }

    const Source& source_;
    bool trusts_names_;
    Report& report_;
    Index by_id_;
    Index by_name_;
    Index by_file_;
};

void link_all(Source& source, const std::vector<std::string>& ids, bool trusts_names, Report& report) {
    const Linker linker{source, ids, trusts_names, report};
    for (SourceTree& tree : source.trees) {
        if (tree.root) {
            linker.link(*tree.root);
        }
    }
}

/// If the trees would then run each other in a circle, their namesakes are actions.
bool can_trust_names(Source trial, const std::vector<std::string>& ids) {
    try {
        Report rehearsal;
        link_all(trial, ids, true, rehearsal);
        return callees_first(trial).size() == ids.size();
    } catch (const Refusal&) {
        return false;
    }
}

}  // namespace

void link_trees(Source& source, const std::vector<std::string>& ids, Report& report) {
    link_all(source, ids, can_trust_names(source, ids), report);
}

}  // namespace graft::importer::behavior3
