// The part of Godot's GDExtension interface that the addon uses, as Godot 4.5 and later have it. Each pointer
// without a type is to a Variant, a String or a StringName.
#pragma once

#include <array>
#include <cstdint>

namespace graft::godot {

/// Some of the values of `Variant.Type`.
enum class Type : std::int32_t {
    Nil = 0,
    Bool = 1,
    Int = 2,
    Float = 3,
    String = 4,
    Vector2 = 5,
    Vector2i = 6,
    Rect2 = 7,
    Vector3 = 9,
    Vector3i = 10,
    Vector4 = 12,
    Quaternion = 15,
    Color = 20,
    StringName = 21,
    NodePath = 22,
    Object = 24,
    Dictionary = 27,
    Array = 28,
    PackedByteArray = 29
};

struct CallError {
    std::int32_t error = 0;
    std::int32_t argument = 0;
    std::int32_t expected = 0;
};

struct PropertyInfo {
    Type type;
    const void* name;
    const void* class_name;
    std::uint32_t hint;
    const void* hint_string;
    std::uint32_t usage;
};

struct MethodInfo {
    const void* name;
    const void* method_data;
    void (*call)(void* method_data, void* instance, const void* const* arguments, std::int64_t count,
                 void* result, CallError* error);
    const void* typed_call;
    std::uint32_t flags;
    std::uint8_t has_result;
    const PropertyInfo* result_info;
    std::int32_t result_metadata = 0;
    std::uint32_t argument_count = 0;
    const PropertyInfo* argument_infos = nullptr;
    const std::int32_t* argument_metadata = nullptr;
    std::uint32_t default_count = 0;
    const void* defaults = nullptr;
};

struct ClassInfo {
    std::uint8_t is_virtual = 0;
    std::uint8_t is_abstract = 0;
    std::uint8_t is_exposed = 1;
    std::uint8_t is_runtime = 0;
    const void* icon_path = nullptr;
    /// For properties, notifications, text and reference counts.
    std::array<const void*, 11> unused_hooks{};
    void* (*create)(void* class_data, std::uint8_t notifies);
    void (*free)(void* class_data, void* instance);
    /// For reloading the extension, and for virtual methods.
    std::array<const void*, 4> more_unused_hooks{};
    void* class_data = nullptr;
};

struct Initialization {
    std::int32_t minimum_level;
    void* data;
    void (*initialize)(void* data, std::int32_t level);
    void (*deinitialize)(void* data, std::int32_t level);
};

using FindFunction = void (*(*)(const char* name))();
/// It makes a Variant of a value, or the reverse, in memory that holds none yet.
using Convert = void (*)(void* to, const void* from);

struct Engine {
    /// Returns whether it has found them all.
    bool load(FindFunction find);

    void (*variant_new_copy)(void* to, const void* from);
    void (*variant_destroy)(void* variant);
    void (*variant_construct)(Type type, void* to, const void* const* arguments, std::int32_t count,
                              CallError* error);
    void (*variant_call)(const void* self, const void* method, const void* const* arguments,
                         std::int64_t count, void* result, CallError* error);
    void (*variant_get)(const void* self, const void* key, void* result, std::uint8_t* is_valid);
    void (*variant_set)(const void* self, const void* key, const void* value, std::uint8_t* is_valid);
    Type (*variant_get_type)(const void* variant);
    std::uint8_t (*variant_hash_compare)(const void* left, const void* right);
    std::uint8_t (*variant_booleanize)(const void* variant);
    std::uint64_t (*variant_get_object_instance_id)(const void* variant);
    Convert (*get_variant_from_type_constructor)(Type type);
    Convert (*get_variant_to_type_constructor)(Type type);
    void (*(*variant_get_ptr_destructor)(Type type))(void* value);
    std::int64_t (*string_new_with_utf8_chars_and_len2)(void* to, const char* text, std::int64_t size);
    std::int64_t (*string_to_utf8_chars)(const void* string, char* text, std::int64_t capacity);
    void (*string_name_new_with_utf8_chars_and_len)(void* to, const char* text, std::int64_t size);
    std::uint8_t* (*packed_byte_array_operator_index)(void* array, std::int64_t index);
    void* (*object_get_instance_from_id)(std::uint64_t id);
    void (*object_set_instance)(void* object, const void* class_name, void* instance);
    void* (*classdb_construct_object2)(const void* class_name);
    void (*classdb_register_extension_class5)(void* library, const void* name, const void* parent,
                                              const ClassInfo* info);
    void (*classdb_register_extension_class_method)(void* library, const void* class_name,
                                                    const MethodInfo* info);
    void (*classdb_unregister_extension_class)(void* library, const void* name);
};

/// It is loaded once, before all else.
inline Engine engine{};

}  // namespace graft::godot
