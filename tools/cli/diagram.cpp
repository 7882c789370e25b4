#include "diagram.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <queue>
#include <sstream>
#include <utility>

#include "base/text.hpp"
#include "types/words.hpp"

namespace graft::cli {

namespace {

using Lines = Diagram::Lines;
using Link = Diagram::Link;
using Look = Diagram::Look;

constexpr std::size_t line_width = 32;
constexpr std::size_t most_lines_of_one_text = 6;

/// Adds the text as short lines, broken at spaces where it has any.
void add_text(Lines& lines, std::string_view raw) {
    const std::string whole = detail::printable(raw);
    std::string_view text = whole;
    for (std::size_t count = 1; !text.empty(); ++count) {
        std::size_t end = 0;
        for (std::size_t characters = 0; end < text.size(); ++end) {
            if (detail::starts_character(text[end]) && ++characters > line_width) {
                break;
            }
        }
        if (const std::size_t space = text.rfind(' ', end);
            end < text.size() && space != std::string_view::npos && space > 0) {
            end = space + 1;
        }
        lines.emplace_back(text.substr(0, end - (end > 1 && text[end - 1] == ' ' ? 1 : 0)));
        text.remove_prefix(end);
        if (count == most_lines_of_one_text && !text.empty()) {
            lines.back() += "...";
            break;
        }
    }
}

Lines lines_of(std::string_view text) {
    Lines lines;
    add_text(lines, text);
    return lines;
}

std::string seconds_text(Time time) {
    std::ostringstream text;
    text << to_seconds(time) << " s";
    return text.str();
}

/// It is the file's, or else the default; null if there is neither.
const OutlineArgument* find_param(const OutlineNode& node, std::string_view name) {
    for (const std::vector<OutlineArgument>* params : {&node.params(), &node.defaults()}) {
        if (const auto found = std::ranges::find(*params, name, &OutlineArgument::name);
            found != params->end()) {
            return &*found;
        }
    }
    return nullptr;
}

/// What the words of a node's type show in place of its name, and the params that this tells of.
struct Title {
    std::string text;
    std::vector<const OutlineArgument*> params;
};

Title title_of(const OutlineNode& node) {
    Title title;
    const std::vector<std::string_view> pieces = detail::split_at_params(node.traits().words.title);
    for (std::size_t index = 1; index < pieces.size(); index += 2) {
        const OutlineArgument* param = find_param(node, pieces[index]);
        if (param == nullptr) {
            return {};
        }
        title.text.append(pieces[index - 1]).append(param->text());
        title.params.push_back(param);
    }
    title.text += pieces.back();
    return title;
}

/// Gives the title, then each param that it leaves out, as short phrases.
Lines phrases_of(const OutlineNode& node) {
    const Title title = title_of(node);
    Lines phrases = title.text.empty() ? Lines{} : Lines{title.text};
    for (const OutlineArgument& param : node.params()) {
        if (std::ranges::count(title.params, &param) == 0) {
            phrases.push_back(param.name() + ": " + param.text());
        }
    }
    return phrases;
}

/// A leaf on one line, such as `MoveTo(speed: 4)`.
std::string as_call(const OutlineNode& leaf) {
    std::string params;
    for (const std::string& phrase : phrases_of(leaf)) {
        params += (params.empty() ? "(" : ", ") + phrase;
    }
    return leaf.type() + params + (params.empty() ? "" : ")");
}

Look look_of(const OutlineNode& node) {
    switch (node.kind()) {
        case NodeKind::Action:
            return Look::Action;
        case NodeKind::Condition:
            return Look::Condition;
        case NodeKind::Service:
            return Look::Service;
        case NodeKind::Decorator:
            return Look::Decorator;
        case NodeKind::Composite:
            break;
    }
    return Look::Composite;
}

class Drawing {
public:
    Drawing(const Outline& outline, bool knows_game_types)
        : outline_(outline), knows_game_types_(knows_game_types) {
        diagram.frames.emplace_back();
        undrawn_.emplace(0, add_frame(0, outline.path().substr(outline.path().rfind('/') + 1)));
        while (!undrawn_.empty()) {
            const auto [root, frame] = undrawn_.front();
            undrawn_.pop();
            add_node(root, frame);
        }
    }

    Diagram diagram;

private:
    [[nodiscard]] bool is_unknown_leaf(const OutlineNode& node) const {
        return !knows_game_types_ && !node.is_builtin() && node.kind() != NodeKind::Service;
    }

    [[nodiscard]] bool has_unknown_leaf(NodeIndex index) const {
        const OutlineNode& node = outline_[index];
        return is_unknown_leaf(node) ||
               std::ranges::any_of(node.children(), [&](NodeIndex child) { return has_unknown_leaf(child); });
    }

    std::size_t add_box(std::size_t frame, Look look, std::string_view title) {
        diagram.frames[frame].boxes.push_back(diagram.boxes.size());
        diagram.boxes.push_back({look, lines_of(title), {}});
        return diagram.boxes.size() - 1;
    }

    std::size_t add_frame(std::size_t outer, std::string_view title) {
        diagram.frames[outer].frames.push_back(diagram.frames.size());
        diagram.frames.push_back({detail::printable(title)});
        return diagram.frames.size() - 1;
    }

    /// Gives a branch a frame of its own, and returns the mark that refers to it. With no arrow into a frame,
    /// layouts keep children in order.
    std::string set_apart(NodeIndex root, const std::string& title) {
        std::string mark = " [" + std::to_string(++frames_apart_) + ']';
        undrawn_.emplace(root, add_frame(0, title + mark));
        return mark;
    }

    /// The arrow comes before those below it, since layouts keep the order in which they meet things.
    void add_below(std::size_t parent, NodeIndex child, std::size_t frame, Link link, Lines label) {
        diagram.arrows.push_back({link, parent, diagram.boxes.size(), std::move(label)});
        add_node(child, frame);
    }

    void add_node(NodeIndex index, std::size_t frame) {
        const OutlineNode& node = outline_[index];
        const std::size_t box =
            add_box(frame, is_unknown_leaf(node) ? Look::UnknownLeaf : look_of(node), node.type());
        Lines& details = diagram.boxes[box].details;
        add_text(details, node.id().empty() ? "" : '#' + node.id());
        add_text(details, node.abort() == "none" ? "" : "abort: " + node.abort());
        add_text(details, node.is_forced() ? "force" : "");
        add_text(details, node.subtree().empty() ? "" : node.subtree() + mark_of_subtree(node));
        add_text(details, node.subtree_key().empty() ? "" : "the tree in " + node.subtree_key());
        for (const std::string& phrase : phrases_of(node)) {
            add_text(details, phrase);
        }
        for (const NodeIndex service : node.services()) {
            add_below(box, service, frame, Link::Service, timing_of(outline_[service]));
        }
        if (node.is_machine()) {
            add_states(node, box, frame);
        } else if (node.subtree().empty()) {
            add_children(node, box, frame);
        }
    }

    static Lines timing_of(const OutlineNode& service) {
        Lines lines{"every " + (service.interval() == Time{} ? "tick" : seconds_text(service.interval()))};
        add_text(lines, service.jitter() == Time{} ? "" : "jitter " + seconds_text(service.jitter()));
        add_text(lines, service.runs_on_start() ? "and on start" : "");
        return lines;
    }

    void add_children(const OutlineNode& node, std::size_t box, std::size_t frame) {
        bool is_guard = true;
        for (std::size_t rank = 0; rank < node.children().size(); ++rank) {
            const NodeIndex child = node.children()[rank];
            // An unknown leaf is taken for a condition only where the abort needs one.
            is_guard = is_guard && rank < node.guard_length() && (rank == 0 || !has_unknown_leaf(child));
            std::string label = node.kind() == NodeKind::Composite ? std::to_string(rank + 1) : "";
            if (const OutlineArgument* weight = outline_[child].weight()) {
                label += ", weight " + weight->text();
            }
            add_below(box, child, frame, is_guard ? Link::Guard : Link::Child,
                      lines_of(label + (is_guard ? ", guard" : "")));
        }
    }

    const std::string& mark_of_subtree(const OutlineNode& use) {
        const NodeIndex root = use.children().front();
        std::string& mark = subtree_marks_[outline_[root].location().file];
        if (mark.empty()) {
            mark = set_apart(root, use.subtree());
        }
        return mark;
    }

    void add_states(const OutlineNode& machine, std::size_t box, std::size_t outer) {
        const std::size_t frame = add_frame(outer, "states");
        std::map<NodeIndex, std::size_t> states;
        for (const NodeIndex child : machine.children()) {
            if (const OutlineNode& state = outline_[child]; state.is_state()) {
                states[child] =
                    add_box(frame, state.is_final() ? Look::FinalState : Look::State, state.label());
            }
        }
        diagram.arrows.push_back({Link::Transition, box, states.begin()->second, {"start"}});

        std::map<std::string, std::size_t> markers;
        const auto target_of = [&](const OutlineTransition& transition, std::size_t from) {
            if (!transition.finish() && !transition.goes_back()) {
                return transition.target() != no_node ? states.at(transition.target()) : from;
            }
            const std::string title = transition.finish()
                                          ? "finish: " + std::string{to_string(*transition.finish())}
                                          : "previous state";
            if (!markers.contains(title)) {
                markers[title] = add_box(frame, Look::Marker, title);
            }
            return markers[title];
        };
        const auto add_transitions = [&](const OutlineNode& owner, std::size_t from) {
            std::size_t rank = 0;
            for (const OutlineTransition& transition : owner.transitions()) {
                diagram.arrows.push_back(
                    {Link::Transition, from, target_of(transition, from), triggers_of(transition)});
                if (owner.transitions().size() > 1) {
                    diagram.arrows.back().label.front().insert(0, std::to_string(++rank) + ", ");
                }
            }
        };
        if (!machine.transitions().empty()) {
            add_transitions(machine, add_box(frame, Look::Marker, "any state"));
        }
        for (const auto& [state, state_box] : states) {
            add_transitions(outline_[state], state_box);
            add_state_nodes(outline_[state], state_box);
        }
    }

    /// A plain leaf is written in the state's own box.
    void add_state_nodes(const OutlineNode& state, std::size_t box) {
        add_text(diagram.boxes[box].details, state.is_final() ? "final" : "");
        for (const NodeIndex index : state.children()) {
            const OutlineNode& node = outline_[index];
            const std::string role = node.label() == "child" ? "runs" : node.label();
            if (node.children().empty() && node.services().empty()) {
                add_text(diagram.boxes[box].details, role + ": " + as_call(node));
            } else {
                add_text(diagram.boxes[box].details,
                         role + ": " + node.type() + set_apart(index, state.label() + ": " + role));
            }
        }
    }

    [[nodiscard]] Lines triggers_of(const OutlineTransition& transition) const {
        Lines lines;
        const auto add = [&](const std::string& word, const std::string& text) {
            add_text(lines, text.empty() ? "" : word + ' ' + text);
        };
        const auto time_text = [](std::optional<Time> time) { return time ? seconds_text(*time) : ""; };
        add("event", transition.event());
        add("on", transition.on());
        add("after", time_text(transition.after()));
        add("when", transition.when_predicate() != no_node ? as_formula(transition.when_predicate(), false)
                                                           : transition.when_expression());
        add("for", time_text(transition.held_for()));
        std::string skipped;
        for (const NodeIndex state : transition.except()) {
            skipped += (skipped.empty() ? "" : ", ") + outline_[state].label();
        }
        add("except in", skipped);
        add_text(lines, transition.is_forced() ? "force" : "");
        if (transition.action() != no_node) {
            const bool stays =
                transition.target() == no_node && !transition.finish() && !transition.goes_back();
            add(stays ? "stay and do" : "do", as_call(outline_[transition.action()]));
        }
        return lines;
    }

    /// A predicate as an expression, such as `Sees && !(ammo > 0)`.
    [[nodiscard]] std::string as_formula(NodeIndex index, bool is_operand) const {
        const OutlineNode& node = outline_[index];
        const auto bracketed = [&](const std::string& text) { return is_operand ? '(' + text + ')' : text; };
        if (node.children().empty()) {
            const std::string title = title_of(node).text;
            return phrases_of(node) == Lines{title} ? bracketed(title) : as_call(node);
        }
        const Results results = node.traits().results.value_or(Results{});
        if (results.after_success == Statuses{Status::Failure}) {
            return '!' + as_formula(node.children().front(), true);
        }
        if (node.children().size() == 1) {
            return as_formula(node.children().front(), is_operand);
        }
        const char* const joint = results.children == ChildPolicy::UntilOneFails ? " && " : " || ";
        std::string text;
        for (const NodeIndex child : node.children()) {
            text += (text.empty() ? "" : joint) + as_formula(child, true);
        }
        return bracketed(text);
    }

    const Outline& outline_;
    bool knows_game_types_;
    /// The marks are by file.
    std::map<std::string, std::string> subtree_marks_;
    std::size_t frames_apart_ = 0;
    /// The root and the frame of each branch that was set apart.
    std::queue<std::pair<NodeIndex, std::size_t>> undrawn_;
};

}  // namespace

Diagram draw(const Outline& outline, bool knows_game_types) {
    return Drawing{outline, knows_game_types}.diagram;
}

}  // namespace graft::cli
