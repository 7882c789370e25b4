#include "world/save/envelope.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/clock.hpp"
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

void dismantle(Json& json) noexcept {
    if (auto* const items = json.get_ptr<Json::array_t*>()) {
        std::ranges::for_each(*items, dismantle);
        items->clear();
    } else if (auto* const fields = json.get_ptr<Json::object_t*>()) {
        for (auto& [name, value] : *fields) {
            dismantle(value);
        }
        fields->clear();
    }
}

/// Builds a save's contents from nlohmann_json's events. That library reads MessagePack by recursion, so this
/// limits the depth.
class ContentsBuilder {
public:
    explicit ContentsBuilder(Json& root) : next_(&root) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool key(std::string& name) {
        next_ = &(*open_.back())[std::move(name)];
        dismantle(*next_);
        return true;
    }

    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool end_object() { return end_array(); }

    bool end_array() {
        open_.pop_back();
        return true;
    }

    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                            const Json::exception& /*error*/) {
        return false;
    }

private:
    bool add(Json value) {
        if (!open_.empty() && open_.back()->is_array()) {
            next_ = &open_.back()->emplace_back();
        }
        *next_ = std::move(value);
        return true;
    }

    bool open(Json container) {
        add(std::move(container));
        open_.push_back(next_);
        return open_.size() <= limits::json_depth + 8;
    }

    Json* next_;
    std::vector<Json*> open_;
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

std::vector<std::byte> seal(std::string_view payload) {
    std::string header{magic};
    for (const std::uint64_t number : {current_format, std::uint64_t{payload.size()}, name_hash(payload)}) {
        append_number(header, number);
    }
    std::vector<std::byte> save(header.size() + payload.size());
    std::ranges::copy(std::as_bytes(std::span{payload}),
                      std::ranges::copy(std::as_bytes(std::span{header}), save.begin()).out);
    return save;
}

Dismantler::~Dismantler() {
    dismantle(contents_);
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
    Json contents;
    const Dismantler if_refused{contents};
    ContentsBuilder builder{contents};
    require_sound(Json::sax_parse(payload, &builder, nlohmann::json::input_format_t::msgpack),
                  "its encoding");
    return std::exchange(contents, {});
}

}  // namespace graft::detail
