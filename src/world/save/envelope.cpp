#include "world/save/envelope.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include <graft/detail/name_hash.hpp>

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

Payload unseal(std::span<const std::byte> save, Verdict& verdict) {
    const std::string_view bytes{reinterpret_cast<const char*>(save.data()), save.size()};
    if (!magic.starts_with(bytes.substr(0, magic.size()))) {
        verdict.refuse("this is not a Graft save");
    }
    if (bytes.size() < header_size) {
        verdict.refuse(bytes.empty() ? "the save is empty"
                                     : "the save is truncated: it ends inside its header");
        return {};
    }
    const std::uint64_t format = header_number(bytes, 0);
    if (format > save_format) {
        verdict.refuse("the save is too new: it has format " + std::to_string(format) +
                           ", and this release reads up to format " + std::to_string(save_format),
                       Error::NewerSave);
    }
    verdict.require(format > 0, "its format");
    const std::string_view payload = bytes.substr(header_size);
    if (const std::uint64_t length = header_number(bytes, 1); payload.size() < length) {
        verdict.refuse("the save is truncated: " + std::to_string(length - payload.size()) +
                       " bytes are missing");
    }
    const bool is_whole = verdict.require(payload.size() == header_number(bytes, 1), "its length") &&
                          verdict.require(name_hash(payload) == header_number(bytes, 2), "its checksum");
    return is_whole ? Payload{format, payload} : Payload{};
}

}  // namespace graft::detail
