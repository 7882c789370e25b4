// Gives Godot the class GraftNative, on which the addon's scripts are built.
#include <exception>
#include <memory>

#include "methods.hpp"

#ifdef _WIN32
#define GRAFT_GODOT_EXPORT __declspec(dllexport)
#else
#define GRAFT_GODOT_EXPORT __attribute__((visibility("default")))
#endif

namespace graft::godot {

namespace {

constexpr std::string_view class_name = "GraftNative";
constexpr std::int32_t scene_level = 2;

/// A call holds a copy, so that a script may drop the object in mid-tick.
using Instance = std::shared_ptr<World>;

void* create_object(void* /*class_data*/, std::uint8_t /*notifies*/) {
    void* const object = engine.classdb_construct_object2(Name{"RefCounted"}.address());
    engine.object_set_instance(object, Name{class_name}.address(), new Instance{std::make_shared<World>()});
    return object;
}

void call_method(void* method, void* instance, const void* const* arguments, std::int64_t count, void* result,
                 CallError* error) {
    const Instance world = *static_cast<Instance*>(instance);
    const std::size_t lines_before = world->lines_logged;
    *error = {};
    try {
        const Variant answer = static_cast<const Method*>(method)->call(
            *world, Arguments{{arguments, static_cast<std::size_t>(count)}});
        engine.variant_new_copy(result, answer.address());
    } catch (const std::exception& refusal) {
        // Graft logs most of its refusals itself.
        if (world->lines_logged == lines_before) {
            world->ask_host("_refused", Variant::text(refusal.what()));
        }
    }
}

void register_class(void* library) {
    const Name name{class_name};
    const ClassInfo info{.create = create_object, .free = [](void* /*class_data*/, void* instance) {
                             delete static_cast<Instance*>(instance);
                         }};
    engine.classdb_register_extension_class5(library, name.address(), Name{"RefCounted"}.address(), &info);

    constexpr std::uint32_t takes_any_arguments = 1U | 16U;
    constexpr std::uint32_t is_any_variant = 6U | 131072U;
    const Name blank{""};
    const void* const empty_string = nullptr;
    const PropertyInfo result{
        Type::Nil,     blank.address(), blank.address(), 0, static_cast<const void*>(&empty_string),
        is_any_variant};
    for (const std::span<const Method> methods :
         {world_methods(), agent_methods(), task_methods(), save_methods()}) {
        for (const Method& method : methods) {
            const Name method_name{method.name};
            const MethodInfo described{method_name.address(), &method, call_method, nullptr,
                                       takes_any_arguments,   1,       &result};
            engine.classdb_register_extension_class_method(library, name.address(), &described);
        }
    }
}

}  // namespace

extern "C" GRAFT_GODOT_EXPORT std::uint8_t graft_godot_start(FindFunction find, void* library,
                                                             Initialization* initialization) {
    *initialization = {scene_level, library,
                       [](void* own_library, std::int32_t level) {
                           if (level == scene_level) {
                               register_class(own_library);
                           }
                       },
                       [](void* own_library, std::int32_t level) {
                           if (level == scene_level) {
                               engine.classdb_unregister_extension_class(own_library,
                                                                         Name{class_name}.address());
                           }
                       }};
    return engine.load(find) ? 1 : 0;
}

}  // namespace graft::godot
