#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace graft::c {

/// Holds whatever C structs point to. Nothing in it moves.
class Arena {
public:
    template <class T>
    std::decay_t<T>& keep(T&& object) {
        const auto kept = std::make_shared<std::decay_t<T>>(std::forward<T>(object));
        objects_.push_back(kept);
        return *kept;
    }

    const char* text(std::string_view text) { return keep(std::string{text}).c_str(); }

    /// Gives an array of `convert(item)`.
    template <class Range, class Item, class Convert>
    void list(const Range& range, const Item*& first, std::size_t& count, const Convert& convert) {
        std::vector<Item>& converted = keep(std::vector<Item>{});
        converted.reserve(range.size());
        for (const auto& item : range) {
            converted.push_back(convert(item));
        }
        first = converted.data();
        count = converted.size();
    }

private:
    std::vector<std::shared_ptr<void>> objects_;
};

/// The kinds of result that a caller can hold at once.
enum class Loan : std::uint8_t {
    Value,
    Report,
    Agents,
    Running,
    States,
    NodesJson,
    Path,
    WorldSave,
    AgentSave,
    Url,
    Recording
};

/// What has been given out. Each loan lasts until the next of its kind is complete, so it can be an argument
/// of that call.
class Loans {
public:
    void lend(Loan loan, Arena&& arena) { arenas_.at(static_cast<std::size_t>(loan)) = std::move(arena); }

private:
    std::array<Arena, static_cast<std::size_t>(Loan::Recording) + 1> arenas_;
};

}  // namespace graft::c
