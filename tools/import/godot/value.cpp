#include "import/godot/value.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer::godot {

namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

/// Takes the digits of a `\u` or a `\U` off `rest`, and gives that code as JSON's escapes.
std::string code_escape(std::string_view& rest, std::size_t digits) {
    unsigned code = 0xFFFD;
    const std::string_view hex = rest.substr(0, digits);
    std::from_chars(std::to_address(hex.begin()), std::to_address(hex.end()), code, 16);
    rest.remove_prefix(hex.size());
    const auto unit = [](unsigned bits) {
        std::string escape = "\\u";
        for (const unsigned shift : {12U, 8U, 4U, 0U}) {
            escape += std::string_view{"0123456789abcdef"}[(bits >> shift) & 0xFU];
        }
        return escape;
    };
    const unsigned above = code - 0x10000;
    return code < 0x10000 ? unit(code) : unit(0xD800 + (above >> 10U)) + unit(0xDC00 + (above & 0x3FFU));
}

std::string unescaped(std::string_view rest) {
    constexpr std::string_view letters = "btnfr";
    constexpr std::string_view controls = "\b\t\n\f\r";
    std::string text;
    while (!rest.empty()) {
        std::string codes;
        while (rest.starts_with("\\u") || rest.starts_with("\\U")) {
            const std::size_t digits = rest[1] == 'u' ? 4 : 6;
            rest.remove_prefix(2);
            codes += code_escape(rest, digits);
        }
        if (!codes.empty()) {
            text += text_of_json('"' + codes + '"').value_or("\xEF\xBF\xBD");
        } else if (rest[0] == '\\' && rest.size() > 1) {
            text += letters.find(rest[1]) != npos ? controls[letters.find(rest[1])] : rest[1];
            rest.remove_prefix(2);
        } else {
            text += rest[0];
            rest.remove_prefix(1);
        }
    }
    return text;
}

std::optional<std::string> plain_string(std::string_view text) {
    text.remove_prefix(text.starts_with('&') || text.starts_with('^') ? 1 : 0);
    if (text.empty() || !is_quote(text[0]) || string_length(text) != text.size()) {
        return std::nullopt;
    }
    return unescaped(text.substr(1, text.size() - 2));
}

/// Empty unless `group` is a whole bracket of values, with a "," or a ":" between each two.
std::vector<Value> members_of(std::string_view group) {
    if (group.size() < 2 || group.find_first_of("([{") != 0 || group_length(group) != group.size()) {
        return {};
    }
    std::vector<Value> members;
    for (std::string_view rest = trimmed(group.substr(1, group.size() - 2)); !rest.empty();) {
        std::size_t end = 0;
        while (end < rest.size() && rest[end] != ',' && rest[end] != ':') {
            end += std::clamp<std::size_t>(value_length(rest.substr(end)), 1, rest.size() - end);
        }
        members.emplace_back(trimmed(rest.substr(0, end)));
        rest = trimmed(rest.substr(std::min(end + 1, rest.size())));
    }
    return members;
}

}  // namespace

std::size_t string_length(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        if (text[at] == text[0]) {
            return at + 1;
        }
    }
    return npos;
}

std::size_t group_length(std::string_view text) {
    constexpr std::string_view openers = "([{";
    constexpr std::string_view closers = ")]}";
    std::string awaited;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (is_quote(text[at])) {
            const std::size_t length = string_length(text.substr(at));
            if (length == npos) {
                break;
            }
            at += length - 1;
        } else if (const std::size_t kind = openers.find(text[at]); kind != npos) {
            awaited += closers[kind];
        } else if (closers.find(text[at]) != npos) {
            if (text[at] != awaited.back()) {
                return 0;
            }
            awaited.pop_back();
        }
        if (awaited.empty()) {
            return at + 1;
        }
    }
    return npos;
}

std::size_t value_length(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size()) {
        const char byte = text[end];
        std::size_t length = is_word_byte(byte) || std::string_view{".+-&^@"}.find(byte) != npos ? 1 : 0;
        if (is_quote(byte)) {
            length = string_length(text.substr(end));
        } else if (byte == '(' || byte == '[' || byte == '{') {
            length = group_length(text.substr(end));
        }
        if (length == 0 || length == npos) {
            return length == npos ? npos : end;
        }
        end += length;
    }
    return end;
}

std::string_view Value::constructor() const {
    const std::string_view name = text_.substr(0, text_.find_first_of("(["));
    return text_.ends_with(')') && std::ranges::all_of(name, is_word_byte) ? name : std::string_view{};
}

std::optional<std::string> Value::string() const {
    const std::string_view name = constructor();
    if (name != "NodePath" && name != "StringName" && name != "Resource") {
        return plain_string(text_);
    }
    const std::vector<Value> arguments = items();
    return arguments.empty() ? "" : plain_string(arguments.back().text());
}

std::vector<Value> Value::items() const {
    const std::string_view name = constructor();
    std::string_view rest = text_.substr(name.size());
    if (!name.empty() && rest.starts_with('[')) {
        rest.remove_prefix(std::min(group_length(rest), rest.size()));
    }
    const std::vector<Value> members = members_of(rest);
    const bool is_typed_collection = (name == "Array" || name == "Dictionary") && members.size() == 1;
    return is_typed_collection ? members_of(members[0].text()) : members;
}

}  // namespace graft::importer::godot
