#include "import/leaf_kinds.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "import/names.hpp"

namespace graft::importer {

namespace {

using Leaves = std::vector<Element*>;

void gather_game_leaves(Element& element, std::map<std::string, Leaves>& by_type) {
    if (element.children.empty() && !element.callee) {
        by_type[element.type].push_back(&element);
    }
    for (Element& child : element.children) {
        gather_game_leaves(child, by_type);
    }
}

/// As "IsAlive", "cond_low_health" and "bh_has_target" do.
bool reads_as_a_question(std::string_view name) {
    static const std::set<std::string> openers{"is",  "are",    "was",  "has",
                                               "can", "should", "cond", "condition"};
    const std::vector<std::string> words = lower_case_words(name);
    const bool has_prefix = words.size() > 2 && words[0].size() <= 2;
    return words.size() > 1 && (openers.contains(words[0]) || (has_prefix && openers.contains(words[1])) ||
                                words.back() == "condition");
}

}  // namespace

void settle_leaf_kinds(Source& source, const std::vector<std::string>& named, Report& report) {
    std::map<std::string, Leaves> by_type;
    for (SourceTree& tree : source.trees) {
        if (tree.root) {
            gather_game_leaves(*tree.root, by_type);
        }
    }
    const Location& file = source.trees[source.main].location;
    for (const std::string& name : named) {
        if (!by_type.contains(name) || !by_type[name].front()->is_custom) {
            throw Refusal{file, "--condition names " + detail::in_quotes(name) +
                                    ", but none of the game's leaves in these trees has that type"};
        }
    }
    const bool guesses = source.trees[source.main].library != Library::BehaviorTreeCpp;
    std::string unknown;
    for (const auto& [type, leaves] : by_type) {
        if (!leaves.front()->is_custom) {
            continue;
        }
        std::string& kind = source.models[type].kind;
        for (const Element* leaf : leaves) {
            kind = kind.empty() ? leaf->kind : kind;
        }
        if (std::ranges::find(named, type) != named.end()) {
            kind = "condition";
        } else if (kind.empty() && guesses && reads_as_a_question(type)) {
            kind = "condition";
            report.warn(*leaves.front(),
                        "is listed as a condition because of its name; if it can run for "
                        "several ticks, make its kind \"action\" in graft.nodes.json");
        } else if (kind.empty() && guesses) {
            unknown += (unknown.empty() ? "" : ", ") + detail::in_quotes(type);
        }
    }
    if (!unknown.empty()) {
        report.warn(file,
                    "the source does not say what these are, so they are listed as actions: " + unknown +
                        "; name each that is a condition with --condition, so that it can guard");
    }
}

}  // namespace graft::importer
