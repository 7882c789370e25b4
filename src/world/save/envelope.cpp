#include "world/save/envelope.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/clock.hpp"

namespace graft::detail {

namespace {

/// As in PNG, the first byte and the line ends show up a transfer in text mode.
constexpr std::string_view magic = "\x89GRFT\r\n\x1A";

constexpr std::size_t header_size = magic.size() + (3 * sizeof(std::uint64_t));

void append_number(std::string& bytes, std::uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
        bytes += static_cast<char>(number >> shift);
    }
}

std::uint64_t header_number(std::string_view save, std::size_t index) {
    std::uint64_t number = 0;
    for (unsigned byte = 0; byte < 8; ++byte) {
        number |= std::uint64_t{static_cast<unsigned char>(save[magic.size() + (8 * index) + byte])}
                  << (8 * byte);
    }
    return number;
}

}  // namespace

void require_sound(bool holds, const char* what) {
    if (!holds) {
        throw SaveError{std::string{"the save is corrupt: "} + what + " is not valid"};
    }
}

std::uint32_t index_below(const Json& json, std::size_t limit, const char* what) {
    require_sound(json.is_number_unsigned() && json.get<std::uint64_t>() < limit, what);
    return json.get<std::uint32_t>();
}

std::uint64_t number_in(const Json& json) {
    require_sound(json.is_number_unsigned(), "a number");
    return json.get<std::uint64_t>();
}

Time clock_in(const Json& json) {
    require_sound(number_in(json) < static_cast<std::uint64_t>(longest_time.count()), "a clock");
    return Time{json.get<Time::rep>()};
}

const Json& list_in(const Json& object, const char* name) {
    static const Json none;
    const auto found = object.find(name);
    require_sound(found == object.end() || found->is_array(), name);
    return found != object.end() ? *found : none;
}

std::vector<std::byte> seal(std::string_view payload, std::uint64_t format) {
    std::string header{magic};
    for (const std::uint64_t number : {format, std::uint64_t{payload.size()}, name_hash(payload)}) {
        append_number(header, number);
    }
    std::vector<std::byte> save(header.size() + payload.size());
    std::ranges::copy(std::as_bytes(std::span{payload}),
                      std::ranges::copy(std::as_bytes(std::span{header}), save.begin()).out);
    return save;
}

Payload unseal(std::span<const std::byte> save) {
    const std::string_view bytes{reinterpret_cast<const char*>(save.data()), save.size()};
    if (!magic.starts_with(bytes.substr(0, magic.size()))) {
        throw SaveError{"this is not a Graft save"};
    }
    if (bytes.size() < header_size) {
        throw SaveError{bytes.empty() ? "the save is empty"
                                      : "the save is truncated: it ends inside its header"};
    }
    const std::uint64_t format = header_number(bytes, 0);
    if (format > save_format) {
        throw SaveError{"the save is too new: it has format " + std::to_string(format) +
                            ", and this release reads up to format " + std::to_string(save_format),
                        Error::NewerSave};
    }
    require_sound(format > 0, "its format");
    const std::string_view payload = bytes.substr(header_size);
    if (const std::uint64_t length = header_number(bytes, 1); payload.size() < length) {
        throw SaveError{"the save is truncated: " + std::to_string(length - payload.size()) +
                        " bytes are missing"};
    }
    require_sound(payload.size() == header_number(bytes, 1), "its length");
    require_sound(name_hash(payload) == header_number(bytes, 2), "its checksum");
    return {format, payload};
}

}  // namespace graft::detail
