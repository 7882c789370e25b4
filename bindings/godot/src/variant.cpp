#include "variant.hpp"

#include <cstring>
#include <memory>

namespace graft::godot {

namespace {

/// A String or a packed array, outside its Variant.
class Unwrapped {
public:
    explicit Unwrapped(Type type) : type_(type) {}
    Unwrapped(Type type, const Variant& variant) : type_(type) { variant.copy_to(type, address()); }
    Unwrapped(const Unwrapped&) = delete;
    Unwrapped& operator=(const Unwrapped&) = delete;
    ~Unwrapped() { engine.variant_get_ptr_destructor(type_)(address()); }

    [[nodiscard]] void* address() { return static_cast<void*>(words_.data()); }

private:
    Type type_;
    std::array<void*, 2> words_{};
};

std::int64_t signed_size(std::size_t size) {
    return static_cast<std::int64_t>(size);
}

}  // namespace

Name::Name(std::string_view text) {
    engine.string_name_new_with_utf8_chars_and_len(static_cast<void*>(&handle_),
                                                   std::to_address(text.begin()), signed_size(text.size()));
}

Name::~Name() {
    engine.variant_get_ptr_destructor(Type::StringName)(static_cast<void*>(&handle_));
}

Variant Variant::of(Type type, const void* value) {
    Variant made;
    engine.get_variant_from_type_constructor(type)(made.address(), value);
    return made;
}

Variant Variant::empty(Type type) {
    Variant made;
    CallError error;
    engine.variant_construct(type, made.address(), nullptr, 0, &error);
    return made;
}

Variant Variant::text(std::string_view value) {
    Unwrapped string{Type::String};
    engine.string_new_with_utf8_chars_and_len2(string.address(), std::to_address(value.begin()),
                                               signed_size(value.size()));
    return of(Type::String, string.address());
}

Variant Variant::bytes(std::span<const std::byte> value) {
    const Variant sized = empty(Type::PackedByteArray);
    sized.call(Name{"resize"}, whole(signed_size(value.size())));
    Unwrapped array{Type::PackedByteArray, sized};
    if (!value.empty()) {
        std::memcpy(engine.packed_byte_array_operator_index(array.address(), 0), value.data(), value.size());
    }
    return of(Type::PackedByteArray, array.address());
}

Variant Variant::array(std::span<const Variant> items) {
    const Name append{"append"};
    Variant made = empty(Type::Array);
    for (const Variant& item : items) {
        made.call(append, item);
    }
    return made;
}

Variant Variant::object(std::uint64_t id) {
    void* const found = engine.object_get_instance_from_id(id);
    return found != nullptr ? of(Type::Object, static_cast<const void*>(&found)) : Variant{};
}

std::int64_t Variant::to_whole() const {
    std::int64_t value = 0;
    copy_to(Type::Int, &value);
    return value;
}

double Variant::to_real() const {
    double value = 0;
    copy_to(Type::Float, &value);
    return value;
}

std::string Variant::to_text() const {
    Unwrapped string{Type::String, *this};
    std::string value(static_cast<std::size_t>(engine.string_to_utf8_chars(string.address(), nullptr, 0)),
                      '\0');
    engine.string_to_utf8_chars(string.address(), value.data(), signed_size(value.size()));
    return value;
}

std::vector<std::byte> Variant::to_bytes() const {
    std::vector<std::byte> value(type() == Type::PackedByteArray ? call(Name{"size"}).to_id() : 0);
    if (!value.empty()) {
        Unwrapped array{Type::PackedByteArray, *this};
        std::memcpy(value.data(), engine.packed_byte_array_operator_index(array.address(), 0), value.size());
    }
    return value;
}

std::vector<Variant> Variant::items() const {
    std::vector<Variant> all(call(Name{"size"}).to_id());
    for (std::size_t index = 0; index < all.size(); ++index) {
        all[index] = get(whole(signed_size(index)));
    }
    return all;
}

std::uint64_t Variant::object_id() const {
    const std::uint64_t found = type() == Type::Object ? engine.variant_get_object_instance_id(address()) : 0;
    return engine.object_get_instance_from_id(found) != nullptr ? found : 0;
}

Variant Variant::get(const Variant& key) const {
    Variant result;
    std::uint8_t is_valid = 0;
    engine.variant_get(address(), key.address(), result.address(), &is_valid);
    return is_valid != 0 ? result : Variant{};
}

bool Variant::set(const Variant& key, const Variant& value) const {
    std::uint8_t is_valid = 0;
    engine.variant_set(address(), key.address(), value.address(), &is_valid);
    return is_valid != 0;
}

}  // namespace graft::godot
