#include "world/observe/run_counts.hpp"

#include <map>
#include <tuple>
#include <utility>

#include "engine/pair/pairing.hpp"

namespace graft::detail {

void RunCounts::restart(bool is_counting) {
    is_counting_ = is_counting;
    trees_.clear();
    update();
}

void RunCounts::update() {
    trees_.resize(is_counting_ ? library_.size() : 0);
    std::vector<std::pair<TreeIndex, Tree>> replaced;
    for (TreeIndex tree = 0; tree < trees_.size(); ++tree) {
        if (const std::shared_ptr<const Program>& program = library_.program(tree);
            trees_[tree].program != program) {
            Tree next{program, std::make_unique<RunCounter>(program), library_.base_of(tree),
                      library_.id(tree)};
            replaced.emplace_back(tree, std::exchange(trees_[tree], std::move(next)));
        }
    }
    for (const auto& [tree, former] : replaced) {
        // The counts of a variant that is gone go to its base.
        const Tree& heir = trees_[trees_[tree].id == former.id ? tree : former.base];
        if (former.id && heir.id == former.id) {
            hand_on(former, heir);
        }
    }
}

void RunCounts::hand_on(const Tree& former, const Tree& heir) {
    const Pairing pairing = pair_nodes(former.program->nodes, heir.program->nodes);
    for (NodeIndex node = 0; node < pairing.counterparts.size(); ++node) {
        if (pairing.counterparts[node] != no_node) {
            heir.counter->add(pairing.counterparts[node], former.counter->count(node));
        }
    }
}

std::vector<NodeRuns> RunCounts::list() const {
    std::map<std::tuple<std::string, int, int>, std::pair<const Node*, std::uint64_t>> by_place;
    for (const Tree& tree : trees_) {
        const Vector<Node>& nodes = tree.program->nodes;
        for (NodeIndex index = 0; index < nodes.size(); ++index) {
            NodeIndex counted = index;
            while (nodes[counted].is_flow() && !nodes[counted].children.empty()) {
                counted = nodes[counted].children.front();
            }
            auto& [node, count] = by_place[{*nodes[index].file, nodes[index].line, nodes[index].column}];
            node = &nodes[index];
            count += tree.counter->count(counted);
        }
    }
    std::vector<NodeRuns> runs;
    runs.reserve(by_place.size());
    for (const auto& [place, tally] : by_place) {
        runs.push_back(Access::make<NodeRuns>(tally.first->info(), tally.second));
    }
    return runs;
}

}  // namespace graft::detail
