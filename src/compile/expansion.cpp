#include "compile/expansion.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "compile/binder.hpp"
#include "compile/scope_builder.hpp"
#include "program/watch.hpp"

namespace graft::detail {

namespace {

/// Where a node is being added.
struct Site {
    NodeIndex parent = no_node;
    ScopeIndex scope = no_scope;
    const std::string* file = nullptr;
    /// The `enter` or `exit` that it is inside, if any.
    const SourceNode* hook = nullptr;
};

class Expansion {
public:
    Expansion(const FileSet& files, const Catalog& catalog, GlobalLinker& globals, Program& program,
              Problems& problems)
        : files_(files),
          catalog_(catalog),
          program_(program),
          problems_(problems),
          scopes_(program, globals, problems) {}

    void add_top(const SourceTree& file) {
        program_.keys.top = scopes_.add_top_scope(file);
        add(file.root, {.scope = program_.keys.top, .file = note_file(file)});
    }

private:
    Node& node(NodeIndex index) { return program_.nodes[index]; }
    Binder binder(ScopeIndex scope) { return {program_, scope, catalog_, problems_}; }
    const std::string* note_file(const SourceTree& file) {
        return &*program_.files.insert(file.document->path()).first;
    }

    void add(const SourceNode& source, const Site& site) {
        const NodeIndex index = begin_node(source, site);
        Site inside{index, node(index).scope, site.file, site.hook};
        for (const SourceNode& service : source.services) {
            add(service, inside);
        }
        for (const SourceNode& child : source.children) {
            const bool is_hook = node(index).role() == Role::State && child.identity.label != "child";
            inside.hook = is_hook ? &child : site.hook;
            add(child, inside);
        }
        if (node(index).role() == Role::SubTree) {
            add_subtree(source, inside);
        }
        end_node(source, site, index);
    }

    NodeIndex begin_node(const SourceNode& source, const Site& site) {
        const auto index = static_cast<NodeIndex>(program_.nodes.size());
        Node& added = program_.nodes.emplace_back();
        added.type = source.type != nullptr ? source.type : &assumed_leaf();
        added.identity = source.identity;
        added.file = site.file;
        added.line = source.line;
        added.column = source.column;
        added.parent = site.parent;
        added.abort = source.abort;
        added.interval = source.interval;
        added.jitter = source.jitter;
        if (site.parent != no_node) {
            auto& siblings = added.type->kind == NodeKind::Service ? node(site.parent).services
                                                                   : node(site.parent).children;
            added.rank = static_cast<std::uint32_t>(siblings.size());
            siblings.push_back(index);
        }
        if (source.weight) {
            added.weight = binder(site.scope).term(*source.weight, &builtin_type(ValueKind::Float));
        }
        added.scope = scopes_.add_node_scope(source.keys, index, site.scope);
        added.object = binder(added.scope).instantiate(*added.type, source.arguments);
        return index;
    }

    void add_subtree(const SourceNode& source, const Site& inside) {
        if (const SourceTree* file = files_.find(source.subtree_path)) {
            Binder caller = binder(inside.scope);
            const ScopeIndex scope =
                scopes_.add_subtree_scope(*file, inside.parent, source.arguments, caller);
            add(file->root, {inside.parent, scope, note_file(*file), inside.hook});
        }
    }

    void end_node(const SourceNode& source, const Site& site, NodeIndex index) {
        Node& ended = node(index);
        ended.end = static_cast<NodeIndex>(program_.nodes.size());
        const auto first_other =
            std::ranges::find_if(ended.children, [&](NodeIndex child) { return !node(child).is_predicate; });
        const Role role = ended.role();
        const bool combines =
            role == Role::Inverter || role == Role::SubTree ||
            ((is_sequence(role) || is_selector(role)) && !ended.abort.self && !ended.abort.lower_priority);
        ended.is_predicate = ended.services.empty() &&
                             (ended.type->kind == NodeKind::Condition ||
                              (combines && !ended.children.empty() && first_other == ended.children.end()));
        if (is_sequence(role) && ended.abort.lower_priority) {
            ended.guard_length = static_cast<std::uint32_t>(first_other - ended.children.begin());
        }
        ended.is_watchable = can_fire(program_, ended);
        if (role == Role::State) {
            configure_state(ended, program_.nodes);
        } else if (role == Role::Machine) {
            end_machine(source, site, ended);
        }
    }

    void end_machine(const SourceNode& source, const Site& site, Node& machine) {
        if (site.hook != nullptr) {
            const bool same_file = &site.hook->json.document() == &source.json.document();
            problems_.error(
                (same_file ? source : *site.hook).json.location(),
                "a state machine cannot be inside " + in_quotes(site.hook->identity.label) +
                    ", which gets only one tick" +
                    (same_file ? "" : "; this reaches the one at " + to_string(machine.location())));
        }
        MachineRules rules{bind_transitions(source, machine), {}};
        for (const SourceNode& child : source.children) {
            if (child.type == &state_type()) {
                rules.states.push_back({child.is_final, bind_transitions(child, machine)});
            }
        }
        configure_machine(machine, std::move(rules));
    }

    std::vector<Transition> bind_transitions(const SourceNode& owner, const Node& machine) {
        std::vector<Transition> transitions;
        for (const SourceTransition& source : owner.transitions) {
            Transition& transition = transitions.emplace_back(Transition{source.rule});
            if (source.when) {
                const Argument when{Argument::Form::Expression, source.when, source.when};
                transition.when = binder(machine.scope).term(when, &builtin_type(ValueKind::Bool));
            } else if (source.rule.when_child) {
                check_predicate(node(machine.children[*source.rule.when_child]));
            }
        }
        return transitions;
    }

    void check_predicate(const Node& when) {
        const bool is_broken_subtree = when.role() == Role::SubTree && when.children.empty();
        if (!when.is_predicate && !is_broken_subtree) {
            problems_.error(when.location(),
                            R"("when" must be a predicate: conditions, alone or under inverters, )"
                            "sequences and selectors, with no actions, services or aborts");
        }
    }

    const FileSet& files_;
    const Catalog& catalog_;
    Program& program_;
    Problems& problems_;
    ScopeBuilder scopes_;
};

}  // namespace

void expand(const SourceTree& top, const FileSet& files, const Catalog& catalog, GlobalLinker& globals,
            Program& program, Problems& problems) {
    Expansion{files, catalog, globals, program, problems}.add_top(top);
}

}  // namespace graft::detail
