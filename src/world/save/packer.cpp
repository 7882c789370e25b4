#include "world/save/packer.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include <nlohmann/json.hpp>

#include "language/schema/value_json.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {

/// Writes one value. Whether that is a map, a list or a scalar shows only in what `serialize` does next.
class Packer::ObjectPacker final : public BasicArchive {
public:
    explicit ObjectPacker(Packer& packer) : packer_(packer) {}

    void pack(const ObjectOps& ops, const void* object) {
        begin_value();
        // `serialize` takes a mutable object because it also reads. A writer stores back only what it found.
        ops.serialize(*this, const_cast<void*>(object));
        leave();
    }

private:
    /// The value that is being written. Its parents are open in the packer.
    struct Place {
        std::size_t start = 0;
        std::size_t depth = 0;
        std::uint32_t items_before = 0;
    };

    void begin_value() { place_ = {packer_.bytes_.size(), packer_.open_.size(), packer_.open_.back().items}; }

    [[nodiscard]] bool is_open() const { return packer_.open_.size() > place_.depth; }

    /// A later value takes the place of an earlier one.
    Packer& afresh() {
        packer_.bytes_.resize(place_.start);
        packer_.open_.resize(place_.depth);
        packer_.open_.back().items = place_.items_before;
        return packer_;
    }

    bool enter_field(std::string_view name) override {
        if (!is_open() || !packer_.open_.back().is_map) {
            afresh().open_map();
        }
        packer_.add_field_name(name);
        begin_value();
        return true;
    }

    bool is_present(bool current) override {
        // What is present but has no fields must not read as absent.
        current ? afresh().open_map() : afresh().add_null();
        return current;
    }

    std::size_t list_size(std::size_t current, bool /*is_fixed*/) override {
        afresh().open_list();
        return current;
    }

    void enter_item(std::size_t /*index*/) override { begin_value(); }

    void leave() override {
        if (is_open()) {
            packer_.close();
        } else if (packer_.bytes_.size() == place_.start) {
            packer_.add_null();
        }
        if (const std::size_t depth = packer_.open_.size(); depth > 1) {
            place_ = {packer_.open_.back().start, depth - 1, packer_.open_[depth - 2].items - 1};
        }
    }

    void transfer(bool& flag) override { afresh().add(flag); }
    void transfer(double& number) override { afresh().add(number); }
    void transfer(std::string& text) override { afresh().add(text); }
    void transfer(EntityId& entity) override { afresh().add(static_cast<std::uint64_t>(entity)); }

    void transfer(Vec3& vector) override {
        afresh().open_list();
        for (const double part : {vector.x, vector.y, vector.z}) {
            packer_.add(part);
        }
    }

    void transfer_signed(std::int64_t& number, std::int64_t /*min*/, std::int64_t /*max*/) override {
        afresh().add(number);
    }

    void transfer_unsigned(std::uint64_t& number, std::uint64_t /*max*/) override { afresh().add(number); }

    void transfer_choice(std::size_t& index, std::span<const std::string_view> names) override {
        index < names.size() ? afresh().add(names[index]) : afresh().add(index);
    }

    Packer& packer_;
    Place place_;
};

void Packer::begin_item(unsigned tag) {
    if (!open_.empty()) {
        ++open_.back().items;
    }
    bytes_ += static_cast<char>(tag);
}

void Packer::append_big_endian(std::uint64_t number, unsigned bytes) {
    while (bytes-- > 0) {
        bytes_ += static_cast<char>(number >> (8 * bytes));
    }
}

void Packer::open(bool is_map) {
    begin_item(0);
    open_.push_back({bytes_.size() - 1, 0, is_map});
}

void Packer::close() {
    const auto [start, items, is_map] = open_.back();
    open_.pop_back();
    const std::uint32_t size = is_map ? items / 2 : items;
    if (size < 16) {
        bytes_[start] = static_cast<char>((is_map ? 0x80U : 0x90U) | size);
        return;
    }
    const bool is_short = size <= std::numeric_limits<std::uint16_t>::max();
    bytes_[start] = static_cast<char>((is_map ? 0xde : 0xdc) + (is_short ? 0 : 1));
    const auto byte = [count = size](unsigned shift) { return static_cast<char>(count >> shift); };
    bytes_.insert(start + 1, is_short ? std::string{byte(8), byte(0)}
                                      : std::string{byte(24), byte(16), byte(8), byte(0)});
}

void Packer::add_null() {
    begin_item(0xc0);
}

void Packer::add(std::string_view text) {
    if (text.size() < 32) {
        begin_item(0xa0U | static_cast<unsigned>(text.size()));
    } else {
        begin_item(0xdb);
        append_big_endian(text.size(), 4);
    }
    bytes_ += text;
}

void Packer::add(double number) {
    const bool fits_float = std::abs(number) <= std::numeric_limits<float>::max() &&
                            static_cast<double>(static_cast<float>(number)) == number;
    if (fits_float) {
        begin_item(0xca);
        append_big_endian(std::bit_cast<std::uint32_t>(static_cast<float>(number)), 4);
        return;
    }
    // Processors differ in the sign and payload that they give a NaN.
    const double portable = std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number;
    begin_item(0xcb);
    append_big_endian(std::bit_cast<std::uint64_t>(portable), 8);
}

void Packer::add_unsigned(std::uint64_t number) {
    if (number < 128) {
        begin_item(static_cast<unsigned>(number));
        return;
    }
    const unsigned bytes = std::bit_ceil((static_cast<unsigned>(std::bit_width(number)) + 7) / 8);
    begin_item(0xcc + static_cast<unsigned>(std::countr_zero(bytes)));
    append_big_endian(number, bytes);
}

void Packer::add_signed(std::int64_t number) {
    const auto bits = static_cast<std::uint64_t>(number);
    if (number >= 0) {
        add_unsigned(bits);
    } else if (number >= -32) {
        begin_item(static_cast<unsigned>(bits & 0xffU));
    } else {
        begin_item(0xd3);
        append_big_endian(bits, 8);
    }
}

void Packer::add_json(const Json& value) {
    if (!value.is_structured()) {
        ++open_.back().items;
        Json::to_msgpack(value, bytes_);
        return;
    }
    open(value.is_object());
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (value.is_object()) {
            add_field_name(item.key());
        }
        add_json(*item);
    }
    close();
}

void Packer::add(const ValueType& type, const void* value) {
    if (type.opaque) {
        add_json(value_to_json(type, value));
    } else {
        add(*type.ops, value);
    }
}

void Packer::add(const ObjectOps& ops, const void* object) {
    ObjectPacker{*this}.pack(ops, object);
}

}  // namespace graft::detail
