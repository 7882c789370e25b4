#include "scenario/coverage.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"

namespace graft::scenario {

namespace {

using detail::in_quotes;

std::string describe_node(const OutlineNode& node) {
    if (node.is_state()) {
        return "the state " + in_quotes(node.label());
    }
    return (node.kind() == NodeKind::Service ? "the service " : "") + in_quotes(node.type()) +
           (node.id().empty() ? "" : " with the id " + in_quotes(node.id()));
}

std::string describe_target(const Outline& outline, const OutlineTransition& transition) {
    if (const std::optional<Status> finish = transition.finish()) {
        return "that finishes with " + std::string{to_string(*finish)};
    }
    if (transition.target() != no_node) {
        return "to " + in_quotes(outline[transition.target()].label());
    }
    return transition.goes_back() ? "back" : "without a target";
}

std::string describe_transition(const Outline& outline, const OutlineTransition& transition) {
    return "the transition " + describe_target(outline, transition) +
           (transition.event().empty() ? "" : " on the event " + in_quotes(transition.event()));
}

}  // namespace

void Coverage::follow(WorldBase& world, AgentId agent, const InlineFiles& files) {
    files_ = &files;
    world.add_observer(*this);
    watch(agent);
    on_outline_changed(agent, {});
}

std::vector<Coverage::Part> Coverage::parts() const {
    std::vector<Part> sorted{parts_.begin(), parts_.end()};
    std::ranges::sort(sorted, {}, [](const Part& part) {
        return std::tie(part.location.file, part.location.line, part.location.column, part.what);
    });
    return sorted;
}

bool Coverage::has_run(const std::string& path) const {
    return real_paths_.contains(detail::real_path(path));
}

void Coverage::on_trace(const Trace& trace) {
    for (const graft::Step& step : trace.steps()) {
        if (step.kind() == StepKind::Weighed) {
            continue;
        }
        const NodeParts& parts = current_.at(trace.agent())[step.node()];
        (step.kind() == StepKind::TransitionTaken ? parts.transitions[step.transition()] : parts.node)
            ->is_reached = true;
    }
}

Coverage::Part* Coverage::part_at(const Location& location, Part* earlier, std::string what,
                                  bool is_transition) {
    Text*& text = current_texts_[location.file];
    if (text == nullptr) {
        text = &texts_[files_->identify(location.file)];
        real_paths_.insert(detail::real_path(files_->disk_path(location.file)));
    }
    Part*& part = text->try_emplace({location.line, location.column}, earlier).first->second;
    if (part == nullptr) {
        part = &parts_.emplace_back(Part{files_->relocate(location), std::move(what), is_transition});
    }
    return part;
}

Coverage::NodeParts Coverage::parts_of(const Outline& outline, NodeIndex index, const NodeParts& earlier) {
    const OutlineNode& node = outline[index];

    NodeParts parts{part_at(node.location(), earlier.node, describe_node(node), false)};
    // Reloads do not pair transitions, so those that read alike are paired here, in order.
    std::multimap<std::string, Part*> unpaired;
    for (Part* transition : earlier.transitions) {
        unpaired.emplace(transition->what, transition);
    }
    for (const OutlineTransition& transition : node.transitions()) {
        const std::string what = describe_transition(outline, transition);
        const auto alike = unpaired.lower_bound(what);
        Part* const same =
            alike != unpaired.end() && alike->first == what ? unpaired.extract(alike).mapped() : nullptr;
        parts.transitions.push_back(part_at(transition.location(), same, what, true));
    }
    return parts;
}

void Coverage::on_outline_changed(AgentId agent, std::span<const NodeIndex> kept) {
    const Outline outline = world()->outline_of(agent);
    std::vector<NodeParts>& current = current_[agent];
    std::vector<NodeIndex> before(outline.nodes().size(), no_node);
    for (NodeIndex index = 0; index < kept.size(); ++index) {
        if (kept[index] != no_node) {
            before[kept[index]] = index;
        }
    }
    current_texts_.clear();
    std::vector<NodeParts> next;
    next.reserve(before.size());
    for (NodeIndex index = 0; index < before.size(); ++index) {
        next.push_back(
            parts_of(outline, index, before[index] != no_node ? current[before[index]] : NodeParts{}));
    }
    current = std::move(next);
}

}  // namespace graft::scenario
