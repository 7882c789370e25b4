#include "language/link/expansion.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "language/link/abort_roles.hpp"
#include "language/link/binder.hpp"
#include "language/link/event_linker.hpp"
#include "language/link/scope_builder.hpp"

namespace graft::detail {

namespace {

/// Where a node is being added.
struct Site {
    NodeIndex parent = no_node;
    ScopeIndex scope = no_scope;
    const SourceTree* file = nullptr;
    const String* path = nullptr;
    /// The `enter`, `exit` or `do` that it is inside, if any.
    const SourceNode* hook = nullptr;
    /// The nearest SubTree above it that has mounted a tree, if any.
    const MountSite* mount = nullptr;
};

class Expansion {
public:
    Expansion(const Mounts& mounts, FileSet& files, const Catalog& catalog, GlobalLinker& globals,
              LinkedTree& tree, BlockSpace& space, Problems& problems)
        : mounts_(mounts),
          files_(files),
          catalog_(catalog),
          tree_(tree),
          problems_(problems),
          scopes_(tree, space, globals, problems),
          events_(tree, problems) {}

    std::vector<const SourceNode*> add_top(const SourceTree& file) {
        extent_ = files_.extent_of(file);
        if (extent_.excess().empty()) {
            tree_.nodes.reserve(extent_.nodes + extent_.services_and_states);
        }
        tree_.keys.top = scopes_.add_top_scope(file);
        add(file.root, {.scope = tree_.keys.top, .file = &file, .path = note_file(file)});
        events_.finish();
        return std::move(sources_);
    }

private:
    Node& node(NodeIndex index) { return tree_.nodes[index]; }
    Binder binder(const Site& site, ScopeIndex scope) {
        return {tree_, *site.file, scope, catalog_, problems_};
    }
    const String* note_file(const SourceTree& file) {
        const auto [path, is_new] = tree_.files.insert(file.document->path());
        if (is_new) {
            events_.add_declarations(file);
        }
        return &*path;
    }

    /// `stand_in` takes the place of a type that was refused.
    void add(const SourceNode& source, const Site& site, const NodeType& stand_in = assumed_leaf()) {
        const NodeIndex index = begin_node(source, site, source.type != nullptr ? *source.type : stand_in);
        Site inside{index, node(index).scope, site.file, site.path, site.hook, site.mount};
        for (const SourceNode& service : source.services) {
            add(service, inside, assumed_service());
        }
        for (const SourceNode& child : source.children) {
            const bool is_hook = (node(index).is_state() && child.identity.label != "child") ||
                                 (node(index).is_machine() && child.json.name() == "do");
            inside.hook = is_hook ? &child : site.hook;
            add(child, inside);
        }
        inside.hook = site.hook;
        if (node(index).type->structure == Structure::KeyedSubTree) {
            add_mount(source, inside);
        } else if (node(index).is_subtree() && source.subtree_use) {
            add_subtree(files_.find(*site.file, site.file->subtrees[*source.subtree_use].path), source,
                        inside);
        }
        end_node(source, site, index);
    }

    NodeIndex begin_node(const SourceNode& source, const Site& site, const NodeType& type) {
        const auto index = static_cast<NodeIndex>(tree_.nodes.size());
        Node& added = tree_.nodes.emplace_back();
        sources_.push_back(&source);
        added.type = &type;
        added.identity = source.identity;
        added.children.reserve(source.children.size());
        added.file = site.path;
        added.line = source.line;
        added.column = source.column;
        added.parent = site.parent;
        added.abort = source.abort;
        added.interval = source.interval;
        added.jitter = source.jitter;
        added.runs_on_start = source.runs_on_start;
        added.is_forced = source.is_forced;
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
        added.object =
            params.instantiate(*added.type, source.arguments,
                               [&](const ParamDefinition& param, const ValueType& kept) -> const KeyRef& {
                                   KeySlot& key = scopes_.add_private_key(index, param.name, kept);
                                   key.is_for_comparing = param.form != ParamForm::AnyList;
                                   return key.ref;
                               });
        added.is_pure = type.kind == NodeKind::Condition && type.traits.is_pure && !params.has_bound_random();
        added.has_volatile_params = params.has_bound_random() || params.has_bound_clock();
        if (!type.traits.reads_event.empty() || !type.traits.sends_event.empty()) {
            events_.link_node(index, source, *site.file, params);
        }
        const bool has_group_pause =
            !type.traits.group_pause.empty() && source.json.find("params").find(type.traits.group_pause);
        tree_.has_quiet_game_nodes =
            tree_.has_quiet_game_nodes || (type.origin != Origin::Builtin && type.traits.lets_agent_sleep);
        tree_.place_takers += type.traits.takes_place.empty() ? 0U : 1U;
        tree_.group_pausers += has_group_pause ? 1U : 0U;
        tree_.uses_group = tree_.uses_group || has_group_pause || !type.traits.takes_place.empty();
        return index;
    }

    void add_mount(const SourceNode& source, Site inside) {
        const NodeIndex index = inside.parent;
        Binder caller = binder(inside, inside.scope);
        const KeySlot* key = source.tree_key ? caller.exact_key(*source.tree_key, &tree_type()) : nullptr;
        const std::string outer = inside.mount != nullptr ? inside.mount->address : "";
        node(index).site = make_accounted<const MountSite>(MountSite{
            key != nullptr ? &key->ref : nullptr, &scopes_.add_private_key(index, "tree", tree_type()).ref,
            outer + '/' + std::to_string(site_counts_[outer]++)});
        tree_.mount_sites.push_back(index);
        inside.mount = node(index).site.get();

        if (const auto mount = mounts_.find(inside.mount->address); mount != mounts_.end()) {
            node(index).mounted = mount->second.path;
            tree_.mounts.insert(*mount);
            add_subtree(files_.open_mounted(mount->second.file, depth_of(index), extent_), source, inside);
            return;
        }
        for (const Argument& param : source.arguments) {
            if (param.form != Argument::Form::Literal) {
                std::ignore = caller.term(param, nullptr);
            }
        }
    }

    std::size_t depth_of(NodeIndex index) {
        std::size_t depth = 0;
        for (; index != no_node; index = node(index).parent) {
            depth += node(index).is_state() ? 0U : 1U;
        }
        return depth;
    }

    /// Reading the files has found any cycle that does not pass through a key.
    bool reaches_itself(const SourceTree& file, const Site& inside) {
        for (NodeIndex above = inside.parent; inside.mount != nullptr && above != no_node;
             above = node(above).parent) {
            if (*node(above).file == file.document->path()) {
                problems_.error(node(inside.parent).location(), "a cycle of subtrees, in which the file " +
                                                                    in_quotes(file.document->path()) +
                                                                    " would reach itself");
                return true;
            }
        }
        return false;
    }

    void add_subtree(const SourceTree* file, const SourceNode& source, const Site& inside) {
        if (file == nullptr || reaches_itself(*file, inside)) {
            return;
        }
        Binder caller = binder(inside, inside.scope);
        const ScopeIndex scope = scopes_.add_subtree_scope(*file, inside.parent, source.arguments, caller);
        if (faulty_files_.contains(file)) {
            return;
        }
        const std::size_t errors_before = problems_.error_count() - misplaced_machines_;
        add(file->root, {inside.parent, scope, file, note_file(*file), inside.hook, inside.mount});
        if (problems_.error_count() - misplaced_machines_ > errors_before) {
            faulty_files_.insert(file);
        }
    }

    void end_node(const SourceNode& source, const Site& site, NodeIndex index) {
        Node& ended = node(index);
        ended.end = static_cast<NodeIndex>(tree_.nodes.size());
        // One whose nodes are missing has an error already, and gets the benefit of the doubt.
        find_abort_roles(ended, tree_.nodes, !source.json.find("children").is_array());
        if (ended.is_forced && ended.guard_length == 0 && source.json.find("children").is_array()) {
            problems_.error(
                source.json.find("force").name_location(),
                R"("force" needs a guard; give this sequence "abort": "lower_priority" or "both", and put a condition first)");
        }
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
                "a state machine cannot be inside " + in_quotes(site.hook->json.name()) +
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
        std::map<std::string, std::size_t> timer_counts;
        for (const SourceTransition& source : owner.transitions) {
            Transition& transition = rules.transitions.emplace_back(Transition{source.rule});
            events_.add_reader(source.json.find("event"), index, *site.file);
            if (transition.held_for) {
                // The name stays the same when other transitions are added.
                const std::string test = source.json.find("when").compact_text();
                const std::string name =
                    "for " + (&owner == sources_[index] ? "" : '.' + owner.identity.label) + ' ' +
                    std::to_string(name_hash(test)) + ' ' + std::to_string(timer_counts[test]++);
                transition.true_since =
                    &scopes_.add_private_key(index, name, builtin_type(ValueKind::Int)).ref;
                rules.has_timers = true;
            }
            if (source.when) {
                const Argument when{Argument::Form::Expression, source.when, source.when};
                transition.when = binder(site, machine.scope).term(when, &builtin_type(ValueKind::Bool));
            } else if (source.rule.when_child) {
                check_predicate(node(machine.children[*source.rule.when_child]));
            }
        }
        return make_accounted<const MachineRules>(std::move(rules));
    }

    void check_predicate(const Node& when) {
        if (!when.is_predicate) {
            problems_.error(when.location(),
                            R"("when" must be a predicate: conditions, alone or under inverters, )"
                            "sequences and selectors, with no actions, services or aborts");
        }
    }

    const Mounts& mounts_;
    FileSet& files_;
    const Catalog& catalog_;
    LinkedTree& tree_;
    Problems& problems_;
    ScopeBuilder scopes_;
    EventLinker events_;
    /// This counts the top file and the mounted ones so far, with their subtrees.
    Extent extent_;
    /// This counts the mount sites so far in the tree at each address.
    std::map<std::string, std::size_t> site_counts_;
    /// What each of the tree's nodes was made from.
    std::vector<const SourceNode*> sources_;
    /// Another use of these would only find the same errors again.
    std::set<const SourceTree*> faulty_files_;
    /// The one kind of error that depends on where a subtree is used.
    std::size_t misplaced_machines_ = 0;
};

}  // namespace

std::vector<const SourceNode*> expand(const SourceTree& top, const Mounts& mounts, FileSet& files,
                                      const Catalog& catalog, GlobalLinker& globals, LinkedTree& tree,
                                      BlockSpace& space, Problems& problems) {
    return Expansion{mounts, files, catalog, globals, tree, space, problems}.add_top(top);
}

}  // namespace graft::detail
