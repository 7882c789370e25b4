#include "language/link/outline_builder.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/limits.hpp"
#include "language/reader/node_description.hpp"

namespace graft::detail {

namespace {

OutlineScope outline_of_scope(const KeyTable& table, ScopeIndex index, NodeIndex owner) {
    const KeyScope& scope = table.scopes[index];
    constexpr std::array public_kinds{Scope::Node, Scope::Tree, Scope::Group, Scope::Global};
    ScopeFacts facts{public_kinds.at(static_cast<std::size_t>(scope.kind)), owner, {}};

    for (const KeyScope::Entry& entry : scope.entries) {
        const bool is_alias = scope.kind == ScopeKind::File && entry.slot->scope != index;
        const ValueType* type = entry.slot->ref.type;
        facts.keys.push_back(Access::make<OutlineKey>(
            KeyFacts{entry.name, type != nullptr ? type->name : "", is_alias ? entry.slot->name : ""}));
    }
    std::ranges::sort(facts.keys, {}, &OutlineKey::name);
    return Access::make<OutlineScope>(std::move(facts));
}

std::vector<OutlineEvent> outline_of_events(const EventDeclarations& declarations) {
    std::vector<OutlineEvent> events;
    for (const auto& [hash, declaration] : declarations) {
        EventFacts facts{declaration.name, {}, declaration.keep};
        for (const auto& [name, type, field_hash] : declaration.fields) {
            facts.fields.push_back(
                Access::make<OutlineKey>(KeyFacts{name, type != nullptr ? type->name : "", ""}));
        }
        events.push_back(Access::make<OutlineEvent>(std::move(facts)));
    }
    std::ranges::sort(events, {}, &OutlineEvent::name);
    return events;
}

class OutlineBuilder {
public:
    OutlineBuilder(const OutlineSource& source, TreeSchema& schema) : source_(source), schema_(schema) {
        outline_.path = source.path;
    }

    OutlineFacts run() && {
        const auto top = source_.documents.find(source_.path);
        if (top == source_.documents.end()) {
            return std::move(outline_);
        }
        add_root(top->second->root());
        const std::size_t enabled = nodes_.size();
        add_disabled();
        outline_.nodes.reserve(enabled);
        for (; !nodes_.empty(); nodes_.pop_front()) {
            (outline_.nodes.size() < enabled ? outline_.nodes : outline_.disabled_nodes)
                .push_back(Access::make<OutlineNode>(std::move(nodes_.front())));
        }
        add_file(source_.path);
        if (source_.tree != nullptr) {
            add_scopes_and_subtree_files(*source_.tree);
            outline_.events = outline_of_events(source_.tree->events);
        }
        return std::move(outline_);
    }

private:
    using Place = WrittenMember::Place;
    /// The members of one node, by the JsonRef::index() of their texts.
    using MembersByText = std::map<std::uint32_t, NodeIndex>;

    struct Site {
        WrittenMember member;
        /// This is its index in the linked tree; no_node if the compiler left it out.
        NodeIndex linked = no_node;
        NodeIndex parent = no_node;
        std::size_t depth = 0;
    };

    /// States count here, though not for the limit.
    static constexpr std::size_t deepest = 2 * limits::node_depth;

    [[nodiscard]] JsonRef text_of(NodeIndex linked) const {
        return source_.documents.at(*source_.tree->nodes[linked].file)->at(source_.places[linked]);
    }

    void add_root(JsonRef file) {
        if (source_.tree != nullptr) {
            indexes_.resize(source_.tree->nodes.size());
            add({{text_of(0)}, 0});
        } else if (file.find("root").is_object()) {
            add({{file.find("root")}});
        } else if (file.find("type")) {
            add({{file}});
        }
    }

    /// No limit has counted what the compiler left out, and each use of a subtree repeats it.
    bool has_room_for(std::size_t count) {
        if (count > room_) {
            outline_.is_truncated = true;
            room_ = 0;
            return false;
        }
        room_ -= count;
        return true;
    }

    [[nodiscard]] bool is_within_limits(const Site& site) const {
        return site.linked != no_node && !source_.has_errors;
    }

    const NodeDescription& description_of(const Site& site) {
        const JsonRef json = site.member.json;
        NodeDescription& known = descriptions_[&json.document()][json.index()];
        if (!known.written) {
            const NodeType& type = site.linked != no_node ? *source_.tree->nodes[site.linked].type
                                                          : likely_type(site.member, schema_.catalog());
            std::shared_ptr<const TypeFacts>& of_type = types_[&type];
            if (!of_type) {
                of_type = std::make_shared<const TypeFacts>(describe_type(type, schema_.catalog()));
            }
            known = describe_node(site.member, type, of_type,
                                  is_within_limits(site) ? std::numeric_limits<std::size_t>::max() : room_,
                                  schema_);
        }
        return known;
    }

    NodeIndex add(const Site& site) {
        const auto index = static_cast<NodeIndex>(nodes_.size());
        const NodeDescription& description = description_of(site);
        NodeFacts& facts = nodes_.emplace_back();
        facts.written = description.written;
        facts.parent = site.parent;
        std::span<const NodeIndex> services;
        std::span<const NodeIndex> children;
        if (site.linked != no_node) {
            const Node& node = source_.tree->nodes[site.linked];
            indexes_[site.linked] = index;
            facts.is_predicate = node.is_predicate;
            facts.guard_length = node.guard_length;
            services = node.services;
            children = node.children;
        }
        add_members(site, index, services, true);
        add_transitions(site, index, add_members(site, index, children, false));
        return index;
    }

    [[nodiscard]] Place place_of(const Node& node) const {
        if (node.is_state() || node.type->kind == NodeKind::Service) {
            return node.is_state() ? Place::State : Place::Service;
        }
        return source_.tree->nodes[node.parent].is_state() ? Place::InState : Place::Child;
    }

    /// Adds a node's services or its children: first the `linked` ones, then those left out.
    MembersByText add_members(const Site& site, NodeIndex index, std::span<const NodeIndex> linked,
                              bool are_services) {
        std::vector<NodeIndex>& list = are_services ? nodes_[index].services : nodes_[index].children;
        MembersByText added;
        for (const NodeIndex each : linked) {
            const JsonRef json = text_of(each);
            list.push_back(add({{json, place_of(source_.tree->nodes[each])}, each, index, site.depth + 1}));
            if (&json.document() == &site.member.json.document()) {
                added.emplace(json.index(), list.back());
            }
        }
        for (const WrittenMember& member : description_of(site).members) {
            if (room_ == 0 && outline_.is_truncated) {
                break;
            }
            const Site below{member, no_node, index, site.depth + 1};
            const bool is_left_out =
                member.is_disabled || (!is_within_limits(site) && !added.contains(member.json.index()));
            if (!is_left_out || (member.place == Place::Service) != are_services || !has_room_for(1)) {
                continue;
            }
            if (below.depth > deepest) {
                outline_.is_truncated = true;
            } else if (member.is_disabled) {
                disabled_.push_back(below);
            } else {
                list.push_back(add(below));
                added.emplace(member.json.index(), list.back());
            }
        }
        return added;
    }

    void add_transitions(const Site& site, NodeIndex machine, const MembersByText& children) {
        const auto find = [&](JsonRef json) {
            const auto found = json ? children.find(json.index()) : children.end();
            return found != children.end() ? found->second : no_node;
        };
        for (const TransitionDescription& each : description_of(site).transitions) {
            if (!is_within_limits(site) && !has_room_for(1 + each.except.size())) {
                return;
            }
            TransitionFacts facts{
                each.written, find(each.target), {}, find(each.predicate), find(each.action)};
            for (const JsonRef state : each.except) {
                facts.except.push_back(find(state));
            }
            std::erase(facts.except, no_node);
            std::ranges::sort(facts.except);
            if (const NodeIndex owner = each.state ? find(each.state) : machine; owner != no_node) {
                nodes_[owner].transitions.push_back(Access::make<OutlineTransition>(std::move(facts)));
            }
        }
    }

    /// These come last, so that the other nodes have the indexes that traces give them.
    void add_disabled() {
        std::map<NodeIndex, WrittenMembers> owners;
        for (; !disabled_.empty(); disabled_.pop_front()) {
            const Site site = disabled_.front();
            const NodeFacts& parent = nodes_[site.parent];
            const auto [owner, is_new] = owners.try_emplace(site.parent);
            if (is_new) {
                owner->second = {parent.children, parent.services};
            }
            (site.member.place == Place::Service ? owner->second.services : owner->second.children)
                .push_back(add(site));
        }
        const auto offset = [&](NodeIndex node) { return nodes_[node].written->range.begin.offset; };
        for (auto& [owner, members] : owners) {
            if (members.children.size() > nodes_[owner].children.size()) {
                std::ranges::sort(members.children, {}, offset);
            }
            std::ranges::sort(members.services, {}, offset);
            nodes_[owner].members = std::make_shared<const WrittenMembers>(std::move(members));
        }
    }

    void add_file(const std::string& path) {
        const JsonRef file = source_.documents.at(path)->root();
        outline_.files.push_back(Access::make<OutlineFile>(
            FileFacts{path, file.find("comment").text(), file.find("editor").compact_text()}));
    }

    void add_scopes_and_subtree_files(const LinkedTree& tree) {
        for (ScopeIndex scope = 0; scope < tree.keys.scopes.size(); ++scope) {
            const NodeIndex owner = tree.keys.scopes[scope].owner;
            outline_.scopes.push_back(
                outline_of_scope(tree.keys, scope, owner != no_node ? indexes_[owner] : no_node));
        }
        for (const String& path : tree.files) {
            if (path != source_.path) {
                add_file(path);
            }
        }
    }

    const OutlineSource& source_;
    TreeSchema& schema_;
    OutlineFacts outline_;
    std::deque<NodeFacts> nodes_;
    /// Each linked node's index in the outline. They differ only after an error.
    std::vector<NodeIndex> indexes_;
    std::deque<Site> disabled_;
    std::size_t room_ = limits::nodes;
    std::unordered_map<const NodeType*, std::shared_ptr<const TypeFacts>> types_;
    /// All uses of a file share these.
    std::unordered_map<const Document*, std::unordered_map<std::uint32_t, NodeDescription>> descriptions_;
};

}  // namespace

Outline build_outline(const OutlineSource& source, TreeSchema& schema) {
    return Access::make<Outline>(OutlineBuilder{source, schema}.run());
}

}  // namespace graft::detail
