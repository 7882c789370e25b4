#include "language/source/syntax_error.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>

#include "base/characters.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

struct Explanation {
    std::size_t offset;
    std::string message;
};

struct StrayText {
    std::string_view start;
    std::string_view message;
};

constexpr std::string_view trailing_comma =
    "a comma after the last item; JSON allows no trailing comma, so remove it";
constexpr std::string_view merge_marker = "a merge conflict marker; resolve the conflict in this file";

constexpr std::array stray_texts{
    StrayText{"<<<<<<<", merge_marker},
    StrayText{"=======", merge_marker},
    StrayText{">>>>>>>", merge_marker},
    StrayText{"|||||||", merge_marker},
    StrayText{"'", "a single quote; JSON needs double quotes (\")"},
    StrayText{"/*", "this comment is never closed; end it with */"},
    StrayText{"/", "a comment starts with // or /*"},
    StrayText{"```", "a Markdown code fence; remove this line, and the one that ends it"},
    StrayText{"version https://git-lfs", "a Git LFS pointer in place of the file; run git lfs pull"},
    StrayText{"\\rtf", "this is rich text, as TextEdit and WordPad save it; save the file as plain text"},
    StrayText{"\x1A", "an invisible end-of-file mark (Ctrl+Z); delete it"},
    StrayText{";", "a semicolon; JSON has commas between items, and nothing after the last"},
    StrayText{"#", "a comment starts with // here, not with #"},
    StrayText{"<", "this looks like XML, not JSON"},
};

std::string_view explain_lookalike(Lookalike lookalike) {
    switch (lookalike) {
        case Lookalike::Space:
            return "an invisible character that is not a plain space; delete it";
        case Lookalike::Quote:
            return "a curly quote; JSON needs straight double quotes (\")";
        case Lookalike::Minus:
            return "a dash that is not a plain minus; write -";
        case Lookalike::WideMark:
            return "a full-width character; JSON needs the plain ASCII one";
        default:
            return {};
    }
}

/// Works from the token that the parser stopped at, and the separator before it.
class Explainer {
public:
    Explainer(const SourceText& source, const SyntaxFault& fault)
        : source_(source),
          fault_(fault),
          separator_at_(source.skip_blanks(fault.after)),
          token_at_(separator_at_) {
        const std::string_view text = source.text();
        const bool parser_passed_it = fault.stopped_at > separator_at_ + 1;
        if (separator_at_ < text.size() && parser_passed_it &&
            (text[separator_at_] == ',' || text[separator_at_] == ':')) {
            separator_ = text[separator_at_];
            token_at_ = source.skip_blanks(separator_at_ + 1);
        }
        rest_ = text.substr(token_at_);
    }

    [[nodiscard]] Explanation explain() const {
        if (rest_.empty()) {
            return explain_end();
        }
        for (const StrayText& stray : stray_texts) {
            if (rest_.starts_with(stray.start)) {
                return {token_at_, std::string{stray.message}};
            }
        }
        if (const std::string_view cause = explain_lookalike(lookalike_at(rest_)); !cause.empty()) {
            return {token_at_, std::string{cause}};
        }
        if (said("invalid string")) {
            return explain_string();
        }
        if (said("number overflow")) {
            return {token_at_, "this number is too large"};
        }
        if (!fault_.opened_at && fault_.after > 0) {
            return {token_at_, "text after the end of the JSON; is there a closing bracket too many above?"};
        }
        return rest_[0] == '}' || rest_[0] == ']' ? explain_closing_bracket() : explain_token();
    }

private:
    [[nodiscard]] bool said(std::string_view words) const {
        // The library's message ends by quoting the file, which could hold any words.
        const std::string_view message = fault_.library_message;
        const std::size_t quote = std::min(message.find("; last read: "), message.size());
        return message.substr(0, quote).find(words) != std::string_view::npos;
    }

    [[nodiscard]] bool expected(const std::string& token) const {
        return fault_.library_message.ends_with("; expected " + token);
    }

    [[nodiscard]] bool touches_text() const {
        return token_at_ == fault_.after && token_at_ > 0 && source_.text()[token_at_ - 1] == '"';
    }

    [[nodiscard]] std::string open_bracket() const {
        const std::size_t offset = fault_.opened_at.value_or(0);
        return "the " + in_quotes(source_.text().substr(offset, 1)) + " of line " +
               std::to_string(source_.locate(offset).line);
    }

    [[nodiscard]] Explanation explain_end() const {
        if (fault_.after == 0) {
            return {0, "the file is empty"};
        }
        return {fault_.after, "the file ends too early: " + open_bracket() + " is never closed"};
    }

    [[nodiscard]] Explanation explain_string() const {
        const std::size_t last = fault_.stopped_at - 1;
        if (said("ill-formed UTF-8")) {
            return {last, "this is not UTF-8 text; save the file as UTF-8"};
        }
        if (said("missing closing quote") || said("U+000A") || said("U+000D")) {
            return {token_at_, "this text has no closing quote (\") on its line"};
        }
        if (said("surrogate")) {
            return {last, "this escape is half of a character; type the character itself"};
        }
        if (said("control character")) {
            return {last, "a tab or other control character inside text; write a tab as \\t"};
        }
        return {
            last,
            R"(a backslash starts an escape that JSON does not have; write \\ for a backslash, or / in a path)"};
    }

    [[nodiscard]] Explanation explain_closing_bracket() const {
        if (separator_ == ',') {
            return {separator_at_, std::string{trailing_comma}};
        }
        if (separator_ == ':' || expected("':'")) {
            return {token_at_, "this field has no value"};
        }
        if (!fault_.opened_at) {
            return {token_at_, "a closing bracket with nothing to close"};
        }
        return {token_at_, in_quotes(rest_.substr(0, 1)) + " does not match " + open_bracket()};
    }

    [[nodiscard]] Explanation explain_token() const {
        const std::string_view word =
            rest_.substr(0, std::max<std::size_t>(1, rest_.find_first_of(" \t\r\n,:[]{}\"")));
        if (expected("':'")) {
            return {token_at_, "a colon is missing after the field's name"};
        }
        if (word == ",") {
            return {token_at_, separator_ == ':' ? "this field has no value" : "a comma too many"};
        }
        if (expected("'}'") || expected("']'")) {
            return explain_after_value(word);
        }
        if (expected("string literal")) {
            return explain_name(word);
        }
        return {token_at_, explain_value(word)};
    }

    [[nodiscard]] Explanation explain_after_value(std::string_view word) const {
        const bool touches_digit = token_at_ == fault_.after && is_digit(source_.text()[token_at_ - 1]);
        if (touches_digit && word != "\"") {
            return {token_at_,
                    "unexpected " + in_quotes(word) + " in a number; write it like 12 or 0.5, with no unit"};
        }
        if (word == ":") {
            return {token_at_, expected("']'")
                                   ? "a field inside a list; is a bracket missing above?"
                                   : "a colon after a value; is a value or a \"{\" missing before it?"};
        }
        if (touches_text() && word.find_first_of("\"{[") != 0) {
            return {token_at_ - 1,
                    R"(this quote ends the text too early; inside text, write \" or, in an expression, ')"};
        }
        return {fault_.after, "a comma is missing after this value"};
    }

    [[nodiscard]] Explanation explain_name(std::string_view word) const {
        if (is_digit(word[0]) && separator_ == ',' && is_digit(source_.text()[fault_.after - 1])) {
            return {separator_at_, "a comma inside a number; write it like 0.5 or 1000"};
        }
        if (word == "{" || word == "[") {
            return {token_at_, "a field's name is expected here; is " + open_bracket() + " not closed?"};
        }
        return {token_at_, "a field's name needs double quotes: " + in_quotes(word)};
    }

    static std::string explain_value(std::string_view word) {
        for (const std::string_view keyword : {"true", "false", "null"}) {
            if (equal_ignoring_case(word, keyword)) {
                return "JSON writes " + std::string{keyword} + " in lower case";
            }
        }
        if (word.find_first_of("0123456789+-.") == 0 || word == "NaN" || word == "Infinity") {
            return in_quotes(word) + " is not a JSON number; write it like 12, -3 or 0.5";
        }
        if (static_cast<unsigned char>(word[0]) >= 0xF8) {
            return "this is not UTF-8 text; save the file as UTF-8";
        }
        return in_quotes(word) + " is not a JSON value; text needs double quotes";
    }

    const SourceText& source_;
    const SyntaxFault& fault_;
    std::size_t separator_at_;
    std::size_t token_at_;
    char separator_ = '\0';
    std::string_view rest_;
};

/// The parser stops at one fault, but whoever writes one trailing comma writes many.
void report_trailing_commas(const SourceText& source, std::size_t from, Problems& problems) {
    const std::string_view text = source.text();
    for (std::size_t at = source.skip_blanks(from); at < text.size() && !problems.is_full();) {
        std::size_t end = at + 1;
        if (text[at] == '"') {
            while (end < text.size() && text[end] != '"') {
                end += text[end] == '\\' ? 2U : 1U;
            }
            ++end;
        } else if (text[at] == '/') {
            return;  // A comment that is never closed.
        }
        const std::size_t next = source.skip_blanks(end);
        if (text[at] == ',' && next < text.size() && (text[next] == '}' || text[next] == ']')) {
            problems.error(source.locate(at), std::string{trailing_comma});
        }
        at = next;
    }
}

}  // namespace

void report_syntax_error(const SourceText& source, const SyntaxFault& fault, Problems& problems) {
    const Explanation explanation = Explainer{source, fault}.explain();
    problems.error(source.locate(explanation.offset), explanation.message);
    if (explanation.message == trailing_comma) {
        report_trailing_commas(source, explanation.offset + 1, problems);
    }
}

}  // namespace graft::detail
