#include <cmath>
#include <cstdint>
#include <limits>
#include <locale>
#include <utility>

#include "base/generator.hpp"
#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

using Int = std::int64_t;
constexpr Int highest = std::numeric_limits<Int>::max();
constexpr Int lowest = std::numeric_limits<Int>::min();
constexpr double infinite = std::numeric_limits<double>::infinity();
constexpr std::uint64_t fixed_seed = 7;

constexpr std::string_view sample_keys = R"(
    "six": {"type": "int", "default": 6}, "half": {"type": "float", "default": 0.5},
    "yes": {"type": "bool", "default": true}, "mood": {"type": "string", "default": "idle"},
    "here": {"type": "vec3", "default": [3, 4, 12]}, "origin": {"type": "vec3"},
    "enemy": {"type": "entity", "default": 9}, "nobody": {"type": "entity"},
    "弾数": {"type": "int", "default": 2}, "big": {"type": "float", "default": 1e308},
    "top": {"type": "int", "default": 9223372036854775807},
    "bool": {"type": "bool"}, "int": {"type": "int"}, "float": {"type": "float"}, "string": {"type": "string"})";

std::string set_node(const std::string& key, const std::string& expression) {
    return R"({"type": "Set", "params": {"key": ")" + key + R"(", "value": {"expr": ")" + expression +
           R"("}}})";
}

template <class T>
T evaluate_in(Rig& rig, const std::string& key, const std::string& expression) {
    rig.start(tree_of(set_node(key, expression), sample_keys), {.seed = fixed_seed});
    rig.tick(0.25);
    return rig.keys().get<T>(key).value();
}

/// `key` is the sample key of the type T.
template <class T>
void check_values(const std::string& key, const std::vector<std::pair<std::string, T>>& table) {
    for (const auto& row : table) {
        CAPTURE(row.first);
        Rig rig;
        CHECK(evaluate_in<T>(rig, key, row.first) == row.second);
        CHECK(rig.log.empty());
    }
}

void check_conditions(std::vector<Refusal> table) {
    for (Refusal& row : table) {
        row.marked = R"({"type": "Check", "params": {"expr": ")" + row.marked + R"("}})";
    }
    check_roots(table, sample_keys);
}

class DecimalCommaLocale {
public:
    DecimalCommaLocale() = default;
    DecimalCommaLocale(const DecimalCommaLocale&) = delete;
    DecimalCommaLocale& operator=(const DecimalCommaLocale&) = delete;
    ~DecimalCommaLocale() { std::locale::global(before_); }

private:
    struct Punctuation : std::numpunct<char> {
        Punctuation() : numpunct(1) {}
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] char do_thousands_sep() const override { return '.'; }
        [[nodiscard]] std::string do_grouping() const override { return "\3"; }
    };
    Punctuation punctuation_;
    std::locale before_ = std::locale::global(std::locale{std::locale::classic(), &punctuation_});
};

}  // namespace

// clang-format off
TEST_CASE("an operation on a key and a literal gives what it gives on two literals") {
    const auto result_of = [](const std::string& left, const std::string& operation, const std::string& right) {
        Rig rig;
        const bool compares = operation.find_first_of("<>=") != std::string::npos;
        const std::string expression = operation.starts_with('m') ? operation + '(' + left + ", " + right + ')'
                                                                  : left + ' ' + operation + ' ' + right;
        return evaluate_in<double>(rig, "float", compares ? expression + " ? 1 : 0" : expression);
    };
    for (const auto& [key, value] : {std::pair{"six", "6"}, {"half", "0.5"}, {"top", "9223372036854775807"}}) {
        for (const char* operation : {"<", "<=", ">", ">=", "==", "!=", "+", "-", "*", "min", "max"}) {
            for (const char* literal : {"6", "0.5", "7"}) {
                INFO((std::string{key} + ' ' + operation + ' ' + literal));
                CHECK(result_of(key, operation, literal) == result_of(value, operation, literal));
            }
        }
    }
}

TEST_CASE("int expressions") {
    check_values<Int>("int", {
        {"six + 弾数", 8}, {"six - 8", -2}, {"six * -2", -12}, {"-six", -6}, {"- -six", 6}, {"six -1", 5},
        {"2 + 3 * 4", 14}, {"(2 + 3) * 4", 20}, {"10 - 3 - 2", 5}, {"2 * 7 % 4", 2}, {"7 % 4 * 2", 6},
        {"1 + 7 % 4", 4}, {"-7 % 3", -1}, {"7 % -3", 1}, {R"(\t1\r\n+ 2 )", 3},
        {"abs(-six)", 6}, {"min(six, 2)", 2}, {"max(six, 2)", 6},
        {"clamp(six, 0, 5)", 5}, {"clamp(-1, 0, 5)", 0}, {"clamp(3, 0, 5)", 3},
        {"floor(2.9)", 2}, {"floor(-half)", -1}, {"floor(top)", highest},
        {"yes ? 1 : 2", 1}, {"false ? 1 : true ? 2 : 3", 2}, {"true ? false ? 1 : 2 : 3", 2},
        {"false || yes ? 1 : 2 + 3", 1},
    });
}

TEST_CASE("int arithmetic wraps") {
    check_values<Int>("int", {
        {"top + 1", lowest}, {"-top - 2", highest}, {"top * 2", -2}, {"-9223372036854775808", lowest},
        {"-(top + 1)", lowest}, {"abs(top + 1)", lowest}, {"(top + 1) % -1", 0},
    });
}

TEST_CASE("float expressions") {
    check_values<double>("float", {
        {"six", 6}, {"six + half", 6.5}, {"half - six", -5.5}, {"six * half", 3}, {"-half", -0.5},
        {"7 / 2", 3.5}, {"8 / 4 / 2", 1}, {"1 + 6 / 4 * 2", 4}, {".5 + 1e2 + 25E-2 + 2.", 102.75},
        {"0.1 * 10 - 1", 0}, {"0.1 + 0.2", 0.30000000000000004},
        {"abs(-half)", 0.5}, {"min(six, half)", 0.5}, {"max(six, half)", 6}, {"clamp(six, 0, 1.5)", 1.5},
        {"here.x", 3}, {"here.y", 4}, {"-here.z", -12}, {"(yes ? here : origin).y", 4},
        {"distance(origin, here)", 13}, {"now()", 0.25}, {"yes ? 1 : half", 1}, {"!yes ? 1 : half", 0.5},
    });
}

TEST_CASE("a float is the nearest to its digits, however they are written") {
    check_values<double>("float", {
        {"007.50", 7.5}, {"00.", 0}, {"-.5e1", -5}, {"2.e+02", 200}, {"0e0", 0}, {"1e-999", 0},
        {"9007199254740993.0", 0x1p53}, {"9007199254740993.00000000000000000001", 0x1.0000000000001p53},
        {"4.9e-324", 0x1p-1074}, {"1.7976931348623157e308", std::numeric_limits<double>::max()},
    });
    Rig rig;
    CHECK(std::signbit(evaluate_in<double>(rig, "float", "-0.0")));
}

TEST_CASE("bool and string expressions") {
    check_values<bool>("bool", {
        {"5 < six", true}, {"6 < six", false}, {"6 <= six", true}, {"7 <= six", false},
        {"7 > six", true}, {"6 > six", false}, {"6 >= six", true}, {"5 >= six", false},
        {"half < 1", true}, {"six == 6.0", true}, {"six != 6", false}, {"top == top - 1", false},
        {"mood == 'idle'", true}, {"mood != 'Idle'", true}, {"here == here", true}, {"here == origin", false},
        {"enemy != none", true}, {"nobody == none", true}, {"yes == true", true}, {"yes != false", true},
        {"!yes", false}, {"!!yes", true}, {"yes && false", false}, {"false || yes", true},
        {"true || true && false", true}, {"false && false == false", false}, {"!false && false", false},
        {"1 < 2 == 3 < 4", true}, {"1 + 1 < 3", true}, {"1 == 2 == false", true},
    });
    check_values<std::string>("string", {{"mood", "idle"}, {"''", ""}, {"yes ? 'é && (' : mood", "é && ("}});
}

TEST_CASE("infinity and NaN follow IEEE, and floor() makes an int of any float") {
    check_values<double>("float", {{"big * 10", infinite}, {"-big * 10", -infinite}, {"1 / (big * 10)", 0}});
    check_values<bool>("bool", {
        {"big * 10 * 0 == big * 10 * 0", false}, {"big * 10 * 0 != 0", true},
        {"big * 10 * 0 < 0 || big * 10 * 0 >= 0", false},
    });
    check_values<Int>("int", {
        {"floor(big)", highest}, {"floor(top + 0.0)", highest}, {"floor(-big * 10)", lowest},
        {"floor(big * 10 * 0)", 0},
    });
}
// clang-format on

TEST_CASE("a float stands for an int only as a whole literal") {
    check_values<Int>("int", {{"3.0", 3}, {"-3.0", -3}, {"1e3", 1000}, {"7 % 4.0", 3}});
    std::vector<Refusal> table;
    for (const std::string expression : {"2.5", "1e19", "half", "six / 2", "six + 1.0", "yes ? 1 : 2.0"}) {
        std::string node = set_node("int", expression);
        table.push_back({node.insert(node.find('"' + expression), "@"), {"must be an int"}});
    }
    check_roots(table, sample_keys);
}

TEST_CASE("draws go left to right, and only where they are needed") {
    std::uint64_t generator = fixed_seed;
    const double first = detail::draw(generator);
    const double second = detail::draw(generator);
    const double third = detail::draw(generator);
    check_values<double>("float",
                         {
                             {"random(2, 6)", 2 + (first * 4)},
                             {"random(0, 1) - random(0, 1)", first - second},
                             {"random(0, 1) / random(0, 1)", first / second},
                             {"random(random(0, 1), random(0, 1))", first + (third * (second - first))},
                             {"clamp(random(0, 1), random(0, 0), random(1, 1))", first},
                             {"false && random(0, 1) < 2 ? 0 : random(0, 1)", first},
                             {"true && random(0, 1) < 2 ? random(0, 1) : 0", second},
                             {"true || random(0, 1) < 2 ? random(0, 1) : 0", first},
                             {"false || random(0, 1) < 2 ? random(0, 1) : 0", second},
                             {"(yes ? 0 : random(0, 1)) + (!yes ? random(0, 1) : 0) + random(0, 1)", first},
                         });
}

TEST_CASE("dividing by zero gives 0 and a warning") {
    for (const std::string expression : {"six / 0", "half / -0.0", "0 / 0", "six % 0", "six % (six - 6)"}) {
        CAPTURE(expression);
        Rig rig;
        std::vector<LogLevel> levels;
        rig.options.on_log = [&](LogLevel level, std::string_view line) {
            levels.push_back(level);
            CHECK(contains(line, "divided by zero"));
        };
        CHECK(evaluate_in<double>(rig, "float", "1 + " + expression) == 1);
        CHECK(levels == std::vector{LogLevel::Warning});
    }
    check_values<bool>("bool", {{"yes || six / 0 > 1", true}});
}

TEST_CASE("numbers are read the same where the locale has a decimal comma") {
    const DecimalCommaLocale locale;
    check_values<double>("float", {{"1.250 + half", 1.75}, {"min(1,500)", 1}});
    check_conditions({{repeated(" ", 1200) + "@nope", {"unknown key"}}});
}

TEST_CASE("a fault in an expression is reported at its own column") {
    check_conditions({
        {"@ ", {"empty"}},
        {"six >@", {"expected a value, but the expression ends"}},
        {"(six > 1@", {"expected \")\""}},
        {"yes ? true@", {R"(expected ":")"}},
        {"six @6", {"expected an operator"}},
        {"six @= 6", {"use == to compare"}},
        {"six @=> 6", {"use >="}},
        {"yes @& yes", {"use &&"}},
        {"yes @| yes", {"use ||"}},
        {"yes @AND yes", {"write &&"}},
        {"(yes @or yes)", {"write ||"}},
        {"@not yes", {"write !"}},
        {"yes == @True", {"lower case"}},
        {"enemy != @null", {"write none"}},
        {"@now > 1", {"write now()"}},
        {"half > 0@,5", {"with a point"}},
        {"half > @2s", {"not a number"}},
        {"half > @1.2.3", {"not a number"}},
        {"half > @1e", {"not a number"}},
        {"half > @1..2", {"not a number"}},
        {"half > -@0.5f", {R"("-0.5f" is not a number)"}},
        {"six > @9223372036854775808", {"out of range"}},
        {"half > @1e999", {"out of range"}},
        {"mood == @'idle", {"no closing quote"}},
        {R"(mood == @\"idle\")", {"single quotes"}},
        {"mood == @‘idle’", {"straight single quotes"}},
        {"@six\xC2\xA0> 1", {"not a plain one"}},
        {"six @≥ 1", {"write >="}},
        {R"(six @\u0000 1)", {R"(unexpected "\x00")"}},
        {"@sxi > 1", {R"(unknown key "sxi"; did you mean "six"?)"}},
        {"@flor(half) > 1", {R"(did you mean "floor"?)"}},
        {"@hypot(2, 3) > 1", {R"(unknown function "hypot")"}},
        {"@dot(here, here) > 1", {R"(unknown function "dot")"}},
        {"yes @! yes", {"expected an operator"}},
        {"@* 2 > 1", {"expected a value"}},
        {"@min(1) > 1", {"takes 2 arguments, not 1"}},
        {"@now(1) > 1", {"takes 0 arguments, not 1"}},
        {"here.@w > 1", {"x, y and z"}},
        {"here.@'x' > 1", {"expected x, y or z"}},
        {"six.@x > 1", {"only a vec3"}},
        {R"(弾数 > 1 && '😀' == mood && @nope)", {"unknown key"}},
        {R"(\t\u5f3e\u6570 \u003e 1\n&& '\ud83d\ude00\u00e9\\\"' == mood && @nope)", {"unknown key"}},
    });
}

TEST_CASE("operands must have the right types") {
    check_conditions({
        {"@!six", {R"("!" needs a bool, not an int)"}},
        {"@-yes", {R"("-" needs a number, not a bool)"}},
        {"six @&& yes", {"needs a bool, not an int"}},
        {"yes @|| mood", {"needs a bool, not a string"}},
        {"mood @+ 'a' == mood", {"needs a number, not a string"}},
        {"here @* 2 == here", {"needs a number, not a vec3"}},
        {"enemy @> 0", {"needs a number, not an entity"}},
        {"half @% 2 == 0", {"needs an int, not a float"}},
        {"0 < six @< 9", {"join two comparisons with &&"}},
        {"yes @== 1", {"cannot compare a bool with an int"}},
        {"enemy @== 0", {"write none"}},
        {"six @? yes : yes", {"needs a bool"}},
        {"yes @? yes : 1", {"one type, not a bool and an int"}},
        {"@abs(mood) > 1", {"needs a number"}},
        {"@clamp(1, 2, yes) > 1", {"needs a number"}},
        {"@distance(here, 1) > 1", {"needs a vec3"}},
        {"@random(here, 1) > 1", {"needs a number"}},
    });
}

TEST_CASE("an expression may have 4,096 characters and 64 levels") {
    check_values<Int>("int", {
                                 {repeated("1+", 2047) + "10", 2057},
                                 {repeated("(", 64) + "1" + repeated(")", 64), 1},
                                 {repeated("abs(", 64) + "-1" + repeated(")", 64), 1},
                             });
    check_conditions({
        {"mood=='" + repeated("弾", 4088) + "'", {}},
        {"@mood=='" + repeated("弾", 4089) + "'", {"4,096"}},
        {repeated("(", 64) + "@(yes" + repeated(")", 65), {"64 levels"}},
        {repeated("abs(", 64) + "abs@(1" + repeated(")", 65), {"64 levels"}},
        {repeated("!", 64) + "yes", {}},
        {repeated("!", 65) + "@yes", {"64 levels"}},
        {repeated("yes ? ", 65) + "@yes" + repeated(" : yes", 65), {"64 levels"}},
    });
}

}  // namespace graft::testing
