// A value whose type is known only by its name, for bindings to other languages.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <graft/dynamic_param.hpp>

namespace graft {

/// RegistryBase::make_value() makes one. Copies share one object, and the registry must outlive them.
class OwnedValue {
public:
    /// For the calls that take a pointer to an object of a named type, such as Blackboard::get_as().
    [[nodiscard]] void* data() const noexcept { return object_.get(); }
    [[nodiscard]] DynamicValue view() const noexcept;

    /// Adds a copy of `item` to a list, and does nothing for any other value.
    void append(const void* item) const;
    /// Takes the value that tree files write so. If they do not, it returns what is wrong, and is unchanged.
    [[nodiscard]] std::string read_json(std::string_view json) const;

private:
    friend struct detail::Access;
    explicit OwnedValue(const detail::ValueType& type);

    const detail::ValueType* type_;
    std::shared_ptr<void> object_;
};

}  // namespace graft
