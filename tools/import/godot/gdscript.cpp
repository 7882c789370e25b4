#include "import/godot/gdscript.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "import/godot/variant_types.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer::godot {

namespace {

/// No declaration of interest is longer, and an unclosed bracket then costs little.
constexpr std::size_t longest_declaration = 4096;

class Declaration {
public:
    explicit Declaration(std::string_view rest) : rest_(rest.substr(0, longest_declaration)) {}

    bool skip(std::string_view mark) {
        skip_spaces();
        const bool is_there = rest_.starts_with(mark);
        rest_.remove_prefix(is_there ? mark.size() : 0);
        return is_there;
    }

    /// A word, an annotation or a value; empty at anything else.
    std::string_view next() {
        skip_spaces();
        const std::size_t length = value_length(rest_);
        const std::string_view taken = rest_.substr(0, length == std::string_view::npos ? 0 : length);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool is_over() { return skip("\n") || skip("#") || skip(":") || skip(";") || rest_.empty(); }

private:
    void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size())); }

    std::string_view rest_;
};

bool exports_a_variable(std::string_view annotation) {
    const std::string_view name = annotation.substr(0, annotation.find('('));
    return name.starts_with("@export") && !name.ends_with("group") && !name.ends_with("category") &&
           !name.ends_with("button");
}

/// Its JSON is empty if only the type is plain to see, as in `0xFF` or `Vector2.ZERO`.
std::optional<Literal> first_value(std::string_view written) {
    std::string text{written};
    if (detail::is_digit(text[text.starts_with('-') ? 1 : 0])) {
        std::erase(text, '_');
    }
    if (std::optional<Literal> literal = literal_of(Value{text})) {
        return literal;
    }
    const std::string type = text.starts_with("0x") || text.starts_with("0b")
                                 ? "int"
                                 : graft_type_for(text.substr(0, text.find_first_of(".(")));
    return type.empty() ? std::nullopt : std::optional{Literal{type, ""}};
}

Port port_of(Declaration& variable) {
    Port port{.name = std::string{variable.next()}};
    const std::string_view type = variable.skip(":") ? variable.next() : "";
    port.type = type == "BBNode" || type == "BBVariant" ? any_type : graft_type_for(type);
    std::optional<Literal> first;
    if (variable.skip("=")) {
        const Value written{variable.next()};
        first = !written.is_null() && variable.is_over() ? first_value(written.text()) : std::nullopt;
    } else if (const VariantType* const plain = variant_type(type);
               plain != nullptr && !type.starts_with("BB")) {
        first = literal_of(Value{plain->zero});
    }
    port.type = type.empty() && first ? first->type : port.type;
    port.default_json = first && first->fits(port.type) ? first->json : "";
    return port;
}

class OutlineReader {
public:
    void read_line(std::string_view rest) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        if (line.starts_with("##")) {
            const std::string_view prose = trimmed(line.substr(2));
            is_past_paragraph_ = is_past_paragraph_ || (prose.empty() && !comment_.empty());
            if (!is_past_paragraph_) {
                comment_ += (comment_.empty() ? "" : " ") + std::string{prose};
            }
        } else if (trimmed(line).empty()) {
            outline.description =
                has_members_ || !outline.description.empty() ? outline.description : comment_;
            take_comment();
        } else if (line[0] == '@' || is_word_byte(line[0])) {
            read_declaration(Declaration{rest});
        }
    }

    ScriptOutline outline;

private:
    std::string take_comment() {
        is_past_paragraph_ = false;
        return std::exchange(comment_, {});
    }

    void read_declaration(Declaration declaration) {
        std::string_view word = declaration.next();
        for (; word.starts_with('@'); word = declaration.next()) {
            is_exported_ = is_exported_ || exports_a_variable(word);
        }
        for (; word == "class_name" || word == "extends"; word = declaration.next()) {
            (word == "extends" ? outline.base : outline.class_name) = declaration.next();
        }
        if (word.empty()) {
            return;
        }
        has_members_ = true;
        const std::string comment = take_comment();
        if (std::exchange(is_exported_, false) && word == "var") {
            outline.exports.push_back(port_of(declaration));
            outline.exports.back().description = comment;
        }
    }

    std::string comment_;
    bool is_past_paragraph_ = false;
    bool is_exported_ = false;
    bool has_members_ = false;
};

}  // namespace

ScriptOutline outline_of(std::string_view script) {
    const std::string text = with_plain_line_ends(script);
    std::string_view code = text;
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    code.remove_prefix(code.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    OutlineReader reader;
    for (; !code.empty(); code.remove_prefix(std::min(code.find('\n'), code.size() - 1) + 1)) {
        reader.read_line(code);
    }
    std::erase_if(reader.outline.exports, [](const Port& port) { return port.name.empty(); });
    return std::move(reader.outline);
}

}  // namespace graft::importer::godot
