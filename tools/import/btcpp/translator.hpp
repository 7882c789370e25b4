#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>

#include "import/btcpp/script.hpp"
#include "import/draft.hpp"
#include "import/key_table.hpp"

namespace graft::importer::btcpp {

/// Writes one tree's expressions in Graft's stricter language. Throws Unconvertible where that cannot be
/// done.
class Translator {
public:
    Translator(KeyTable& keys, std::size_t tree) : keys_(keys), tree_(tree) {}

    /// The text of a bool expression.
    [[nodiscard]] std::string test(const Expression& expression);
    /// A literal, a key or an expression of that type, with no name yet.
    [[nodiscard]] Argument value(const Expression& expression, const std::string& type);
    /// The `Set` for an assignment.
    [[nodiscard]] Node statement(const Expression& expression);

    /// How what it has written behaves differently.
    [[nodiscard]] const std::set<std::string>& differences() const { return differences_; }

private:
    struct Phrase {
        std::string text;
        std::string type;
        /// How tightly its outermost operator binds.
        int level;
        /// A literal's text, without quotes.
        std::optional<std::string> literal{};
    };

    Phrase phrase(const Expression& expression);
    Phrase name(const std::string& source_name);
    Phrase unary(const Expression& expression);
    Phrase binary(const std::string& mark, const Phrase& left, const Phrase& right);
    Phrase equality(const std::string& mark, const Phrase& left, const Phrase& right);

    static Phrase literal(const std::string& text, const std::string& type);
    static Phrase choice(const Phrase& test, const Phrase& if_true, const Phrase& if_false);
    static Phrase as(const Phrase& phrase, const std::string& type);
    static Phrase as_number(const Phrase& phrase);
    static Phrase joined(const Phrase& left, const std::string& mark, const Phrase& right, std::string type);
    static std::string within(const Phrase& phrase, int level);

    KeyTable& keys_;
    std::size_t tree_;
    std::set<std::string> differences_;
};

}  // namespace graft::importer::btcpp
