#include "world/observe/outline_builder.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

namespace graft::detail {

namespace {

OutlineArgument outline_of(const Argument& argument) {
    const bool is_literal = argument.form == Argument::Form::Literal;
    return Access::make<OutlineArgument>(
        ArgumentFacts{.name = std::string{argument.field.name()},
                      .text = is_literal ? to_text(argument.value.json()) : argument.value.text(),
                      .is_key = argument.form == Argument::Form::Key,
                      .is_expression = argument.form == Argument::Form::Expression});
}

OutlineScope outline_of(const KeyTable& table, ScopeIndex index) {
    const KeyScope& scope = table.scopes[index];
    ScopeFacts facts{Scope::Node, scope.owner, {}};
    if (scope.kind != ScopeKind::Node) {
        facts.kind = scope.kind == ScopeKind::File ? Scope::Tree : Scope::Global;
    }
    for (const KeyScope::Entry& entry : scope.entries) {
        const bool is_alias = scope.kind == ScopeKind::File && entry.slot->scope != index;
        facts.keys.push_back(Access::make<OutlineKey>(
            KeyFacts{entry.name, entry.slot->ref.type->name, is_alias ? entry.slot->name : ""}));
    }
    std::ranges::sort(facts.keys, {}, &OutlineKey::name);
    return Access::make<OutlineScope>(std::move(facts));
}

/// Walks a program and its source side by side, in the order in which they were expanded.
class OutlineBuilder {
public:
    OutlineBuilder(const Program& program, const FileSet& files) : program_(program), files_(files) {
        nodes_.reserve(program.nodes.size());
    }

    void add(const SourceNode& source, const SourceTree& file) {
        const Node& node = program_.nodes[nodes_.size()];
        NodeFacts facts{written(source, node), node.parent, node.children, node.services, node.is_predicate,
                        node.guard_length,     {}};
        const Node& machine = node.is_state() ? program_.nodes[node.parent] : node;
        for (const SourceTransition& transition : source.transitions) {
            facts.transitions.push_back(describe(transition, machine));
        }
        nodes_.push_back(Access::make<OutlineNode>(std::move(facts)));

        for (const SourceNode& service : source.services) {
            add(service, file);
        }
        for (const SourceNode& child : source.children) {
            add(child, file);
        }
        if (node.is_subtree()) {
            const SourceTree& subtree = *files_.find(file, source.subtree_path);
            add(subtree.root, subtree);
        }
    }

    [[nodiscard]] std::vector<OutlineNode> take() { return std::move(nodes_); }

private:
    std::shared_ptr<const WrittenNode> written(const SourceNode& source, const Node& node) {
        std::shared_ptr<const WrittenNode>& known = written_[&source];
        if (!known) {
            known = std::make_shared<const WrittenNode>(describe(source, node));
        }
        return known;
    }

    [[nodiscard]] WrittenNode describe(const SourceNode& source, const Node& node) const {
        WrittenNode facts;
        facts.type = node.type->origin == Origin::Assumed ? source.json.find("type").text() : node.type->name;
        facts.kind = node.type->kind;
        facts.is_builtin = node.type->origin == Origin::Builtin;
        facts.is_machine = node.is_machine();
        facts.is_state = node.is_state();
        facts.is_final = source.is_final;
        facts.description = node.type->description;
        facts.id = node.identity.id;
        if (facts.is_state || (node.parent != no_node && program_.nodes[node.parent].is_state())) {
            facts.label = node.identity.label;
        }
        facts.comment = source.json.find("comment").text();
        facts.location = node.location();
        for (const Argument& argument : source.arguments) {
            facts.params.push_back(outline_of(argument));
        }
        if (source.weight) {
            facts.weight = std::make_shared<const OutlineArgument>(outline_of(*source.weight));
        }
        facts.abort = source.json.find("abort") ? source.json.find("abort").text() : "none";
        facts.subtree = node.identity.subtree;
        facts.interval = node.interval;
        facts.jitter = node.jitter;
        return facts;
    }

    static OutlineTransition describe(const SourceTransition& source, const Node& machine) {
        const JsonRef json = source.json;
        const TransitionRule& rule = source.rule;
        TransitionFacts facts;
        if (rule.finish == Status::Running) {
            facts.target = machine.children[rule.target];
        } else {
            facts.finish = rule.finish;
        }
        for (const std::size_t state : rule.except) {
            facts.except.push_back(machine.children[state]);
        }
        facts.event = json.find("event").text();
        facts.on = json.find("on").text();
        facts.after = rule.after;
        facts.when_expression = json.find("when").text();
        facts.when_predicate = rule.when_child ? machine.children[*rule.when_child] : no_node;
        facts.comment = json.find("comment").text();
        facts.location = json.location();
        return Access::make<OutlineTransition>(std::move(facts));
    }

    const Program& program_;
    const FileSet& files_;
    std::vector<OutlineNode> nodes_;
    std::unordered_map<const SourceNode*, std::shared_ptr<const WrittenNode>> written_;
};

}  // namespace

Outline build_outline(TreeLibrary& library, TreeIndex tree) {
    const Program& program = *library.program(tree);
    Problems reported_before;
    FileSet files = library.accepted_files(reported_before);
    const SourceTree& top = *files.open(library.path(tree));
    OutlineBuilder builder{program, files};
    builder.add(top.root, top);

    OutlineFacts facts{library.path(tree), builder.take(), {}};
    for (ScopeIndex scope = 0; scope < program.keys.scopes.size(); ++scope) {
        facts.scopes.push_back(outline_of(program.keys, scope));
    }
    return Access::make<Outline>(std::move(facts));
}

}  // namespace graft::detail
