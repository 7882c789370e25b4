#include "language/expr/numbers.hpp"

#include <charconv>
#include <cmath>
#include <memory>
#include <string>
#include <system_error>

#include <fast_float/fast_float.h>

#include "base/text.hpp"
#include "language/expr/lexer.hpp"

namespace graft::detail {

namespace {

const char* end_of(Symbol numeral) {
    return std::to_address(numeral.text.end());
}

void judge_numeral(Symbol numeral, const char* parsed_until, bool is_in_range, ExpressionFault& fault) {
    if (parsed_until != end_of(numeral)) {
        const std::string pasted = advice_for_lookalike(numeral.text);
        fault.note(numeral.offset, in_quotes(numeral.text) + " is not a number" +
                                       (pasted.empty() ? "; write it like 12 or 0.5, with no unit" : pasted));
    } else if (!is_in_range) {
        fault.note(numeral.offset, "the number " + in_quotes(numeral.text) + " is out of range");
    }
}

}  // namespace

std::int64_t parse_int(Symbol numeral, ExpressionFault& fault) {
    std::int64_t whole = 0;
    const auto parsed = std::from_chars(std::to_address(numeral.text.begin()), end_of(numeral), whole);
    judge_numeral(numeral, parsed.ptr, parsed.ec == std::errc{}, fault);
    return whole;
}

double parse_float(Symbol numeral, ExpressionFault& fault) {
    double real = 0;
    const auto parsed = fast_float::from_chars(std::to_address(numeral.text.begin()), end_of(numeral), real);
    // Releases of fast_float differ in what they call an error, but all give infinity for too large a number.
    judge_numeral(numeral, parsed.ptr, std::isfinite(real), fault);
    return real;
}

}  // namespace graft::detail
