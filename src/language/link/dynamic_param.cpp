#include <nlohmann/json.hpp>

#include <graft/dynamic_param.hpp>

#include "language/expr/term.hpp"
#include "language/schema/value_json.hpp"

namespace graft {

std::string_view DynamicValue::type() const noexcept {
    return type_ != nullptr ? type_->name : std::string_view{};
}

std::string DynamicValue::to_text() const {
    const detail::Json json = type_ != nullptr ? value_to_json(*type_, data()) : detail::Json{};
    return json.is_string() ? json.get<std::string>() : detail::to_text(json);
}

std::string DynamicValue::to_json() const {
    return detail::to_text(type_ != nullptr ? value_to_json(*type_, data()) : detail::Json{});
}

std::size_t DynamicValue::size() const noexcept {
    return type_ != nullptr && type_->item_type != nullptr ? type_->item_count(data()) : 0;
}

const void* DynamicValue::item(std::size_t index) const noexcept {
    return index < size() ? type_->item_at(data(), index) : nullptr;
}

bool DynamicValue::is_same_as(const DynamicValue& other) const {
    if (type_ == nullptr || type_ != other.type_) {
        return type_ == other.type_;
    }
    const detail::ObjectOps& ops = *type_->ops;
    return ops.equal(data(), other.data()) ||
           (!ops.equal(data(), data()) && !ops.equal(other.data(), other.data()));
}

DynamicValue DynamicParam::literal() const noexcept {
    return term_ != nullptr && !is_bound_ && term_->is_literal() ? with(term_->constant) : DynamicValue{};
}

void DynamicParam::connect(const detail::Term& term, const detail::KeyRef* key, bool is_bound) noexcept {
    term_ = &term;
    key_ = key;
    is_bound_ = is_bound;
    empty_.type_ = term.type;
    empty_.is_small_ = detail::fits_scalar(term.kind());
}

}  // namespace graft
