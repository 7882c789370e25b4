// Between Godot's values and Graft's. A node is the entity with its instance id.
#pragma once

#include <array>
#include <list>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <vector>

#include <graft/graft.h>

#include "variant.hpp"

namespace graft::godot {

/// Throws the C API's last error, unless the call has succeeded.
inline void check(graft_error error) {
    if (error != GRAFT_OK) {
        throw std::runtime_error{graft_last_error()};
    }
}

/// One of the C API's structs that begin with their size.
template <class Struct>
Struct sized() {
    Struct made{};
    made.size = sizeof made;
    return made;
}

/// Every object that a world has been handed, so that it can forget those that are freed.
using Entities = std::unordered_set<graft_entity>;

/// Vector2, Color, and the others that Graft lacks.
void add_value_types(graft_registry* registry);

[[nodiscard]] Variant to_variant(const graft_value& value);

/// What it gives out lasts as long as it does.
class Loans {
public:
    explicit Loans(Entities& entities) : entities_(entities) {}

    /// Throws for a value that no key can hold.
    [[nodiscard]] graft_value value(const Variant& variant);
    [[nodiscard]] const char* text(const Variant& variant) {
        return texts_.emplace_back(variant.to_text()).c_str();
    }
    /// `data` is a dictionary of its fields.
    [[nodiscard]] graft_event event(const Variant& name, const Variant& data);

private:
    graft_value single(const Variant& variant);

    Entities& entities_;
    std::list<std::string> texts_;
    std::list<std::array<float, 4>> objects_;
    std::list<std::vector<graft_value>> lists_;
    std::vector<graft_event_field> fields_;
};

}  // namespace graft::godot
