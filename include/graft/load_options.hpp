#pragma once

#include <string>
#include <utility>
#include <vector>

#include <graft/blackboard.hpp>
#include <graft/object_type.hpp>

namespace graft {

/// A key that the game reads or writes, as a `Key<T>` or as in `{"health", "int"}`.
class RequiredKey {
public:
    template <class T>
    // NOLINTNEXTLINE(google-explicit-constructor): `.required_keys = {health, ammo}` must work.
    RequiredKey(const Key<T>& key) : name_(key.name()), type_(TypeName::of<T>()) {}
    RequiredKey(std::string name, TypeName type) : name_(std::move(name)), type_(std::move(type)) {}

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const TypeName& type() const noexcept { return type_; }

private:
    std::string name_;
    TypeName type_;
};

struct LoadOptions {
    /// The tree must declare each of these with just that type, in its top file or as a global. That holds
    /// for every later edit too, so one that renames or retypes such a key is refused.
    std::vector<RequiredKey> required_keys{};
};

}  // namespace graft
