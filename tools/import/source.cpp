#include "import/source.hpp"

#include <algorithm>
#include <cstdint>

#include "base/known.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "import/report.hpp"

namespace graft::importer {

namespace {

void gather_calls(const Element& element, std::vector<const Element*>& calls) {
    if (element.callee) {
        calls.push_back(&element);
    }
    for (const Element& child : element.children) {
        gather_calls(child, calls);
    }
}

std::vector<const Element*> calls_of(const SourceTree& tree) {
    std::vector<const Element*> calls;
    if (tree.root) {
        gather_calls(*tree.root, calls);
    }
    return calls;
}

void check_depth(const Location& location, std::size_t depth) {
    if (depth > detail::limits::node_depth) {
        throw Refusal{location, "nodes are nested deeper than the limit of " +
                                    std::to_string(detail::limits::node_depth)};
    }
}

class CallOrder {
public:
    explicit CallOrder(const Source& source) : source_(source), marks_(source.trees.size()) {}

    void visit(std::size_t tree, std::size_t depth) {
        if (marks_[tree] == Mark::Done) {
            return;
        }
        marks_[tree] = Mark::OnChain;
        for (const Element* call : calls_of(source_.trees[tree])) {
            if (marks_[*call->callee] == Mark::OnChain) {
                throw Refusal{call->location, "the tree " +
                                                  detail::in_quotes(source_.trees[*call->callee].name) +
                                                  " runs itself here; subtrees cannot form a cycle"};
            }
            check_depth(call->location, depth + 1);
            visit(*call->callee, depth + 1);
        }
        marks_[tree] = Mark::Done;
        order.push_back(tree);
    }

    std::vector<std::size_t> order;

private:
    enum class Mark : std::uint8_t { Unseen, OnChain, Done };

    const Source& source_;
    std::vector<Mark> marks_;
};

}  // namespace

std::optional<std::string_view> Element::find(std::string_view name) const {
    const auto found = std::ranges::find(attributes, name, &Attribute::name);
    return found != attributes.end() ? std::optional<std::string_view>{found->value} : std::nullopt;
}

const Port* Model::find(std::string_view name) const {
    const auto found = std::ranges::find(ports, name, &Port::name);
    return found != ports.end() ? &*found : nullptr;
}

std::vector<std::size_t> callees_first(const Source& source) {
    CallOrder search{source};
    for (std::size_t tree = 0; tree < source.trees.size(); ++tree) {
        search.visit(tree, 1);
    }
    return search.order;
}

std::vector<bool> find_called(const Source& source) {
    std::vector<bool> called(source.trees.size());
    for (const SourceTree& tree : source.trees) {
        for (const Element* call : calls_of(tree)) {
            called[detail::known(call->callee)] = true;
        }
    }
    return called;
}

std::optional<std::size_t> first_top_tree(const Source& source) {
    const std::vector<bool> called = find_called(source);
    for (const bool must_be_top : {true, false}) {
        for (std::size_t index = 0; index < source.trees.size(); ++index) {
            if (source.trees[index].root && !(must_be_top && called[index])) {
                return index;
            }
        }
    }
    return std::nullopt;
}

void Budget::spend_node(const Location& location, std::size_t depth) {
    check_depth(location, depth);
    if (++nodes_ > detail::limits::nodes) {
        throw Refusal{location,
                      "there are more nodes than the limit of " + std::to_string(detail::limits::nodes)};
    }
}

void Budget::spend_text(const Location& location, std::size_t bytes) {
    constexpr std::size_t most_mebibytes = 128;
    bytes_ += bytes;
    if (bytes_ > most_mebibytes << 20U) {
        throw Refusal{location, "written out, these trees would be larger than the limit of " +
                                    std::to_string(most_mebibytes) + " MiB"};
    }
}

void check_port_count(const Location& location, std::size_t count) {
    constexpr std::size_t most_ports = 1000;
    if (count > most_ports) {
        throw Refusal{location, "there are more ports or properties here than the limit of " +
                                    std::to_string(most_ports)};
    }
}

}  // namespace graft::importer
