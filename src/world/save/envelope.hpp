// A save is 8 bytes of magic; its format, length and checksum as little-endian 64-bit numbers; then
// MessagePack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <graft/result.hpp>
#include <graft/time.hpp>

#include "language/source/document.hpp"

namespace graft::detail {

/// Why a save is refused, as a sentence for the game to show.
class SaveError : public std::runtime_error {
public:
    explicit SaveError(const std::string& message, Error error = Error::BadSave)
        : std::runtime_error(message), error_(error) {}

    [[nodiscard]] Error error() const { return error_; }

private:
    Error error_;
};

/// Throws SaveError unless `holds`. For contents that a sound checksum should have ruled out.
void require_sound(bool holds, const char* what);

/// A whole number below `limit`.
[[nodiscard]] std::uint32_t index_below(const Json& json, std::size_t limit, const char* what);

[[nodiscard]] std::uint64_t number_in(const Json& json);
[[nodiscard]] Time clock_in(const Json& json);
/// A list of a saved object; an empty one if it was left out.
[[nodiscard]] const Json& list_in(const Json& object, const char* name);

inline constexpr std::uint64_t save_format = 2;

struct Payload {
    std::uint64_t format;
    std::string_view bytes;
};

[[nodiscard]] std::vector<std::byte> seal(std::string_view payload, std::uint64_t format = save_format);
/// Throws SaveError.
[[nodiscard]] Payload unseal(std::span<const std::byte> save);

}  // namespace graft::detail
