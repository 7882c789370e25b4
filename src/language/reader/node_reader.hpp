#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/source/file_names.hpp"
#include "language/source/fingerprint.hpp"

namespace graft::detail {

/// Reads the nodes of one file. machine_reader.cpp has the part for states and transitions.
class NodeReader {
public:
    NodeReader(SourceTree& tree, FileNames& names, TreeSchema& schema, Problems& problems)
        : tree_(tree), names_(names), schema_(schema), validator_(schema.validator()), problems_(problems) {}

    /// A root, a `child`, an `enter`, an `exit` or a `when`.
    void read_only_node(JsonRef json, std::size_t depth, SourceNode& node);

    /// Whether it gave up, at a limit.
    [[nodiscard]] bool has_stopped() const { return past_limit_ || problems_.is_full(); }

private:
    enum class Place : std::uint8_t { Only, Listed, Weighted, Service };
    struct StateIndexes {
        std::unordered_map<std::string_view, std::size_t> by_name;
        /// In the file's order. It lacks those of states whose name was refused.
        std::vector<std::string_view> names;
        bool is_complete = true;
    };

    void read_node(JsonRef json, Place place, std::size_t depth, SourceNode& node);
    /// Counts `json` towards the limits. False if the reader has stopped.
    bool count_parts(JsonRef json, std::size_t parts);
    [[nodiscard]] static std::size_t count_members(JsonRef list);
    static void locate(JsonRef json, SourceNode& node);
    /// Called once the nodes below have been read.
    void finish(SourceNode& node);
    /// Everything but the nodes below.
    [[nodiscard]] Fields read_own_fields(Place place, SourceNode& node);
    void read_id(JsonRef id, SourceNode& node);
    void read_placement(const Fields& fields, Place place, SourceNode& node);
    void read_service_timing(const Fields& fields, SourceNode& service);
    void read_members(JsonRef list, Place place, std::size_t depth, std::vector<SourceNode>& members);

    void read_machine(const Fields& fields, std::size_t depth, SourceNode& machine);
    [[nodiscard]] Fields read_state(JsonRef json, std::size_t depth, SourceNode& state);
    [[nodiscard]] std::vector<SourceTransition> read_transitions(JsonRef list, std::string_view owner,
                                                                 const StateIndexes& states,
                                                                 std::size_t depth, SourceNode& machine);
    [[nodiscard]] TransitionRule read_rule(JsonRef json, const Fields& fields, const StateIndexes& states);
    [[nodiscard]] std::size_t find_state(JsonRef name, const StateIndexes& states);

    SourceTree& tree_;
    FileNames& names_;
    TreeSchema& schema_;
    Validator& validator_;
    Problems& problems_;
    Fingerprints fingerprints_;
    std::unordered_map<std::string_view, JsonRef> ids_;
    /// The name of the file that each `tree` means, since finding it can mean asking the disk.
    std::unordered_map<std::string_view, std::string> subtree_names_;
    bool past_limit_ = false;
};

}  // namespace graft::detail
