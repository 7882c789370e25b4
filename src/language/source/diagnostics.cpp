#include <algorithm>
#include <ostream>
#include <string_view>

#include <graft/diagnostics.hpp>

#include "base/text.hpp"
#include "language/source/problems.hpp"

namespace graft {

namespace {

constexpr std::size_t most_notes_shown = 12;

/// Where a stream keeps whether it takes colors.
int color_flag() {
    static const int index = std::ios_base::xalloc();
    return index;
}

class Painter {
public:
    Painter(bool has_color, Severity severity) : has_color_(has_color), severity_(severity) {}

    [[nodiscard]] std::string bold(const std::string& text) const { return paint("1", text); }
    [[nodiscard]] std::string margin(const std::string& text) const { return paint("36", text); }
    [[nodiscard]] std::string alarm(const std::string& text) const {
        return paint(severity_ == Severity::Error ? "1;31" : "1;33", text);
    }

private:
    [[nodiscard]] std::string paint(const std::string& style, const std::string& text) const {
        return has_color_ ? "\x1b[" + style + 'm' + text + "\x1b[0m" : text;
    }

    bool has_color_;
    Severity severity_;
};

std::string first_line(const Diagnostic& diagnostic, const Painter& paint) {
    return paint.bold(detail::printable(detail::to_string(diagnostic.location())) + ':') + ' ' +
           paint.alarm(diagnostic.severity() == Severity::Error ? "error:" : "warning:") + ' ' +
           detail::printable(diagnostic.message() +
                             (diagnostic.name().empty() ? "" : " [" + diagnostic.name() + ']'));
}

std::string further_lines(const Diagnostic& diagnostic, const Painter& paint) {
    std::string number = ' ' + std::to_string(diagnostic.location().line) + ' ';
    number.insert(0, 6 - std::min<std::size_t>(number.size(), 6), ' ');
    const std::string indent(number.size(), ' ');
    std::string text;
    if (!diagnostic.source_line().empty()) {
        text += '\n' + paint.margin(number + '|') + ' ' + diagnostic.source_line();
        text +=
            '\n' + paint.margin(indent + '|') + std::string(diagnostic.caret() + 1, ' ') + paint.alarm("^");
    }
    const auto add_note = [&](const std::string& words) {
        text += '\n' + paint.margin(indent + '=') + ' ' + detail::printable(words);
    };
    const std::vector<Note>& notes = diagnostic.notes();
    for (std::size_t index = 0; index < notes.size(); ++index) {
        if (index + 1 < most_notes_shown || index + 1 == notes.size()) {
            add_note(notes[index].message() + " at " + detail::to_string(notes[index].location()));
        } else if (index + 1 == most_notes_shown) {
            add_note("and " + std::to_string(notes.size() - most_notes_shown) + " more");
        }
    }
    if (!diagnostic.name().empty()) {
        add_note(R"(if it is meant, add "silence": [")" + diagnostic.name() + R"("] there)");
    }
    return text;
}

}  // namespace

std::string Diagnostic::to_string() const {
    return first_line(*this, {false, severity_});
}

bool Diagnostics::has_errors() const noexcept {
    return std::ranges::any_of(list_,
                               [](const Diagnostic& each) { return each.severity() == Severity::Error; });
}

std::string Diagnostics::to_string() const {
    std::string text;
    for (const Diagnostic& diagnostic : list_) {
        text += diagnostic.to_string() + '\n';
    }
    return text;
}

std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic) {
    const Painter paint{stream.iword(color_flag()) != 0, diagnostic.severity()};
    return stream << first_line(diagnostic, paint) + further_lines(diagnostic, paint);
}

std::ostream& operator<<(std::ostream& stream, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        stream << diagnostic << '\n';
    }
    return stream;
}

std::ostream& color_diagnostics(std::ostream& stream) {
    stream.iword(color_flag()) = 1;
    return stream;
}

}  // namespace graft
