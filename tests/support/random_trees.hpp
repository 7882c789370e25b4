#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <random>
#include <string>

namespace graft::testing {

/// Draws that are the same on every platform. Make at most one in an expression: compilers differ in the
/// order in which they evaluate operands.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t bits() { return engine_(); }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(engine_() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937_64 engine_;
};

/// Texts by path.
using TreeFiles = std::map<std::string, std::string>;

/// Valid trees over the built-ins and the types of Crowd: a.tree.json and b.tree.json, which may both use
/// sub.tree.json.
[[nodiscard]] TreeFiles random_trees(Dice& dice);
/// Makes a few changes to one of the files, and keeps it valid.
void edit_at_random(TreeFiles& files, Dice& dice);

}  // namespace graft::testing
