#include "world/save/envelope.hpp"

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/limits.hpp"

namespace graft::detail {

namespace {

/// As in PNG, the first byte and the line ends show up a transfer in text mode.
constexpr std::string_view magic = "\x89GRFT\r\n\x1A";
constexpr std::uint64_t current_format = 1;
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

/// nlohmann_json reads MessagePack by recursion, so the depth is checked first.
struct DepthCheck {
    std::size_t depth = 0;

    static bool null() { return true; }
    static bool boolean(bool /*value*/) { return true; }
    static bool number_integer(std::int64_t /*value*/) { return true; }
    static bool number_unsigned(std::uint64_t /*value*/) { return true; }
    static bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
    static bool string(std::string& /*value*/) { return true; }
    static bool key(std::string& /*name*/) { return true; }
    static bool binary(Json::binary_t& /*value*/) { return false; }
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const Json::exception& /*error*/) {
        return false;
    }

    bool start_array(std::size_t /*size*/) { return ++depth <= limits::json_depth + 8; }
    bool start_object(std::size_t size) { return start_array(size); }
    bool end_array() { return depth-- > 0; }
    bool end_object() { return end_array(); }
};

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

std::vector<std::byte> seal(const Json& contents) {
    std::string payload;
    Json::to_msgpack(contents, payload);
    return seal_payload(payload);
}

std::vector<std::byte> seal_payload(std::string_view payload) {
    std::string save{magic};
    for (const std::uint64_t number : {current_format, std::uint64_t{payload.size()}, name_hash(payload)}) {
        append_number(save, number);
    }
    save += payload;
    const std::span<const std::byte> bytes = std::as_bytes(std::span{save});
    return {bytes.begin(), bytes.end()};
}

Json unseal(std::span<const std::byte> save) {
    const std::string_view bytes{reinterpret_cast<const char*>(save.data()), save.size()};
    if (!magic.starts_with(bytes.substr(0, magic.size()))) {
        throw SaveError{"this is not a Graft save"};
    }
    if (bytes.size() < header_size) {
        throw SaveError{bytes.empty() ? "the save is empty"
                                      : "the save is truncated: it ends inside its header"};
    }
    if (const std::uint64_t format = header_number(bytes, 0); format > current_format) {
        throw SaveError{"the save is too new: it has format " + std::to_string(format) +
                            ", and this release reads format 1",
                        Error::NewerSave};
    }
    require_sound(header_number(bytes, 0) == current_format, "its format");
    const std::string_view payload = bytes.substr(header_size);
    if (const std::uint64_t length = header_number(bytes, 1); payload.size() < length) {
        throw SaveError{"the save is truncated: " + std::to_string(length - payload.size()) +
                        " bytes are missing"};
    }
    require_sound(payload.size() == header_number(bytes, 1), "its length");
    require_sound(name_hash(payload) == header_number(bytes, 2), "its checksum");
    DepthCheck depth_check;
    require_sound(Json::sax_parse(payload, &depth_check, nlohmann::json::input_format_t::msgpack),
                  "its encoding");
    return Json::from_msgpack(payload);
}

}  // namespace graft::detail
