#include <graft/owned_value.hpp>

#include "language/schema/value_json.hpp"

namespace graft {

OwnedValue::OwnedValue(const detail::ValueType& type)
    : type_(&type), object_(detail::make_object(*type.ops)) {}

DynamicValue OwnedValue::view() const noexcept {
    DynamicValue value;
    value.type_ = type_;
    value.value_.object = data();
    return value;
}

void OwnedValue::append(const void* item) const {
    if (type_->item_type != nullptr) {
        type_->append_item(data(), item, *type_->item_type);
    }
}

std::string OwnedValue::read_json(std::string_view json) const {
    std::string fault;
    if (const detail::Value value = parse_literal(json, *type_, "the value", fault)) {
        type_->ops->assign(data(), value.data());
    }
    return fault;
}

}  // namespace graft
