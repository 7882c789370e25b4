#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "types/value.hpp"

namespace graft::detail {

/// A value with the hash of its name: a field of an event, or a group's key. One of up to 32 bytes is held in
/// place, so that making it allocates nothing.
class NamedValue {
public:
    /// Without a `source`, it has the type's default.
    NamedValue(std::uint64_t name, const ValueType& type, const void* source) : name_(name), type_(&type) {
        fill(source);
    }

    NamedValue(const NamedValue& other) : NamedValue(other.name_, *other.type_, other.data()) {}
    NamedValue(NamedValue&& other) noexcept : name_(other.name_), type_(other.type_) { take_from(other); }
    ~NamedValue() { destroy(); }

    NamedValue& operator=(const NamedValue& other) {
        if (type_ == other.type_ && !is_moved_from()) {
            name_ = other.name_;
            assign(other.data());
        } else {
            *this = NamedValue{other};
        }
        return *this;
    }

    NamedValue& operator=(NamedValue&& other) noexcept {
        if (this != &other) {
            destroy();
            name_ = other.name_;
            type_ = other.type_;
            take_from(other);
        }
        return *this;
    }

    [[nodiscard]] std::uint64_t name() const { return name_; }
    [[nodiscard]] const ValueType& type() const { return *type_; }
    [[nodiscard]] void* data() const { return is_small() ? small_.data() : large_.get(); }
    void assign(const void* source) { type_->ops->assign(data(), source); }

private:
    [[nodiscard]] bool is_small() const { return type_->ops->size <= small_.size(); }
    [[nodiscard]] bool is_moved_from() const { return data() == nullptr; }

    void fill(const void* source) {
        if (!is_small()) {
            large_ = make_object(*type_->ops, source);
        } else if (source != nullptr) {
            type_->ops->copy_to(small_.data(), source);
        } else {
            type_->ops->construct(small_.data());
        }
    }

    void take_from(NamedValue& other) {
        large_ = std::move(other.large_);
        if (is_small()) {
            type_->ops->move_to(small_.data(), other.small_.data());
        }
    }

    void destroy() {
        if (is_small()) {
            type_->ops->destroy(small_.data());
        }
    }

    alignas(16) mutable std::array<std::byte, 32> small_{};
    std::uint64_t name_;
    const ValueType* type_;
    std::shared_ptr<void> large_;
};

/// Returns null if there is none of that name.
[[nodiscard]] inline const NamedValue* find_named(std::span<const NamedValue> values, std::uint64_t name) {
    for (const NamedValue& value : values) {
        if (value.name() == name) {
            return &value;
        }
    }
    return nullptr;
}

}  // namespace graft::detail
