#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/names.hpp"

namespace graft::importer {

/// How much a use of an entry says about its type.
enum class Evidence : std::uint8_t {
    None,
    Hint,      ///< It is tested, or shares a port with a value of that type.
    Text,      ///< It is given text that looks like that type.
    Value,     ///< A script gives it, or compares it with, a value of that type.
    Declared,  ///< A port of that type points to it.
};

/// The blackboard entries of all trees. Other tools need no declaration, so each key's type is worked out
/// from its uses, over rounds of conversion. Keys that a subtree's remapping joins share one type.
class KeyTable {
public:
    using Id = std::size_t;

    /// `called` tells, for each tree, whether another runs it.
    explicit KeyTable(std::vector<bool> called);

    /// Adds the entry if it is new. "@name" is the top tree's "name".
    Id entry(std::size_t tree, std::string_view name);
    /// Stands for whatever is given to a port of no declared type.
    Id port(const std::string& node_type, const std::string& name);
    [[nodiscard]] bool has_entry(std::size_t tree, std::string_view name) const {
        return scopes_[tree].by_name.contains(name);
    }
    [[nodiscard]] bool is_called(std::size_t tree) const { return called_[tree]; }
    [[nodiscard]] const std::vector<Id>& entries_of(std::size_t tree) const { return scopes_[tree].in_order; }

    void offer(Id id, std::string_view type, Evidence evidence);
    void join(Id first, Id second);
    void note_written(Id id) { shared(id).is_written = true; }

    /// Empty while nothing is known. The first round waits for better than a hint.
    [[nodiscard]] std::string known_type(Id id);
    /// `string` if nothing is known.
    [[nodiscard]] std::string type(Id id);
    [[nodiscard]] bool is_written(Id id) { return shared(id).is_written; }
    [[nodiscard]] const std::string& name(Id id) const { return entries_[id].name; }
    [[nodiscard]] const std::string& source_name(Id id) const { return entries_[id].source_name; }

    /// Whether another round could learn more. If not, the types are final.
    [[nodiscard]] bool end_round();
    [[nodiscard]] std::vector<Key> declarations(std::size_t tree);

private:
    struct Entry {
        std::string source_name;
        std::string name;
        /// Leads to the entry that speaks for all that are joined with this one.
        Id leader;
        std::string type{};
        Evidence evidence = Evidence::None;
        bool is_written = false;
    };
    struct Scope {
        std::map<std::string, Id, std::less<>> by_name;
        std::vector<Id> in_order;
    };

    Id find_or_add(Scope& scope, std::string_view name);
    Entry& shared(Id id);
    void name_keys(const Scope& scope);

    std::vector<bool> called_;
    std::vector<Scope> scopes_;
    Scope ports_;
    std::deque<Entry> entries_;
    std::size_t round_ = 0;
    bool has_learnt_ = false;
    bool is_final_ = false;
};

}  // namespace graft::importer
