// The node reference, as Markdown that also reads well in a terminal.
#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <iostream>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands.hpp"
#include "language/schema/param_schema.hpp"
#include "language/schema/value_json.hpp"
#include "load_catalog.hpp"

namespace graft::cli {

namespace {

/// One line that Markdown shows as it is written.
std::string as_markdown(std::string text) {
    std::ranges::replace_if(
        text, [](char byte) { return byte == '\n' || byte == '\r' || byte == '\t'; }, ' ');
    text = detail::printable(text.erase(0, text.find_first_not_of(' ')));
    const auto is_in_word = [&](std::size_t index) {
        return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) != 0;
    };
    // Where a list's or a quotation's mark would stand.
    const std::size_t block_mark = text.find_first_not_of("0123456789");
    std::string result;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char byte = text[index];
        const std::string_view marks = index == block_mark ? "\\`*_[<&#~$>+-=.)" : "\\`*_[<&#~$";
        const bool joins_words = byte == '_' && is_in_word(index - 1) && is_in_word(index + 1);
        if (marks.find(byte) != std::string_view::npos && !joins_words) {
            result += '\\';
        }
        result += byte;
    }
    return result;
}

std::string what_it_takes(const ParamDefinition& param, const detail::ValueType& type) {
    if (!param.choices.empty()) {
        const std::vector<std::string_view> names(param.choices.begin(), param.choices.end());
        const std::string choices = detail::one_of(names);
        return param.form == ParamForm::Literal ? choices : choices + ", or a bound " + type.name;
    }
    switch (param.form) {
        case ParamForm::Value:
            return type.name;
        case ParamForm::Literal:
            return "literal " + type.name;
        case ParamForm::Output:
            return "output to " + detail::with_article(type.name) + " key";
        case ParamForm::Condition:
        case ParamForm::KeyName:
            return "literal string";
        case ParamForm::AnyOutput:
            return "output to any key";
        case ParamForm::AnyList:
            return "any list";
        case ParamForm::AnyValue:
            break;
    }
    return "any type";
}

std::string bound_text(std::string_view words, std::optional<double> bound) {
    return bound && std::isfinite(*bound) ? std::string{words} + detail::to_text(detail::tidy_number(*bound))
                                          : "";
}

void print_param(const ParamDefinition& param, const detail::ValueType& type) {
    std::string facts = what_it_takes(param, type) + bound_text(", at least ", param.min) +
                        bound_text(", at most ", param.max);
    if (param.default_value != nullptr) {
        facts += "; default " + detail::to_text(value_to_json(type, param.default_value));
    } else {
        facts += detail::is_required(param) ? "; required" : "; optional";
    }
    std::cout << "- **" << as_markdown(param.name) << "** (" << as_markdown(facts) << ')'
              << (param.description.empty() ? "" : ": ") << as_markdown(param.description) << '\n';
}

void print_entry(const detail::NodeType& type, const detail::Catalog& catalog) {
    std::cout << "### " << as_markdown(type.name)
              << (type.origin == detail::Origin::Game ? " (the game's)" : "") << "\n\n";
    if (!type.description.empty()) {
        std::cout << as_markdown(type.description) << "\n\n";
    }
    for (const ParamDefinition& param : type.params) {
        print_param(param, *catalog.type_of(param));
    }
    if (type.accepts_any_params) {
        std::cout << "- It takes params that are not listed, too.\n";
    }
    if (!type.params.empty() || type.accepts_any_params) {
        std::cout << '\n';
    }
}

}  // namespace

ExitStatus nodes_command(const std::optional<std::string>& nodes_file) {
    const std::optional<detail::Catalog> catalog = load_catalog(nodes_file);
    if (!catalog) {
        return BadInput;
    }
    constexpr std::array sections{
        std::pair{NodeKind::Composite, "Composites"}, std::pair{NodeKind::Decorator, "Decorators"},
        std::pair{NodeKind::Condition, "Conditions"}, std::pair{NodeKind::Action, "Actions"},
        std::pair{NodeKind::Service, "Services"}};
    for (const auto& [kind, heading] : sections) {
        std::cout << "## " << heading << "\n\n";
        for (const auto& [name, type] : kind == NodeKind::Service ? catalog->services() : catalog->nodes()) {
            if (type->kind == kind) {
                print_entry(*type, *catalog);
            }
        }
    }
    return Fine;
}

}  // namespace graft::cli
