#include "language/link/expansion.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "language/link/abort_roles.hpp"
#include "language/link/binder.hpp"
#include "language/link/scope_builder.hpp"

namespace graft::detail {

namespace {

/// Where a node is being added.
struct Site {
    NodeIndex parent = no_node;
    ScopeIndex scope = no_scope;
    const SourceTree* file = nullptr;
    const std::string* path = nullptr;
    /// The `enter` or `exit` that it is inside, if any.
    const SourceNode* hook = nullptr;
};

class Expansion {
public:
    Expansion(const FileSet& files, const Catalog& catalog, GlobalLinker& globals, LinkedTree& tree,
              BlockSpace& space, Problems& problems)
        : files_(files),
          catalog_(catalog),
          tree_(tree),
          problems_(problems),
          scopes_(tree, space, globals, problems) {}

    std::vector<const SourceNode*> add_top(const SourceTree& file) {
        tree_.keys.top = scopes_.add_top_scope(file);
        add(file.root, {.scope = tree_.keys.top, .file = &file, .path = note_file(file)});
        std::ranges::sort(tree_.event_readers);
        return std::move(sources_);
    }

private:
    Node& node(NodeIndex index) { return tree_.nodes[index]; }
    Binder binder(const Site& site, ScopeIndex scope) {
        return {tree_, *site.file, scope, catalog_, problems_};
    }
    const std::string* note_file(const SourceTree& file) {
        return &*tree_.files.insert(file.document->path()).first;
    }

    /// `stand_in` takes the place of a type that was refused.
    void add(const SourceNode& source, const Site& site, const NodeType& stand_in = assumed_leaf()) {
        const NodeIndex index = begin_node(source, site, source.type != nullptr ? *source.type : stand_in);
        Site inside{index, node(index).scope, site.file, site.path, site.hook};
        for (const SourceNode& service : source.services) {
            add(service, inside, assumed_service());
        }
        for (const SourceNode& child : source.children) {
            const bool is_hook = node(index).is_state() && child.identity.label != "child";
            inside.hook = is_hook ? &child : site.hook;
            add(child, inside);
        }
        if (node(index).is_subtree()) {
            add_subtree(source, inside);
        }
        end_node(source, site, index);
    }

    NodeIndex begin_node(const SourceNode& source, const Site& site, const NodeType& type) {
        const auto index = static_cast<NodeIndex>(tree_.nodes.size());
        Node& added = tree_.nodes.emplace_back();
        sources_.push_back(&source);
        added.type = &type;
        added.identity = source.identity;
        added.file = site.path;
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
            added.weight = binder(site, site.scope).term(*source.weight, &builtin_type(ValueKind::Float));
        }
        added.scope = scopes_.add_node_scope(source.keys, index, site.scope);
        Binder params = binder(site, added.scope);
        added.object = params.instantiate(*added.type, source.arguments);
        added.is_pure = type.kind == NodeKind::Condition && type.traits.is_pure && !params.has_bound_random();
        if (!type.traits.reads_event.empty()) {
            name_event(source.json.find("params").find(type.traits.reads_event), index);
        }
        return index;
    }

    void add_subtree(const SourceNode& source, const Site& inside) {
        const SourceTree* file = files_.find(*inside.file, source.subtree_path);
        if (file == nullptr) {
            return;
        }
        Binder caller = binder(inside, inside.scope);
        const ScopeIndex scope = scopes_.add_subtree_scope(*file, inside.parent, source.arguments, caller);
        if (faulty_files_.contains(file)) {
            return;
        }
        const std::size_t errors_before = problems_.error_count() - misplaced_machines_;
        add(file->root, {inside.parent, scope, file, note_file(*file), inside.hook});
        if (problems_.error_count() - misplaced_machines_ > errors_before) {
            faulty_files_.insert(file);
        }
    }

    void end_node(const SourceNode& source, const Site& site, NodeIndex index) {
        Node& ended = node(index);
        ended.end = static_cast<NodeIndex>(tree_.nodes.size());
        // One whose nodes are missing has an error already, and gets the benefit of the doubt.
        find_abort_roles(ended, tree_.nodes, !source.json.find("children").is_array());
        if (ended.is_machine()) {
            end_machine(source, site, index);
        }
        if (ended.type->link != nullptr) {
            ended.type->link(ended, tree_.nodes);
        }
    }

    void end_machine(const SourceNode& source, const Site& site, NodeIndex index) {
        Node& machine = node(index);
        if (site.hook != nullptr) {
            ++misplaced_machines_;
            const bool same_file = &site.hook->json.document() == &source.json.document();
            problems_.error(
                (same_file ? source : *site.hook).json.location(),
                "a state machine cannot be inside " + in_quotes(site.hook->identity.label) +
                    ", which gets only one tick" +
                    (same_file ? "" : "; this reaches the one at " + to_string(machine.location())));
        }
        machine.rules = bind_rules(source, site, index);
        for (std::size_t rank = 0; rank < source.children.size(); ++rank) {
            if (Node& child = node(machine.children[rank]); child.is_state()) {
                child.rules = bind_rules(source.children[rank], site, index);
            }
        }
    }

    std::shared_ptr<const MachineRules> bind_rules(const SourceNode& owner, const Site& site,
                                                   NodeIndex index) {
        const Node& machine = node(index);
        MachineRules rules{{}, owner.is_final};
        for (const SourceTransition& source : owner.transitions) {
            Transition& transition = rules.transitions.emplace_back(Transition{source.rule});
            name_event(source.json.find("event"), index);
            if (source.when) {
                const Argument when{Argument::Form::Expression, source.when, source.when};
                transition.when = binder(site, machine.scope).term(when, &builtin_type(ValueKind::Bool));
            } else if (source.rule.when_child) {
                check_predicate(node(machine.children[*source.rule.when_child]));
            }
        }
        return std::make_shared<const MachineRules>(std::move(rules));
    }

    void name_event(JsonRef name, NodeIndex reader) {
        if (name.is_string()) {
            tree_.named_events.try_emplace(name_hash(name.text()), name.text());
            tree_.event_readers.emplace_back(name_hash(name.text()), reader);
        }
    }

    void check_predicate(const Node& when) {
        if (!when.is_predicate) {
            problems_.error(when.location(),
                            R"("when" must be a predicate: conditions, alone or under inverters, )"
                            "sequences and selectors, with no actions, services or aborts");
        }
    }

    const FileSet& files_;
    const Catalog& catalog_;
    LinkedTree& tree_;
    Problems& problems_;
    ScopeBuilder scopes_;
    /// What each of the tree's nodes was made from.
    std::vector<const SourceNode*> sources_;
    /// Another use of these would only find the same errors again.
    std::set<const SourceTree*> faulty_files_;
    /// The one kind of error that depends on where a subtree is used.
    std::size_t misplaced_machines_ = 0;
};

}  // namespace

std::vector<const SourceNode*> expand(const SourceTree& top, const FileSet& files, const Catalog& catalog,
                                      GlobalLinker& globals, LinkedTree& tree, BlockSpace& space,
                                      Problems& problems) {
    return Expansion{files, catalog, globals, tree, space, problems}.add_top(top);
}

}  // namespace graft::detail
