#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "language/source/document.hpp"
#include "types/value.hpp"
#include "world/save/field_names.hpp"

namespace graft::detail {

/// Writes MessagePack as it is told, with no tree of values between. Such a tree would take many times the
/// memory, and nlohmann_json cannot free one without allocating.
class Packer {
public:
    /// A map takes a name and a value in turn, until close().
    void open_map() { open(true); }
    void open_list() { open(false); }
    void close();

    void add_null();
    void add(std::string_view text);
    void add(double number);

    template <std::integral T>
    void add(T number) {
        if constexpr (std::same_as<T, bool>) {
            begin_item(number ? 0xc3 : 0xc2);
        } else if constexpr (std::signed_integral<T>) {
            add_signed(number);
        } else {
            add_unsigned(number);
        }
    }

    template <class T, class Allocator>
    void add(const std::vector<T, Allocator>& items) {
        open_list();
        for (const T& item : items) {
            add(item);
        }
        close();
    }

    void add_json(const Json& value);
    /// These two write what tree files would.
    void add(const ValueType& type, const void* value);
    void add(const ObjectOps& ops, const void* object);

    template <class Name, class... Value>
    void field(const Name& name, const Value&... value) {
        add(name);
        add(value...);
    }

    void open_map(std::string_view name) {
        add(name);
        open_map();
    }

    void open_list(std::string_view name) {
        add(name);
        open_list();
    }

    /// From now on, the fields of objects and of JSON are written as their codes there. It may be null.
    void use_codes(FieldNames* names) { names_ = names; }

    [[nodiscard]] std::string_view bytes() const { return bytes_; }

private:
    class ObjectPacker;

    struct Container {
        /// One byte is set aside here for its header.
        std::size_t start;
        std::uint32_t items;
        bool is_map;
    };

    void open(bool is_map);
    void add_field_name(std::string_view name) { add(names_ != nullptr ? names_->code_for(name) : name); }
    void begin_item(unsigned tag);
    void append_big_endian(std::uint64_t number, unsigned bytes);
    void add_signed(std::int64_t number);
    void add_unsigned(std::uint64_t number);

    FieldNames* names_ = nullptr;
    std::string bytes_;
    std::vector<Container> open_;
};

}  // namespace graft::detail
