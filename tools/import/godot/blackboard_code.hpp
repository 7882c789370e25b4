#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/godot/expressions.hpp"

namespace graft::importer::godot {

/// One of the expressions of Beehave's leaves, which Godot works out with the blackboard as `self`.
class BlackboardCode {
public:
    /// A `get_value("key", otherwise)`.
    struct Lookup {
        Operand variable;
        Operand otherwise;
    };

    BlackboardCode(std::string_view code, Variables& variables);

    /// Empty unless it is just a constant or a variable.
    [[nodiscard]] std::optional<Operand> lone() const;
    /// Its type, and its text in Graft's language, if it only adds, subtracts and multiplies numbers.
    [[nodiscard]] std::optional<Operand> as_sum(Variables& variables) const;
    [[nodiscard]] std::string for_engine(EngineExpression& expression) const;

    /// Whether it needs the blackboard for more than its lookups.
    [[nodiscard]] bool needs_blackboard() const;
    [[nodiscard]] const std::vector<Lookup>& lookups() const { return lookups_; }

private:
    /// A token, a lookup, or the constant that is all of it.
    struct Part {
        std::string text{};
        std::optional<Operand> operand{};
    };

    /// Returns the length of the lookup that `rest` starts with, or 0.
    std::size_t read_lookup(std::string_view rest, Variables& variables);

    std::vector<Part> parts_;
    std::vector<Lookup> lookups_;
};

}  // namespace graft::importer::godot
