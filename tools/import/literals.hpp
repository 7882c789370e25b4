// Values that the source writes as text. Types go by Graft's names; an empty name means "not known".
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace graft::importer {

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Each line then ends in a line feed alone.
[[nodiscard]] std::string with_plain_line_ends(std::string_view bytes);

/// Appends `line` to a comment, unless it is empty.
void add_line(std::string& comment, std::string_view line);

/// `text` with U+FFFD for what is not UTF-8.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// `text` as a JSON string.
[[nodiscard]] std::string json_string(std::string_view text);
/// The reverse; empty unless `json` is a string.
[[nodiscard]] std::optional<std::string> text_of_json(std::string_view json);
/// The shortest JSON that reads back as `number`.
[[nodiscard]] std::string json_number(double number);

[[nodiscard]] std::optional<bool> parse_bool(std::string_view text);
/// Takes "3.0" too.
[[nodiscard]] std::optional<long long> parse_int(std::string_view text);
/// Only a finite number.
[[nodiscard]] std::optional<double> parse_float(std::string_view text);

/// The JSON for `text` as a value of that type, if it is one. The game's own types take the text as it is.
[[nodiscard]] std::optional<std::string> literal_as(std::string_view text, std::string_view type);

/// The type that `text` looks like. Empty text says nothing.
[[nodiscard]] std::string_view type_suggested_by(std::string_view text);

/// The type that can hold text of either: at worst, `string`.
[[nodiscard]] std::string common_type(std::string_view first, std::string_view second);

[[nodiscard]] inline bool is_number_type(std::string_view type) {
    return type == "int" || type == "float";
}

[[nodiscard]] inline bool is_scalar_type(std::string_view type) {
    return type == "bool" || is_number_type(type);
}

}  // namespace graft::importer
