#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/btcpp/script.hpp"
#include "import/draft.hpp"
#include "import/key_table.hpp"
#include "import/report.hpp"

namespace graft::importer::btcpp {

/// What the conversions of a source's trees share.
struct Workshop {
    const Source& source;
    KeyTable keys;
    std::vector<Tree> trees;
    /// For each tree, whether its root can be skipped.
    std::vector<bool> skips;
    /// For this round. Defaults and `_autoremap` can make far more params than the source has.
    Budget budget{};
};

/// Graft has no SKIPPED status. A parent says instead which status would make it do what it does for a
/// skipped child: success in a sequence, failure in a fallback.
struct Task {
    const Element& element;
    Status skip_as;
};

struct Converted {
    Node node;
    /// Whether theirs can be skipped. The node then returns its task's `skip_as`.
    bool skips = false;
};

/// Converts one tree, after those that it runs.
class TreeConverter {
public:
    TreeConverter(Workshop& workshop, std::size_t tree, Report& report)
        : workshop_(workshop),
          keys_(workshop.keys),
          tree_(tree),
          is_old_(workshop.source.trees[tree].format == 3),
          report_(report) {}

    /// Whether it is one of the library's own types.
    [[nodiscard]] static bool knows(std::string_view type) { return rule_for(type) != nullptr; }

    Converted convert(const Element& element, Status skip_as);

private:
    struct Rule;
    struct Brood {
        std::vector<Node> nodes;
        bool all_skip = true;
    };

    // tree_converter.cpp
    static const Rule* rule_for(std::string_view type);
    Converted by_type(Task task);
    Converted by_rule(Task task, const Rule& rule);
    void report_unused(const Element& element, const Rule* rule, Node& node);
    void label(Node& node, const Element& element);
    Brood children_of(const Element& element, Status skip_as);
    Converted only_child(Task task) { return convert(task.element.children[0], task.skip_as); }
    /// For a parent in which no status can stand for "skipped".
    Node never_skipped(const Element& child);
    std::vector<Node> children_never_skipped(const Element& element);
    /// `natural` is what `node` returns when all below it are skipped.
    Converted skipped_as(Task task, Node node, bool skips, Status natural);

    // bindings.cpp
    Converted custom(const Element& element);
    Argument port_argument(const Element& element, const Port* port, const Attribute& given);
    Converted call(Task task);
    std::optional<Argument> remap(const Element& element, const Attribute& given, bool is_name);
    void spend_on(const Arguments& params, const Element& element);
    Argument shared_key(KeyTable::Id inner, std::string_view outer_name);

    // scripted_nodes.cpp
    static Expression operand(const Element& element, std::string_view port);
    /// The value of a port that may point to an entry.
    Argument port_value(const Element& element, const Expression& value, const std::string& type);
    Node equality(const Element& element, Expression left, Expression right, const std::string& type);
    Node test(const Element& element, std::string_view code, bool wanted);
    std::vector<Node> effects(const Element& element, std::string_view code);
    Node kept_script(const Element& element, const std::string& type, std::string_view code,
                     const Unconvertible& why);
    Converted script(Task task);
    Converted script_condition(Task task);
    Converted set_blackboard(Task task);

    // conditions.cpp
    Converted with_conditions(Task task, Converted made);
    Node with_guard(const Element& element, std::string_view attribute, Node node, Status otherwise);
    Node with_effects(const Element& element, Node node);
    Converted precondition(Task task);
    Converted blackboard_check(Task task);

    // controls.cpp
    Converted in_turn(Task task);
    Converted with_memory(Task task);
    Converted parallel(Task task);
    Argument threshold(const Element& element, const std::string& name, std::string_view port,
                       long long otherwise);
    Converted parallel_all(Task task);
    Converted if_else(Task task);
    Converted switch_on(Task task);
    Converted try_catch(Task task);

    // decorators.cpp
    Converted constant(Task task);
    Converted inverter(Task task);
    Converted force(Task task);
    Converted keep_running(Task task);
    Converted loop(Task task);
    Converted queue_loop(Task task);
    Converted run_once(Task task);
    Converted timed(Task task);
    Converted unmatched(Task task);

    Workshop& workshop_;
    KeyTable& keys_;
    std::size_t tree_;
    /// Whether the tree is in format 3.
    bool is_old_;
    Report& report_;
    std::set<std::string> ids_;
};

[[nodiscard]] constexpr Status opposite(Status status) {
    return status == Status::Success ? Status::Failure : Status::Success;
}

}  // namespace graft::importer::btcpp
