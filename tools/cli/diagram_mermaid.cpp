#include <array>
#include <cctype>
#include <map>
#include <ostream>
#include <ranges>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "diagram.hpp"

namespace graft::cli {

namespace {

bool is_word_byte(char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

/// Mermaid reads a label as Markdown and as HTML, and finds icons, formulas, directives and the keyword
/// "direction" even inside quotes. So only what is known to be harmless is left as it is.
bool is_harmless(std::string_view before, char byte, char next) {
    switch (byte) {
        case ' ':
            return !before.empty() && !before.ends_with(' ') && !before.ends_with("direction");
        case '.':
            return !before.empty() && !before.ends_with("www") && is_word_byte(next);
        case ':':
            return next == ' ';
        case '_':
            return !before.empty() && is_word_byte(before.back()) && is_word_byte(next);
        case '-':
        case '+':
        case '=':
        case ')':
            return before.find_first_not_of("0123456789") != std::string_view::npos;
        default:
            return is_word_byte(byte) || std::string_view{",'/?!("}.find(byte) != std::string_view::npos;
    }
}

std::string mermaid_text(std::string_view text) {
    // These it finds even after decoding entities, so a space of no width breaks them up: a formula, an icon,
    // a line break, and its own marks for entities.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> pairs{
        {{"$", "$"}, {":", "fa-"}, {"\\", "n"}, {"\xEF\xAC\x82", "\xC2\xB0"}, {"\xC2\xB6", "\xC3\x9F"}}};
    std::string result;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const std::string_view before = text.substr(0, index);
        for (const auto& [first, second] : pairs) {
            result += before.ends_with(first) && text.substr(index).starts_with(second) ? "#8203;" : "";
        }
        if (is_harmless(before, text[index], index + 1 < text.size() ? text[index + 1] : '\0')) {
            result += text[index];
        } else {
            result += '#' + std::to_string(text[index]) + ';';
        }
    }
    return result;
}

std::string mermaid_lines(const Diagram::Lines& lines) {
    std::string result;
    for (const std::string& line : lines) {
        result += (result.empty() ? "" : "<br/>") + mermaid_text(line);
    }
    return result;
}

std::pair<std::string_view, std::string_view> mermaid_brackets(Diagram::Look look) {
    switch (look) {
        case Diagram::Look::Composite:
        case Diagram::Look::Decorator:
            return {"[", "]"};
        case Diagram::Look::Condition:
            return {"{{", "}}"};
        case Diagram::Look::Marker:
            return {"([", "])"};
        default:
            return {"(", ")"};
    }
}

void write_mermaid_frame(const Diagram& diagram, const Diagram::Frame& frame, const std::string& indent,
                         std::ostream& out) {
    for (const std::size_t index : frame.boxes) {
        const Diagram::Box& box = diagram.boxes[index];
        const auto [opening, closing] = mermaid_brackets(box.look);
        out << indent << 'n' << index << opening << "\"<b>" << mermaid_lines(box.title) << "</b>"
            << (box.details.empty() ? "" : "<br/>") << mermaid_lines(box.details) << '"' << closing
            << ":::" << paint_of(box.look).name << '\n';
    }
    // Last first, which puts the first at the top.
    for (const std::size_t inner : std::views::reverse(frame.frames)) {
        out << indent << "subgraph f" << inner << " [\"" << mermaid_text(diagram.frames[inner].title)
            << "\"]\n"
            << indent << "  direction LR\n";
        write_mermaid_frame(diagram, diagram.frames[inner], indent + "  ", out);
        out << indent << "end\n"
            << indent << "style f" << inner << " fill:#f8fafc,stroke:#cbd5e1,color:#475569\n";
    }
}

void write_mermaid_styles(const Diagram& diagram, std::ostream& out) {
    std::set<Diagram::Look> looks;
    for (const Diagram::Box& box : diagram.boxes) {
        looks.insert(box.look);
    }
    for (const Diagram::Look look : looks) {
        const Paint paint = paint_of(look);
        const bool is_dashed = look == Diagram::Look::Service || look == Diagram::Look::Marker;
        out << "  classDef " << paint.name << " fill:" << paint.fill << ",stroke:" << paint.stroke
            << ",color:#0f172a" << (is_dashed ? ",stroke-dasharray:4 3" : "")
            << (look == Diagram::Look::FinalState ? ",stroke-width:3px" : "") << '\n';
    }
    std::map<std::string_view, std::string> arrows_by_colour;
    for (std::size_t index = 0; index < diagram.arrows.size(); ++index) {
        if (diagram.arrows[index].link == Diagram::Link::Transition) {
            continue;  // Mermaid would draw a coloured arrow's head hollow, and hard to see.
        }
        std::string& list = arrows_by_colour[colour_of(diagram.arrows[index].link)];
        list += (list.empty() ? "" : ",") + std::to_string(index);
    }
    for (const auto& [colour, list] : arrows_by_colour) {
        out << "  linkStyle " << list << " stroke:" << colour << '\n';
    }
}

/// As JavaScript counts it, in UTF-16 code units.
std::size_t utf16_length(std::string_view text) {
    std::size_t length = 0;
    for (const char byte : text) {
        const auto value = static_cast<unsigned char>(byte);
        if (detail::starts_character(byte)) {
            length += value >= 0xF0U ? 2 : 1;
        }
    }
    return length;
}

}  // namespace

std::vector<std::string> mermaid_warnings(const Diagram& diagram, std::string_view text) {
    std::vector<std::string> warnings;
    const auto check = [&](std::size_t count, const char* unit, const char* setting, std::size_t limit) {
        if (count > limit) {
            warnings.push_back("the diagram has " + std::to_string(count) + ' ' + unit +
                               ", and Mermaid draws none with more than " + std::to_string(limit) +
                               "; use --format dot, draw a subtree's file alone, or raise " + setting +
                               " in mermaid.initialize()");
        }
    };
    // The defaults of Mermaid's config.schema.json. A diagram's own text is not allowed to raise them.
    check(utf16_length(text), "characters", "maxTextSize", 50'000);
    check(diagram.arrows.size(), "edges", "maxEdges", 500);
    return warnings;
}

void write_mermaid(const Diagram& diagram, std::ostream& out) {
    constexpr std::array<std::string_view, 4> links{"---", "===", "-.-", "-->"};
    out << R"(flowchart LR
  %%{init: {"flowchart": {"nodeSpacing": 20, "padding": 8, "wrappingWidth": 400}}}%%
)";
    write_mermaid_frame(diagram, diagram.frames.front(), "  ", out);
    for (const Diagram::Arrow& arrow : diagram.arrows) {
        out << "  n" << arrow.from << ' ' << links.at(static_cast<std::size_t>(arrow.link));
        if (!arrow.label.empty()) {
            out << "|\"" << mermaid_lines(arrow.label) << "\"|";
        }
        out << " n" << arrow.to << '\n';
    }
    write_mermaid_styles(diagram, out);
}

}  // namespace graft::cli
