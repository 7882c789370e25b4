#include "types/value.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string_view>

namespace graft::detail {

namespace {

template <class T>
ValueType builtin(const char* name) {
    return {name, type_id<T>(), &value_ops<T>};
}

}  // namespace

const ValueType& builtin_type(ValueKind kind) {
    // Never destroyed, because a game may keep its world in a static that outlives this one.
    static const auto* const types = new std::array{builtin<bool>("bool"),    builtin<std::int64_t>("int"),
                                                    builtin<double>("float"), builtin<std::string>("string"),
                                                    builtin<Vec3>("vec3"),    builtin<EntityId>("entity")};
    return types->at(static_cast<std::size_t>(kind));
}

bool are_twins(const CppType& left, const CppType& right) noexcept {
    // A type in an unnamed namespace belongs to one library, whatever another calls its own.
    const std::string_view spelling = left.spelling;
    return left.library != right.library && left.size == right.size && spelling == right.spelling &&
           spelling.find("anonymous") == std::string_view::npos;
}

double number_at(const void* object, ValueKind kind) {
    return kind == ValueKind::Int ? static_cast<double>(*static_cast<const std::int64_t*>(object))
                                  : *static_cast<const double*>(object);
}

std::shared_ptr<void> make_object(const ObjectOps& ops, const void* source) {
    const std::align_val_t alignment{ops.alignment};
    const auto release = [alignment](void* place) { ::operator delete(place, alignment); };
    std::unique_ptr<void, decltype(release)> place{::operator new(ops.size, alignment), release};
    if (source != nullptr) {
        ops.copy_to(place.get(), source);
    } else {
        ops.construct(place.get());
    }
    return {place.release(), [release, ops](void* object) {
                ops.destroy(object);
                release(object);
            }};
}

Value::Value(const ValueType& type) : Value(type, nullptr) {}

Value::Value(const ValueType& type, const void* source)
    : type_(&type), data_(make_object(*type.ops, source)) {}

}  // namespace graft::detail
