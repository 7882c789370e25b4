#include "language/expr/numbers.hpp"

#include <charconv>
#include <memory>
#include <string>
#include <system_error>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "language/expr/lexer.hpp"

namespace graft::detail {

namespace {

ExpressionError not_a_number(Symbol numeral) {
    const std::string pasted = advice_for_lookalike(numeral.text);
    return {numeral.offset, in_quotes(numeral.text) + " is not a number" +
                                (pasted.empty() ? "; write it like 12 or 0.5, with no unit" : pasted)};
}

ExpressionError out_of_range(Symbol numeral) {
    return {numeral.offset, "the number " + in_quotes(numeral.text) + " is out of range"};
}

/// JSON has no `.5`, `2.` or `01.5`.
std::string in_json_spelling(std::string_view digits) {
    while (digits.size() > 1 && digits[0] == '0' && is_digit(digits[1])) {
        digits.remove_prefix(1);
    }
    std::string text = (digits.starts_with('.') ? "0" : "") + std::string{digits};
    if (const std::size_t point = text.find('.'); point != std::string::npos && !is_digit(text[point + 1])) {
        text.insert(point + 1, "0");
    }
    return text;
}

}  // namespace

std::int64_t parse_int(Symbol numeral) {
    std::int64_t whole = 0;
    const char* const end = std::to_address(numeral.text.end());
    const auto [stop, error] = std::from_chars(std::to_address(numeral.text.begin()), end, whole);
    if (stop != end) {
        throw not_a_number(numeral);
    }
    if (error != std::errc{}) {
        throw out_of_range(numeral);
    }
    return whole;
}

// libc++ has std::from_chars for floats only since release 20.
double parse_float(Symbol numeral) {
    const bool is_negative = numeral.text.starts_with('-');
    try {
        const std::string digits = in_json_spelling(numeral.text.substr(is_negative ? 1 : 0));
        const auto magnitude = nlohmann::json::parse(digits).get<double>();
        return is_negative ? -magnitude : magnitude;
    } catch (const nlohmann::json::out_of_range&) {
        throw out_of_range(numeral);
    } catch (const nlohmann::json::parse_error&) {
        throw not_a_number(numeral);
    }
}

}  // namespace graft::detail
