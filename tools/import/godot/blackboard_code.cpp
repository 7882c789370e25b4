#include "import/godot/blackboard_code.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

constexpr std::string_view lookup_name = "get_value";
constexpr std::size_t longest_lookup = 1000;
/// This keeps a sum within Graft's limits on an expression.
constexpr std::size_t most_parts_of_a_sum = 60;

}  // namespace

BlackboardCode::BlackboardCode(std::string_view code, Variables& variables) {
    code = trimmed(code);
    if (Operand whole = Operand::constant(std::string{code}); !code.empty() && whole.literal()) {
        parts_.push_back({.operand = std::move(whole)});
        return;
    }
    std::size_t at = 0;
    std::size_t lookup_end = 0;
    for (const std::string_view token : tokens_of(code)) {
        if (at >= lookup_end && token == lookup_name) {
            lookup_end = at + read_lookup(code.substr(at, longest_lookup), variables);
        }
        if (at >= lookup_end) {
            parts_.push_back({.text = std::string{token}});
        }
        at += token.size();
    }
}

std::size_t BlackboardCode::read_lookup(std::string_view rest, Variables& variables) {
    const std::string_view after_name = rest.substr(lookup_name.size());
    const std::size_t length = after_name.starts_with('(') ? group_length(after_name) : 0;
    if (length == 0 || length == std::string_view::npos || (!parts_.empty() && parts_.back().text == ".")) {
        return 0;
    }
    const std::vector<Value> arguments = Value{rest.substr(0, lookup_name.size() + length)}.items();
    const std::string name = arguments.empty() ? "" : arguments[0].string().value_or("");
    const Operand otherwise =
        Operand::constant(std::string{arguments.size() > 1 ? arguments[1].text() : "null"});
    if (name.empty() || arguments.size() > 2 || !otherwise.literal()) {
        return 0;
    }
    Operand variable = variables.variable(name);
    variables.expect(variable, otherwise.text == "null" ? "" : otherwise.type);
    parts_.push_back({.operand = variable});
    lookups_.push_back({variable, otherwise});
    return lookup_name.size() + length;
}

std::optional<Operand> BlackboardCode::lone() const {
    return parts_.size() == 1 ? parts_[0].operand : std::nullopt;
}

std::optional<Operand> BlackboardCode::as_sum(Variables& variables) const {
    const auto is_arithmetic = [](const Part& part) {
        return part.operand || parse_float(part.text) ||
               part.text.find_first_not_of("()+-* ") == std::string::npos;
    };
    if (parts_.size() > most_parts_of_a_sum || !std::ranges::all_of(parts_, is_arithmetic)) {
        return std::nullopt;
    }
    Operand sum{"int"};
    bool wants_number = true;
    int depth = 0;
    for (const Part& part : parts_) {
        Operand number = part.operand.value_or(Operand::constant(part.text));
        const bool is_number = part.operand || is_number_type(number.type);
        const bool fits =
            part.text == " " || part.text == "-" || (is_number || part.text == "(") == wants_number;
        if (is_number) {
            variables.expect(number, "int", Evidence::Hint);
            sum.type = common_type(sum.type, variables.final_type(number));
        }
        depth += static_cast<int>(part.text == "(") - static_cast<int>(part.text == ")");
        wants_number = part.text == " " ? wants_number : !is_number && part.text != ")";
        sum.text += is_number ? number.graft_text().value_or("") : part.text;
        if (!fits || depth < 0 || !is_number_type(sum.type)) {
            return std::nullopt;
        }
    }
    return depth == 0 && !wants_number ? std::optional{sum} : std::nullopt;
}

std::string BlackboardCode::for_engine(EngineExpression& expression) const {
    std::string code;
    for (const Part& part : parts_) {
        code += part.operand ? expression.mention(*part.operand) : part.text;
    }
    return code;
}

bool BlackboardCode::needs_blackboard() const {
    static const std::set<std::string_view> keywords{"true", "false", "null", "and", "or", "not", "in"};
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        const std::string& word = parts_[index].text;
        const bool is_name = !word.empty() && word[0] >= 'a' && word[0] <= 'z' && !keywords.contains(word) &&
                             (index == 0 || parts_[index - 1].text != ".");
        // Any other call is of a global function, or of one that every node has.
        const bool is_call = index + 1 < parts_.size() && parts_[index + 1].text == "(";
        if (is_name && (!is_call || word.ends_with("_value") || word.starts_with("get_node") ||
                        word == "get_parent" || word == "keys")) {
            return true;
        }
    }
    return false;
}

}  // namespace graft::importer::godot
