#include "import/literals.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <memory>

#include <fast_float/fast_float.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "language/source/document.hpp"

namespace graft::importer {

namespace {

template <class Number, class Parse>
std::optional<Number> parse_all_of(std::string_view text, const Parse& parse) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number number{};
    const char* const end = std::to_address(text.end());
    const auto parsed = parse(std::to_address(text.begin()), end, number);
    return parsed.ptr == end && parsed.ec == std::errc{} ? std::optional{number} : std::nullopt;
}

std::optional<long long> parse_digits(std::string_view text) {
    return parse_all_of<long long>(text, [](const char* first, const char* last, long long& whole) {
        return std::from_chars(first, last, whole);
    });
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? std::string_view{}
                                           : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string with_plain_line_ends(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (!bytes.substr(at).starts_with("\r\n")) {
            text += bytes[at] == '\r' ? '\n' : bytes[at];
        }
    }
    return text;
}

void add_line(std::string& comment, std::string_view line) {
    comment += comment.empty() || line.empty() ? "" : "\n";
    comment += line;
}

std::string json_string(std::string_view text) {
    return detail::to_text(detail::Json(text));
}

std::optional<std::string> text_of_json(std::string_view json) {
    const auto value = detail::from_text(json);
    return value.is_string() ? std::optional{value.get<std::string>()} : std::nullopt;
}

std::string as_utf8(std::string_view text) {
    return text_of_json(json_string(text)).value_or("");
}

std::string json_number(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::optional<bool> parse_bool(std::string_view text) {
    text = trimmed(text);
    if (text == "1" || detail::equal_ignoring_case(text, "true")) {
        return true;
    }
    return text == "0" || detail::equal_ignoring_case(text, "false") ? std::optional{false} : std::nullopt;
}

std::optional<long long> parse_int(std::string_view text) {
    if (const auto whole = parse_digits(text)) {
        return whole;
    }
    const auto real = parse_float(text);
    const bool is_whole = real && *real == std::floor(*real) && std::abs(*real) < 0x1p53;
    return is_whole ? std::optional{static_cast<long long>(*real)} : std::nullopt;
}

std::optional<double> parse_float(std::string_view text) {
    const auto real = parse_all_of<double>(text, [](const char* first, const char* last, double& number) {
        return fast_float::from_chars(first, last, number);
    });
    return real && std::isfinite(*real) ? real : std::nullopt;
}

std::optional<std::string> literal_as(std::string_view text, std::string_view type) {
    if (type == "bool") {
        const auto flag = parse_bool(text);
        return flag ? std::optional{detail::to_text(*flag)} : std::nullopt;
    }
    if (type == "int") {
        const auto whole = parse_int(text);
        return whole ? std::optional{std::to_string(*whole)} : std::nullopt;
    }
    if (type == "float") {
        const auto real = parse_float(text);
        return real ? std::optional{json_number(*real)} : std::nullopt;
    }
    return json_string(text);
}

std::string_view type_suggested_by(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    // As numbers, codes such as "007", "+44" or one of twenty digits would lose something.
    const bool is_code = text[0] == '+' || (text.size() > 1 && text[0] == '0' && detail::is_digit(text[1]));
    if (!is_code && parse_digits(text)) {
        return "int";
    }
    if (!is_code && text.find_first_of(".eE") != std::string_view::npos && parse_float(text)) {
        return "float";
    }
    return !is_code && parse_bool(text).has_value() ? "bool" : "string";
}

std::string common_type(std::string_view first, std::string_view second) {
    if (first.empty() || second.empty() || first == second) {
        return std::string{first.empty() ? second : first};
    }
    return is_number_type(first) && is_number_type(second) ? "float" : "string";
}

}  // namespace graft::importer
