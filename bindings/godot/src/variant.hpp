#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine.hpp"

namespace graft::godot {

/// One of Godot's StringNames.
class Name {
public:
    explicit Name(std::string_view text);
    Name(const Name&) = delete;
    Name& operator=(const Name&) = delete;
    ~Name();

    [[nodiscard]] const void* address() const { return static_cast<const void*>(&handle_); }

private:
    void* handle_ = nullptr;
};

/// One of Godot's. It does not keep a node alive, so hold a node by its id.
class Variant {
public:
    Variant() = default;
    Variant(const Variant& other) { engine.variant_new_copy(address(), other.address()); }
    Variant(Variant&& other) noexcept : bytes_(std::exchange(other.bytes_, {})) {}
    Variant& operator=(Variant other) noexcept {
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Variant() { engine.variant_destroy(address()); }

    /// `value` is laid out as Godot lays out that type.
    [[nodiscard]] static Variant of(Type type, const void* value);
    [[nodiscard]] static Variant flag(bool value) { return of(Type::Bool, &value); }
    [[nodiscard]] static Variant whole(std::int64_t value) { return of(Type::Int, &value); }
    [[nodiscard]] static Variant id(std::uint64_t value) { return of(Type::Int, &value); }
    [[nodiscard]] static Variant real(double value) { return of(Type::Float, &value); }
    [[nodiscard]] static Variant text(std::string_view value);
    [[nodiscard]] static Variant name(std::string_view value) {
        return of(Type::StringName, Name{value}.address());
    }
    [[nodiscard]] static Variant bytes(std::span<const std::byte> value);
    [[nodiscard]] static Variant array(std::span<const Variant> items);
    /// Null if it has been freed.
    [[nodiscard]] static Variant object(std::uint64_t id);

    [[nodiscard]] Type type() const { return engine.variant_get_type(address()); }
    [[nodiscard]] bool is_true() const { return engine.variant_booleanize(address()) != 0; }
    /// A NaN is the same as itself.
    [[nodiscard]] bool is_same_as(const Variant& other) const {
        return engine.variant_hash_compare(address(), other.address()) != 0;
    }

    /// For a type that is plain bytes.
    void copy_to(Type type, void* value) const {
        engine.get_variant_to_type_constructor(type)(value, address());
    }
    [[nodiscard]] std::int64_t to_whole() const;
    [[nodiscard]] std::uint64_t to_id() const { return static_cast<std::uint64_t>(to_whole()); }
    [[nodiscard]] double to_real() const;
    [[nodiscard]] std::string to_text() const;
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    /// Those of any kind of array.
    [[nodiscard]] std::vector<Variant> items() const;
    /// 0 for null, and for what has been freed.
    [[nodiscard]] std::uint64_t object_id() const;

    /// An item, an entry or a property; null if there is none.
    [[nodiscard]] Variant get(const Variant& key) const;
    [[nodiscard]] Variant operator[](std::string_view key) const { return get(text(key)); }
    /// Returns whether it could.
    bool set(const Variant& key, const Variant& value) const;

    /// Null if the call fails.
    template <class... Variants>
    Variant call(const Name& method, const Variants&... arguments) const {
        const std::array<const void*, sizeof...(Variants)> addresses{arguments.address()...};
        Variant result;
        CallError error;
        engine.variant_call(address(), method.address(), addresses.data(), addresses.size(), result.address(),
                            &error);
        return result;
    }

    [[nodiscard]] const void* address() const { return bytes_.data(); }
    [[nodiscard]] void* address() { return bytes_.data(); }

private:
    [[nodiscard]] static Variant empty(Type type);

    /// All zeros are null.
    alignas(8) std::array<std::byte, 24> bytes_{};
};

}  // namespace graft::godot
