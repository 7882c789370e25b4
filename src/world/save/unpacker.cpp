#include "world/save/unpacker.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "base/limits.hpp"

namespace graft::detail {

namespace {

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

}  // namespace

UnpackedJson::~UnpackedJson() {
    dismantle(json);
}

inline bool Unpacker::require(bool holds) {
    if (!holds) [[unlikely]] {
        verdict_->require(false, "its encoding");
        rest_ = {};
    }
    return holds;
}

inline std::string_view Unpacker::take_bytes(std::uint64_t count) {
    require(count <= rest_.size());
    const std::string_view bytes = rest_.substr(0, static_cast<std::size_t>(count));
    rest_.remove_prefix(bytes.size());
    return bytes;
}

inline std::uint64_t Unpacker::take_number(std::size_t bytes) {
    std::uint64_t number = 0;
    for (const char byte : take_bytes(bytes)) {
        number = (number << 8U) | static_cast<unsigned char>(byte);
    }
    return number;
}

Unpacker::Item Unpacker::next_with_tag() {
    const auto text = [this](std::uint64_t length) {
        const char* const start = std::to_address(rest_.begin());
        return Item{Kind::Text, take_bytes(length).size(), start};
    };
    const auto whole = [](std::uint64_t bits, std::size_t bytes) {
        const std::uint64_t sign = std::uint64_t{1} << ((8 * bytes) - 1);
        return Item{(bits & sign) != 0 ? Kind::Negative : Kind::Natural, (bits ^ sign) - sign};
    };
    if (!require(!rest_.empty())) {
        return {};
    }
    const std::uint64_t tag = take_number(1);
    if (tag < 0xa0) {
        return {tag < 0x90 ? Kind::Map : Kind::List, tag & 0x0fU};
    }
    if (tag < 0xc0 || tag >= 0xe0) {
        return tag < 0xc0 ? text(tag & 0x1fU) : whole(tag, 1);
    }
    // The tags of one kind are in order of size, which doubles from each to the next.
    const auto size_from = [tag](unsigned first, std::size_t least) { return least << ((tag - first) % 8); };
    switch (tag) {
        case 0xc0:
            return {};
        case 0xc2:
        case 0xc3:
            return {Kind::Flag, tag & 1U};
        case 0xca:
            return {Kind::Real, std::bit_cast<std::uint64_t>(static_cast<double>(
                                    std::bit_cast<float>(static_cast<std::uint32_t>(take_number(4)))))};
        case 0xcb:
            return {Kind::Real, take_number(8)};
        case 0xcc:
        case 0xcd:
        case 0xce:
        case 0xcf:
            return {Kind::Natural, take_number(size_from(0xcc, 1))};
        case 0xd0:
        case 0xd1:
        case 0xd2:
        case 0xd3:
            return whole(take_number(size_from(0xd0, 1)), size_from(0xd0, 1));
        case 0xd9:
        case 0xda:
        case 0xdb:
            return text(take_number(size_from(0xd9, 1)));
        case 0xdc:
        case 0xdd:
            return {Kind::List, take_number(size_from(0xdc, 2))};
        case 0xde:
        case 0xdf:
            return {Kind::Map, take_number(size_from(0xde, 2))};
        default:
            require(false);
            return {};
    }
}

std::uint64_t Unpacker::next(Kind kind) {
    const Item item = next();
    return verdict_->require(item.kind == kind, "its layout") ? item.bits : 0;
}

Unpacker Unpacker::take() {
    const Unpacker start = *this;
    for (std::uint64_t pending = 1; pending > 0; --pending) {
        if (const Item item = next(); item.kind >= Kind::List) {
            pending += item.kind == Kind::Map ? 2 * item.bits : item.bits;
            if (!require(pending - 1 <= rest_.size())) {
                return *this;
            }
        }
    }
    return start;
}

void Unpacker::read(Json& value, const FieldNames* names, std::size_t depth) {
    require(depth <= limits::json_depth + 8);
    const Item item = next();
    const auto has_more = [&](std::uint64_t index) { return index < item.bits && require(!rest_.empty()); };
    switch (item.kind) {
        case Kind::Null:
            value = nullptr;
            break;
        case Kind::Flag:
            value = item.bits != 0;
            break;
        case Kind::Natural:
            value = item.bits;
            break;
        case Kind::Negative:
            value = static_cast<std::int64_t>(item.bits);
            break;
        case Kind::Real:
            value = std::bit_cast<double>(item.bits);
            break;
        case Kind::Text:
            value = item.text();
            break;
        case Kind::List:
            value = Json::array();
            for (std::uint64_t index = 0; has_more(index); ++index) {
                read(value.emplace_back(), names, depth + 1);
            }
            break;
        case Kind::Map:
            value = Json::object();
            for (std::uint64_t index = 0; has_more(index); ++index) {
                const Item key = next();
                if (!require(key.kind == Kind::Text &&
                             (names == nullptr || names->name_of(key.text()) != nullptr))) {
                    return;
                }
                Json& field = value[names != nullptr ? *names->name_of(key.text()) : std::string{key.text()}];
                dismantle(field);
                read(field, names, depth + 1);
            }
            break;
    }
}

}  // namespace graft::detail
