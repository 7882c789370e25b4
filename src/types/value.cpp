#include "types/value.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <new>
#include <string_view>

#include "base/raw_object.hpp"

namespace graft::detail {

namespace {

/// The types of the language itself, each with its list. The first are in the order of ValueKind.
class BuiltinTypes {
public:
    BuiltinTypes() {
        add<bool>("bool");
        add<std::int64_t>("int");
        add<double>("float");
        add<std::string>("string");
        add<Vec3>("vec3");
        add<EntityId>("entity");
        add<TreePath>("tree");
    }

    std::deque<ValueType> items;
    ValueType json{"JSON", {ValueKind::Custom}, &value_ops<std::string>, true};

private:
    template <class T>
    void add(const char* name) {
        ValueType& item = items.emplace_back(ValueType{name, type_id<T>(), &value_ops<T>});
        item.list_type = &lists_.emplace_back(make_list_of(item, list_type<T>(), value_ops<std::vector<T>>));
    }

    std::deque<ValueType> lists_;
};

const BuiltinTypes& builtin_types() {
    // Never destroyed, because a game may keep its world in a static that outlives this one.
    static const auto* const types = new BuiltinTypes;
    return *types;
}

}  // namespace

ValueType make_list_of(const ValueType& item, const ListType& list, const ObjectOps& ops) {
    return {item.name + "[]", list.id, &ops, item.opaque, {"[]"}, &item, list.size, list.item, list.append};
}

const ValueType& builtin_type(ValueKind kind) {
    return builtin_types().items[static_cast<std::size_t>(kind)];
}

const ValueType& tree_type() {
    return builtin_types().items.back();
}

const ValueType& json_type() {
    return builtin_types().json;
}

bool ValueType::is_games() const {
    const ValueType& item = item_type != nullptr ? *item_type : *this;
    return item.id.kind == ValueKind::Custom && &item != &tree_type();
}

bool may_differ(const ValueType& type, const void* left, const void* right) {
    if (type.id.kind == ValueKind::Float || type.id.kind == ValueKind::Vec3) {
        return std::memcmp(left, right, type.ops->size) != 0;
    }
    return (type.id.kind == ValueKind::Custom && &type != &tree_type()) || !type.ops->equal(left, right);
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
    return make_raw_object(
        ops.size, ops.alignment,
        [&](void* place) { source != nullptr ? ops.copy_to(place, source) : ops.construct(place); },
        ops.destructor());
}

Value::Value(const ValueType& type) : Value(type, nullptr) {}

Value::Value(const ValueType& type, const void* source)
    : type_(&type), data_(make_object(*type.ops, source)) {}

}  // namespace graft::detail
