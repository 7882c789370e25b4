// Graft's trees while an import builds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>
#include <graft/status.hpp>

#include "import/report.hpp"
#include "import/source.hpp"

namespace graft::importer {

/// What a node might return. Warnings rest on it, so it errs towards `true`.
struct Outcomes {
    bool succeeds = true;
    bool fails = true;
    bool runs = true;

    [[nodiscard]] bool can_end_with(Status status) const {
        return status == Status::Success ? succeeds : fails;
    }
};

struct Argument {
    enum class Form : std::uint8_t {
        Json,
        /// A literal of one of the game's nodes, whose type is settled once all its uses are known.
        Text,
        Key,
        Expression,
    };

    std::string name;
    Form form;
    std::string text;
    /// Unless it is Text, its type. Only the game's nodes need it.
    std::string type{};
};

using Arguments = std::vector<Argument>;

struct Node {
    enum class Shape : std::uint8_t { Leaf, Decorator, Composite };

    std::string type;
    Shape shape = Shape::Leaf;
    Arguments params{};
    std::vector<Node> children{};
    Outcomes outcomes{};
    std::string id{};
    std::string comment{};
    /// The file of a `SubTree`.
    std::string tree{};
    bool disabled = false;
    /// For a type that the game registers: what it was in the source, and its kind if that says.
    const Element* origin = nullptr;
    std::string kind{};
    /// Empty for the default.
    std::string weight_json{};
    std::vector<Node> services{};
};

struct Key {
    std::string name;
    std::string type;
    std::string source_name;
    std::string default_json{};
    std::string comment{};
};

/// The counterpart of the source's tree with the same index.
struct Tree {
    std::string file;
    std::vector<Key> keys{};
    Node root{};
};

/// A tree for each of the source's, with only its file's name. That is safe on any system, and unique.
[[nodiscard]] std::vector<Tree> blank_trees(const Source& source);

template <class... Nodes>
[[nodiscard]] std::vector<Node> list_of(Nodes... nodes) {
    std::vector<Node> list;
    (list.push_back(std::move(nodes)), ...);
    return list;
}

[[nodiscard]] Argument flag_argument(std::string name);
[[nodiscard]] Argument whole_argument(std::string name, long long value);
[[nodiscard]] Argument text_argument(std::string name, std::string_view text);
[[nodiscard]] Argument seconds_argument(double seconds);

[[nodiscard]] Node always(Status status);
[[nodiscard]] Node check_node(const std::string& expression);
[[nodiscard]] Node set_node(const std::string& key, Argument value);
[[nodiscard]] Node wait_node(Argument seconds);
/// It succeeds on that tick, counting its first.
[[nodiscard]] Node wait_ticks_node(long long ticks);
[[nodiscard]] Node subtree_node(const Tree& callee, Arguments params);
[[nodiscard]] Node decorator(std::string type, Node child, Arguments params = {});
[[nodiscard]] Node composite(std::string type, std::vector<Node> children, Arguments params = {});
/// One of the game's. `kind` may be empty.
[[nodiscard]] Node game_node(std::string type, std::string kind, const Element& origin);

/// Its results, but success where it would fail.
[[nodiscard]] Node never_failing(Node node);

/// Stands in, with a warning, for the root that a tree lacks.
[[nodiscard]] Node empty_root(const SourceTree& tree, Report& report);

/// A node that returns `status`, and holds `child` disabled so that its text is not lost.
[[nodiscard]] Node never_ticking(Node child, Status status);

}  // namespace graft::importer
