#include "engine.hpp"

namespace graft::godot {

bool Engine::load(FindFunction find) {
    const auto found = [find]<class Function>(Function& function, const char* name) {
        function = reinterpret_cast<Function>(find(name));
        return function != nullptr;
    };
    return found(variant_new_copy, "variant_new_copy") && found(variant_destroy, "variant_destroy") &&
           found(variant_construct, "variant_construct") && found(variant_call, "variant_call") &&
           found(variant_get, "variant_get") && found(variant_set, "variant_set") &&
           found(variant_get_type, "variant_get_type") &&
           found(variant_hash_compare, "variant_hash_compare") &&
           found(variant_booleanize, "variant_booleanize") &&
           found(variant_get_object_instance_id, "variant_get_object_instance_id") &&
           found(get_variant_from_type_constructor, "get_variant_from_type_constructor") &&
           found(get_variant_to_type_constructor, "get_variant_to_type_constructor") &&
           found(variant_get_ptr_destructor, "variant_get_ptr_destructor") &&
           found(string_new_with_utf8_chars_and_len2, "string_new_with_utf8_chars_and_len2") &&
           found(string_to_utf8_chars, "string_to_utf8_chars") &&
           found(string_name_new_with_utf8_chars_and_len, "string_name_new_with_utf8_chars_and_len") &&
           found(packed_byte_array_operator_index, "packed_byte_array_operator_index") &&
           found(object_get_instance_from_id, "object_get_instance_from_id") &&
           found(object_set_instance, "object_set_instance") &&
           found(classdb_construct_object2, "classdb_construct_object2") &&
           found(classdb_register_extension_class5, "classdb_register_extension_class5") &&
           found(classdb_register_extension_class_method, "classdb_register_extension_class_method") &&
           found(classdb_unregister_extension_class, "classdb_unregister_extension_class");
}

}  // namespace graft::godot
