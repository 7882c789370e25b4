// A picture of a tree, before it is written in any one language. Its texts are plain, and not yet escaped.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <graft/outline.hpp>

namespace graft::cli {

struct Diagram {
    enum class Look : std::uint8_t {
        Composite,
        Decorator,
        Condition,
        Action,
        UnknownLeaf,
        Service,
        State,
        FinalState,
        Marker
    };
    enum class Link : std::uint8_t { Child, Guard, Service, Transition };
    using Lines = std::vector<std::string>;

    struct Box {
        Look look;
        Lines title;
        Lines details;
    };
    struct Arrow {
        Link link;
        std::size_t from;
        std::size_t to;
        Lines label;
    };
    /// The whole picture, a file, a branch that a state runs, or a machine's states.
    struct Frame {
        std::string title;
        std::vector<std::size_t> boxes{};
        std::vector<std::size_t> frames{};
    };

    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
    /// The first is the whole picture.
    std::vector<Frame> frames;
};

struct Paint {
    std::string_view name;
    std::string_view fill;
    std::string_view stroke;
};

[[nodiscard]] constexpr Paint paint_of(Diagram::Look look) {
    constexpr std::array paints{
        Paint{"composite", "#dbeafe", "#2563eb"}, Paint{"decorator", "#ede9fe", "#7c3aed"},
        Paint{"condition", "#fef3c7", "#d97706"}, Paint{"action", "#dcfce7", "#16a34a"},
        Paint{"leaf", "#f1f5f9", "#64748b"},      Paint{"service", "#ffffff", "#64748b"},
        Paint{"state", "#ffe4e6", "#e11d48"},     Paint{"final", "#ffe4e6", "#e11d48"},
        Paint{"marker", "#ffffff", "#e11d48"}};
    return paints.at(static_cast<std::size_t>(look));
}

[[nodiscard]] constexpr std::string_view colour_of(Diagram::Link link) {
    constexpr std::array<std::string_view, 4> colours{"#64748b", "#d97706", "#64748b", "#e11d48"};
    return colours.at(static_cast<std::size_t>(link));
}

/// Each subtree is drawn once, however often it is used. Without the game's types, nothing says which of its
/// leaves are conditions, so they are drawn alike.
[[nodiscard]] Diagram draw(const Outline& outline, bool knows_game_types);

void write_dot(const Diagram& diagram, std::ostream& out);
void write_mermaid(const Diagram& diagram, std::ostream& out);

/// A sentence for each of Mermaid's default limits that the diagram passes. `text` is write_mermaid()'s.
[[nodiscard]] std::vector<std::string> mermaid_warnings(const Diagram& diagram, std::string_view text);

}  // namespace graft::cli
