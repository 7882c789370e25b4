// Comparisons and assignments: Graft's own where it has them, and else Godot's, through the addon.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/godot/variables.hpp"
#include "import/names.hpp"

namespace graft::importer::godot {

/// The words, numbers, strings and marks of one of Godot's expressions, with the blanks between them.
[[nodiscard]] std::vector<std::string_view> tokens_of(std::string_view code);

/// Builds a node that has Godot's `Expression` class work something out.
class EngineExpression {
public:
    EngineExpression();

    /// The text that stands for it in the expression. A variable becomes a param of the node.
    [[nodiscard]] std::string mention(const Operand& operand);

    [[nodiscard]] Node action(const std::string& code, const Element& origin,
                              const std::optional<Operand>& result = std::nullopt) const;
    [[nodiscard]] Node condition(const std::string& code, const Element& origin) const;

private:
    UniqueNames names_;
    std::map<std::string, std::string> names_by_key_;
    Arguments inputs_;
};

/// One of engine_tasks().
[[nodiscard]] Node engine_node(const std::string& type, const Element& origin, Arguments params,
                               bool can_run = false);

[[nodiscard]] Node comparison(Variables& variables, Operand left, const std::string& mark, Operand right,
                              const Element& origin);

/// `mark` is the operator that joins the variable's old value with `value`, or is empty.
[[nodiscard]] Node assignment(Variables& variables, Operand variable, const std::string& mark, Operand value,
                              const Element& origin, Report& report);

}  // namespace graft::importer::godot
