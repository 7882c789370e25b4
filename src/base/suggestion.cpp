#include "base/suggestion.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "base/characters.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

/// In characters.
constexpr std::size_t longest_name = 64;
/// A decomposed Korean syllable takes up to 9.
constexpr std::size_t longest_bytes = 9 * longest_name;
/// Keeps a file with very many names and very many slips from taking quadratic time.
constexpr std::size_t most_candidates = 2000;

/// A name as a reader sees it, in lower case.
class Spelling {
public:
    explicit Spelling(std::string_view name) {
        while (!name.empty() && !is_too_long()) {
            const bool is_ascii = static_cast<unsigned char>(name[0]) < 0x80;
            const Character next = is_ascii ? Character{static_cast<char32_t>(name[0])} : first_glyph(name);
            is_disguised_ = is_disguised_ || (!is_ascii && next != first_character(name));
            if (const char32_t code = next.code.value_or('?'); code != 0) {
                letters_[size_++] = code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
            }
            name.remove_prefix(next.bytes);
        }
    }

    [[nodiscard]] std::u32string_view letters() const { return {letters_.data(), size_}; }
    [[nodiscard]] bool is_too_long() const { return size_ > longest_name; }
    /// Whether it is stored otherwise than it looks.
    [[nodiscard]] bool is_disguised() const { return is_disguised_; }

private:
    std::array<char32_t, longest_name + 1> letters_{};
    std::size_t size_ = 0;
    bool is_disguised_ = false;
};

/// Insertions, deletions, replacements and swaps of neighbours; or any number from `enough` up, if it is that
/// many.
std::size_t edit_distance(std::u32string_view from, std::u32string_view to, std::size_t enough) {
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
    from.remove_prefix(shared);
    to.remove_prefix(shared);
    const auto same = [&](std::size_t left, std::size_t right) { return from[left] == to[right]; };
    using Row = std::array<std::uint8_t, longest_name + 1>;
    Row before_last{};
    Row last{};
    std::iota(last.begin(), last.end(), std::uint8_t{0});
    for (std::size_t i = 1; i <= from.size(); ++i) {
        Row row;
        row.fill(longest_name);
        row[0] = static_cast<std::uint8_t>(i);
        std::size_t least = i;
        // A cell further from the diagonal is too many edits away.
        for (std::size_t j = i > enough ? i - enough : 1; j <= std::min(to.size(), i + enough); ++j) {
            int edits = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
            if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
                edits = std::min(edits, before_last[j - 2] + 1);
            }
            row[j] = static_cast<std::uint8_t>(edits);
            least = std::min<std::size_t>(least, row[j]);
        }
        if (least >= enough) {
            return enough;
        }
        before_last = last;
        last = row;
    }
    return last[to.size()];
}

}  // namespace

std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> known) {
    const Spelling spelling{typed.substr(0, longest_bytes)};
    if (spelling.is_too_long()) {
        return std::nullopt;
    }
    const std::u32string_view from = spelling.letters();
    std::optional<std::string_view> nearest;
    std::size_t to_beat = (from.size() < 2 ? 0 : std::clamp<std::size_t>(from.size() / 3, 1, 3)) + 1;
    for (const std::string_view name : known.first(std::min(known.size(), most_candidates))) {
        const Spelling other{name.substr(0, longest_bytes)};
        const std::u32string_view to = other.letters();
        if (other.is_too_long() ||
            std::max(from.size(), to.size()) - std::min(from.size(), to.size()) >= to_beat) {
            continue;
        }
        if (const std::size_t distance = edit_distance(from, to, to_beat); distance < to_beat) {
            to_beat = distance;
            nearest = name;
        }
    }
    return nearest;
}

bool is_within_edits(std::string_view typed, std::string_view name, std::size_t edits) {
    const Spelling from{typed.substr(0, longest_bytes)};
    const Spelling to{name.substr(0, longest_bytes)};
    const std::size_t from_size = from.letters().size();
    const std::size_t to_size = to.letters().size();
    return !from.is_too_long() && !to.is_too_long() &&
           std::max(from_size, to_size) - std::min(from_size, to_size) <= edits &&
           edit_distance(from.letters(), to.letters(), edits + 1) <= edits;
}

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> known) {
    const auto nearest = nearest_name(typed, known);
    if (!nearest) {
        return {};
    }
    if (Spelling{typed}.is_disguised() || Spelling{*nearest}.is_disguised()) {
        return "; did you mean " + in_quotes(*nearest) +
               "? One of the two has invisible, full-width or decomposed characters, so retype it";
    }
    const bool case_only = equal_ignoring_case(typed, *nearest);
    return (case_only ? "; letter case matters: did you mean " : "; did you mean ") + in_quotes(*nearest) +
           '?';
}

std::string suggest_or_list(std::string_view typed, std::span<const std::string_view> known) {
    const std::string suggestion = did_you_mean(typed, known);
    return suggestion.empty() && !known.empty() ? "; expected " + one_of(known) : suggestion;
}

}  // namespace graft::detail
