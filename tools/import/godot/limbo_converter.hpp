#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "import/godot/tree_converter.hpp"

namespace graft::importer::godot {

/// Whether LimboAI has a task of that class.
[[nodiscard]] bool is_limbo_task(std::string_view type);

/// Follows LimboAI 1.8.
class LimboConverter final : public TreeConverter {
public:
    using TreeConverter::TreeConverter;

    struct Task {
        const Element& element;
        TaskProperties& properties;
    };
    enum class Shape : std::uint8_t { Leaf, Decorator, Any };
    struct Rule {
        Node (LimboConverter::*handler)(Task);
        Shape shape;
    };
    static const std::map<std::string_view, Rule>& rules();

private:
    // limbo_converter.cpp
    Node stock(const Element& element, TaskProperties& properties) override;
    Node in_turn(Task task);
    Node at_random(Task task);
    Node parallel(Task task);
    Node wait(Task task);
    Node constant(Task task);

    // limbo_decorators.cpp
    Node plain_decorator(Task task);
    Node forced(Task task);
    Node repeat(Task task);
    Node run_limit(Task task);
    Node timed(Task task);
    Node probability(Task task);
    Node cooldown(Task task);
    Node for_each(Task task);
    Node subtree(Task task);
    void share_free_variables(const Element& element, Arguments& params);

    // limbo_leaves.cpp
    Node check_variable(Task task);
    Node set_variable(Task task);
    Node check_trigger(Task task);
    Node agent_property(Task task);
    Node animation(Task task);
    Node call_method(Task task);
    Node evaluate(Task task);
    Node print(Task task);
    Argument node_argument(const Attribute& node);
    std::optional<Operand> result_of(Task task);

    std::set<std::string> cooldown_variables_;
};

}  // namespace graft::importer::godot
