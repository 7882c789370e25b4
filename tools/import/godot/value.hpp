#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace graft::importer::godot {

/// A value as Godot's text files and its scripts write it, such as `Vector2(1, 2)`. It points into that text,
/// and is taken apart only when asked, since most of a scene is of no interest.
class Value {
public:
    Value() = default;
    explicit Value(std::string_view text) : text_(text) {}

    [[nodiscard]] std::string_view text() const { return text_; }
    /// One that is not there is null too.
    [[nodiscard]] bool is_null() const { return text_.empty() || text_ == "null" || text_ == "nil"; }
    /// Packed arrays are not.
    [[nodiscard]] bool is_array() const { return text_.starts_with('[') || constructor() == "Array"; }
    /// The text of a String, a StringName, a NodePath or a resource's path.
    [[nodiscard]] std::optional<std::string> string() const;
    /// "Vector2" for `Vector2(1, 2)`, and "Array" for `Array[int]([])`. Empty if it is not made by one.
    [[nodiscard]] std::string_view constructor() const;
    /// A constructor's arguments, an array's items, or a dictionary's keys and values in turn.
    [[nodiscard]] std::vector<Value> items() const;

private:
    std::string_view text_;
};

/// The length of the value that `text` starts with. It is 0 if there is none, and npos if the text ends
/// inside a string or a bracket.
[[nodiscard]] std::size_t value_length(std::string_view text);

/// The same for the string that `text` starts with, in either kind of quote.
[[nodiscard]] std::size_t string_length(std::string_view text);
/// The same for the bracket that `text` starts with.
[[nodiscard]] std::size_t group_length(std::string_view text);

}  // namespace graft::importer::godot
