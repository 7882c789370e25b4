#include <array>
#include <ostream>
#include <ranges>
#include <utility>

#include "diagram.hpp"

namespace graft::cli {

namespace {

/// For Graphviz's HTML-like labels, in which a backslash still starts an escape such as \N.
std::string dot_text(std::string_view text) {
    // "&" is first, since the others bring in more of it.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> escapes{
        {{"&", "&amp;"},
         {"<", "&lt;"},
         {">", "&gt;"},
         {"\"", "&quot;"},
         {"\\", "\\\\"},
         // XML has no way to write these two.
         {"\xEF\xBF\xBE", "&#xFFFD;"},
         {"\xEF\xBF\xBF", "&#xFFFD;"}}};
    std::string result{text};
    for (const auto& [plain, escaped] : escapes) {
        for (std::size_t at = result.find(plain); at != std::string::npos;
             at = result.find(plain, at + escaped.size())) {
            result.replace(at, plain.size(), escaped);
        }
    }
    return result;
}

std::string dot_lines(const Diagram::Lines& lines) {
    std::string result;
    for (const std::string& line : lines) {
        result += (result.empty() ? "" : "<br/>") + dot_text(line);
    }
    return result;
}

std::string_view dot_shape(Diagram::Look look) {
    switch (look) {
        case Diagram::Look::Composite:
        case Diagram::Look::Decorator:
            return "style=filled";
        case Diagram::Look::Condition:
            return "style=filled, shape=hexagon, margin=0.02";
        case Diagram::Look::Service:
        case Diagram::Look::Marker:
            return R"(style="filled,rounded,dashed")";
        case Diagram::Look::FinalState:
            return "peripheries=2";
        default:
            return "shape=box";
    }
}

void write_dot_box(const Diagram::Box& box, std::size_t index, std::ostream& out) {
    const Paint paint = paint_of(box.look);
    out << "  n" << index << " [" << dot_shape(box.look) << ", color=\"" << paint.stroke << "\", fillcolor=\""
        << paint.fill << R"(", label=<<table border="0" cellspacing="0" cellpadding="1"><tr><td><b>)"
        << dot_lines(box.title) << "</b></td></tr>";
    for (const std::string& line : box.details) {
        out << R"(<tr><td><font point-size="10">)" << dot_text(line) << "</font></td></tr>";
    }
    out << "</table>>];\n";
}

void write_dot_frame(const Diagram& diagram, const Diagram::Frame& frame, std::ostream& out) {
    for (const std::size_t box : frame.boxes) {
        write_dot_box(diagram.boxes[box], box, out);
    }
    for (const std::size_t inner : std::views::reverse(frame.frames)) {
        out << "  subgraph cluster_" << inner << " {\n  label=<" << dot_text(diagram.frames[inner].title)
            << R"(>; labeljust=l; style="filled,rounded"; color="#cbd5e1"; fillcolor="#f8fafc";)" << '\n';
        write_dot_frame(diagram, diagram.frames[inner], out);
        out << "  }\n";
    }
}

}  // namespace

/// It lists frames and arrows last first, since inside a cluster Graphviz stacks from the bottom up.
void write_dot(const Diagram& diagram, std::ostream& out) {
    out << R"(digraph tree {
  graph [rankdir=LR, ordering=out, nodesep=0.22, ranksep=0.35, pad=0.2, fontname=Helvetica, fontsize=11, fontcolor="#475569"];
  node [shape=box, style="filled,rounded", height=0.35, margin="0.12,0.05", fontname=Helvetica, fontsize=12, fontcolor="#0f172a"];
  edge [arrowsize=0.7, fontname=Helvetica, fontsize=10];
)";
    write_dot_frame(diagram, diagram.frames.front(), out);
    for (const Diagram::Arrow& arrow : std::views::reverse(diagram.arrows)) {
        const std::string_view colour = colour_of(arrow.link);
        out << "  n" << arrow.from << " -> n" << arrow.to << " [color=\"" << colour << "\", fontcolor=\""
            << colour << '"' << (arrow.link == Diagram::Link::Transition ? "" : ", arrowhead=none")
            << (arrow.link == Diagram::Link::Guard ? ", penwidth=2" : "")
            << (arrow.link == Diagram::Link::Service ? ", style=dashed" : "");
        if (!arrow.label.empty()) {
            out << ", label=<" << dot_lines(arrow.label) << '>';
        }
        out << "];\n";
    }
    out << "}\n";
}

}  // namespace graft::cli
