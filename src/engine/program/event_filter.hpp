#pragma once

#include <array>
#include <cstdint>

#include <graft/detail/access.hpp>
#include <graft/event.hpp>

namespace graft::detail {

/// A set of events that never allocates: a Bloom filter. It may claim to contain one that was never added.
class EventFilter {
public:
    void add(Event event) { words_[word_of(event)] |= bits_of(event); }
    [[nodiscard]] bool contains(Event event) const { return (~words_[word_of(event)] & bits_of(event)) == 0; }

private:
    [[nodiscard]] static std::size_t word_of(Event event) {
        return static_cast<std::size_t>(mixed(event) >> 58U);
    }
    /// The top bits of the result depend on all of the name.
    static std::uint64_t mixed(Event event) { return Access::hash(event) * 0x9e3779b97f4a7c15; }
    static std::uint64_t bits_of(Event event) {
        const auto bit = [&](unsigned shift) { return std::uint64_t{1} << ((mixed(event) >> shift) & 63U); };
        return bit(52) | bit(46) | bit(40);
    }

    std::array<std::uint64_t, 64> words_{};
};

}  // namespace graft::detail
