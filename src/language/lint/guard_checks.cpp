#include <algorithm>
#include <unordered_map>
#include <utility>

#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"
#include "language/expr/lexer.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

namespace {

/// The part of a sequence's guard that is one whatever kinds the assumed types have.
std::span<const NodeIndex> sure_guard(const Node& sequence, AllResults possible) {
    const auto guard = std::span{sequence.children}.first(sequence.guard_length);
    const auto doubt =
        std::ranges::find_if(guard, [&](NodeIndex child) { return possible[child].has_assumed; });
    return {guard.begin(), doubt};
}

/// Whether it is a decorator that hands its child's finish on as it is.
bool passes_finish_on(const LintedTree& tree, NodeIndex index) {
    const Results& results = tree.results(index);
    return results.children == ChildPolicy::Only && results.after_success == Statuses{Status::Success} &&
           results.after_failure == Statuses{Status::Failure};
}

void check_refusal(const LintedTree& tree, NodeIndex after_guard) {
    NodeIndex index = after_guard;
    while (passes_finish_on(tree, index) && !tree.node(index).type->traits.can_refuse) {
        index = tree.node(index).children.front();
    }
    if (tree.node(index).type->traits.can_refuse && tree.results(index).alone.has(Status::Failure)) {
        const std::string name = tree.name(index);
        const JsonRef sequence = tree.source(tree.node(after_guard).parent).json;
        const JsonRef decorator = tree.source(after_guard).json;
        // Its params might read the sequence's own keys.
        const bool can_move =
            index == after_guard && !sequence.find("blackboard") && !decorator.find("blackboard");
        tree.warn(Warning::CooldownAfterGuard, after_guard,
                  "after a guard, " + name +
                      " lets it interrupt in vain while it refuses its child, and does not make it fire when "
                      "that is over; put the " +
                      name + " around the sequence",
                  index != after_guard ? std::vector{tree.where_is(index)} : std::vector<Note>{}, {},
                  can_move ? put_around(decorator, sequence) : Repair{});
    }
}

bool is_written(const Argument& argument) {
    return argument.spec != nullptr && writes_key(*argument.spec);
}

std::vector<std::string_view> keys_read_by(const Argument& argument) {
    if (argument.form == Argument::Form::Literal || is_written(argument)) {
        return {};
    }
    if (argument.form == Argument::Form::Key) {
        return {argument.value.text()};
    }
    std::vector<std::string_view> names;
    Lexer lexer{argument.value.text()};
    Token before;
    for (Token token = lexer.next(); token.kind != TokenKind::End;) {
        const Token after = lexer.next();
        if (token.kind == TokenKind::Name && !before.is(".") && !after.is("(")) {
            names.push_back(token.text);
        }
        before = std::exchange(token, after);
    }
    return names;
}

/// Finds guards whose keys only services on the watch's own path keep current. It takes nodes in tree order.
class ServiceChecker {
public:
    ServiceChecker(const LintedTree& tree, std::span<const WatchPath> paths) : tree_(tree), paths_(paths) {}

    void add_service(NodeIndex service) {
        for (const Argument& argument : tree_.source(service).arguments) {
            if (is_written(argument)) {
                const Writer writer{service, argument.value.text()};
                Writer& highest = writers_.try_emplace(storage_of(service, writer.key), writer).first->second;
                highest = owner_of(highest).end > service ? highest : writer;
            }
        }
    }

    /// `predicate` is one that watches tick.
    void check_predicate(NodeIndex predicate) const {
        for (NodeIndex index = predicate; index < tree_.node(predicate).end && !writers_.empty(); ++index) {
            for (const Argument& argument : tree_.source(index).arguments) {
                if (tree_.node(index).type->kind == NodeKind::Condition) {
                    check_reads(index, argument);
                }
            }
        }
    }

private:
    struct Writer {
        NodeIndex service;
        std::string_view key;
    };

    [[nodiscard]] const Node& owner_of(const Writer& writer) const {
        return tree_.node(tree_.node(writer.service).parent);
    }

    /// The same for a key and its aliases, and for a global in each file that declares it.
    [[nodiscard]] const void* storage_of(NodeIndex user, std::string_view key) const {
        const KeySlot* slot = tree_.keys().find(tree_.node(user).scope, name_hash(key));
        return slot != nullptr && slot->ref.global != nullptr ? slot->ref.global
                                                              : static_cast<const void*>(slot);
    }

    void check_reads(NodeIndex condition, const Argument& argument) const {
        for (const std::string_view key : keys_read_by(argument)) {
            const auto found = writers_.find(storage_of(condition, key));
            if (found == writers_.end() || owner_of(found->second).end <= condition) {
                continue;
            }
            const Writer& writer = found->second;
            const NodeIndex owner = tree_.node(writer.service).parent;
            if (owner >= paths_[condition].top &&
                (tree_.node(owner).guard_length > 0 || paths_[owner].is_watched)) {
                tree_.warn(
                    Warning::ServiceFeedsOwnGuard, writer.service,
                    "this service writes " + in_quotes(writer.key) +
                        " for its own node's guard, but does not run while that guard is watched; move it "
                        "up to the selector above",
                    {{"the guard reads it", tree_.node(condition).location()}}, {},
                    move_up(writer.service, tree_.node(paths_[condition].top).parent));
            }
        }
    }

    /// A service can move only where it sees the same keys.
    [[nodiscard]] Repair move_up(NodeIndex service, NodeIndex selector) const {
        if (selector == no_node || !tree_.node(selector).type->traits.watches_guards) {
            return {};
        }
        for (NodeIndex above = tree_.node(service).parent; above != selector;
             above = tree_.node(above).parent) {
            if (tree_.source(above).json.find("blackboard") ||
                tree_.node(tree_.node(above).parent).is_subtree()) {
                return {};
            }
        }
        return move_service(tree_.source(service).json, tree_.source(selector).json);
    }

    const LintedTree& tree_;
    std::span<const WatchPath> paths_;
    /// For each key: the highest service above the current node that writes it, or one that is left behind.
    std::unordered_map<const void*, Writer> writers_;
};

}  // namespace

void check_guards(const LintedTree& tree, AllResults possible, std::span<const WatchPath> paths) {
    ServiceChecker services{tree, paths};
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        const Node& node = tree.node(index);
        for (const NodeIndex service : node.services) {
            services.add_service(service);
        }
        const std::span<const NodeIndex> guard = sure_guard(node, possible);
        if (!guard.empty() && guard.size() < node.children.size()) {
            check_refusal(tree, node.children[guard.size()]);
        }
        const bool ticks_predicates = node.type->is_selector() && node.abort.lower_priority;
        for (const NodeIndex child : ticks_predicates ? std::span{node.children} : guard) {
            if (tree.node(child).is_predicate && !possible[child].has_assumed) {
                services.check_predicate(child);
            }
        }
    }
}

}  // namespace graft::detail
