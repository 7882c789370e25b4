#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "import/godot/variant_types.hpp"
#include "import/key_table.hpp"

namespace graft::importer::godot {

using KeyId = KeyTable::Id;

/// What the conversions of a source's trees learn about their variables, from round to round.
struct Ledger {
    KeyTable keys;
    std::map<KeyId, Literal> defaults{};
    /// Those that a tree declares, and so does not take from its caller.
    std::set<KeyId> own{};
    /// Those that one of the library's tasks writes.
    std::set<KeyId> written{};
    /// Those whose names a script is given, and those that a caller maps to its own.
    std::set<KeyId> named_to_scripts{};
    std::set<KeyId> mapped{};
    /// For this round. Subtrees can make far more params than the source has.
    Budget budget{};
};

/// A variable or a constant.
struct Operand {
    /// Graft's name for it; empty if that is not known yet, or there is none.
    std::string type;
    std::optional<KeyId> key{};
    /// Its key's name, or the constant as Godot writes it.
    std::string text{};

    [[nodiscard]] static Operand constant(std::string text);

    [[nodiscard]] std::optional<Literal> literal() const;
    /// For one of Graft's expressions, if they can spell it.
    [[nodiscard]] std::optional<std::string> graft_text() const;
    /// For a param that takes any type, if that would hand it over unchanged.
    [[nodiscard]] std::optional<Argument> as_any(std::string name) const;
};

/// One tree's variables.
class Variables {
public:
    Variables(Ledger& ledger, std::size_t tree) : ledger_(ledger), tree_(tree) {}

    [[nodiscard]] Operand variable(std::string_view name);
    /// The same, for one that the caller is about to write.
    [[nodiscard]] Operand written(std::string_view name);
    /// One that the conversion needs, and no other tree sees.
    [[nodiscard]] Operand own(std::string_view name, std::string_view type,
                              std::string_view first_value = {});
    [[nodiscard]] Operand operand(const Attribute& attribute);

    /// Notes what a use says about a variable's type, and gives the operand that type if it holds.
    void expect(Operand& operand, std::string_view type, Evidence evidence = Evidence::Value);
    /// The type that its key is declared with.
    [[nodiscard]] std::string final_type(const Operand& operand) const;

    [[nodiscard]] Ledger& ledger() const { return ledger_; }
    [[nodiscard]] std::size_t tree() const { return tree_; }

private:
    Ledger& ledger_;
    std::size_t tree_;
};

}  // namespace graft::importer::godot
