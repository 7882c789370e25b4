#pragma once

#include <cstdint>
#include <string_view>

#include <nlohmann/json.hpp>

#include "language/source/document.hpp"
#include "world/save/field_names.hpp"
#include "world/save/verdict.hpp"

namespace graft::detail {

/// Reads MessagePack in place. It is a position in the bytes, and cheap to copy. What is not sound refuses
/// the save, and from there on the bytes read as nulls.
class Unpacker {
public:
    enum class Kind : std::uint8_t { Null, Flag, Natural, Negative, Real, Text, List, Map };

    /// A scalar, or the head of a list or a map.
    struct Item {
        Kind kind = Kind::Null;
        /// These are the bits of a flag or a number, or else the count of characters, items or fields.
        std::uint64_t bits = 0;
        const char* characters = nullptr;

        [[nodiscard]] std::string_view text() const { return {characters, static_cast<std::size_t>(bits)}; }
    };

    Unpacker(std::string_view bytes, Verdict& verdict) : rest_(bytes), verdict_(&verdict) {}

    [[nodiscard]] Verdict& verdict() const { return *verdict_; }
    [[nodiscard]] bool is_at_end() const { return rest_.empty(); }
    /// After the head of a list or a map come its contents.
    Item next() {
        if (!rest_.empty() && static_cast<unsigned char>(rest_.front()) < 0x80) {
            const auto number = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            return {Kind::Natural, number};
        }
        return next_with_tag();
    }
    [[nodiscard]] Item peek() const { return Unpacker{*this}.next(); }
    /// Returns the bits of the next item, which must be of that kind; or else 0.
    std::uint64_t next(Kind kind);
    /// Passes over a whole value, and returns where that began.
    Unpacker take();
    /// Reads a whole value. With `names`, the keys of its maps are codes.
    void read(Json& value, const FieldNames* names = nullptr, std::size_t depth = 0);

private:
    bool require(bool holds);
    Item next_with_tag();
    std::string_view take_bytes(std::uint64_t count);
    std::uint64_t take_number(std::size_t bytes);

    std::string_view rest_;
    Verdict* verdict_;
};

/// A whole value as JSON. It frees that without allocating, as the JSON's own destructor would, and so cannot
/// abort a load that has run out of memory.
struct UnpackedJson {
    UnpackedJson() = default;
    explicit UnpackedJson(Unpacker value, const FieldNames* names = nullptr) : UnpackedJson() {
        value.read(json, names);
    }
    UnpackedJson(const UnpackedJson&) = delete;
    UnpackedJson& operator=(const UnpackedJson&) = delete;
    ~UnpackedJson();

    Json json;
};

}  // namespace graft::detail
