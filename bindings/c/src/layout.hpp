#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <graft/children.hpp>
#include <graft/graft.h>
#include <graft/object_type.hpp>

namespace graft::c {

/// A checked copy of a graft_layout, which does for plain bytes what a C++ type's members do.
class Layout {
public:
    explicit Layout(const graft_layout& given, std::size_t depth = 0);
    Layout(const Layout&) = delete;
    Layout& operator=(const Layout&) = delete;
    ~Layout() = default;

    /// The layout must outlive it.
    [[nodiscard]] ObjectType object_type() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] bool is_transient() const { return is_transient_; }

    void serialize(Archive& archive, std::byte* object) const;
    [[nodiscard]] bool equal(const std::byte* left, const std::byte* right) const;
    [[nodiscard]] bool has_child_indices() const;
    void move_child_indices(std::byte* object, const ChildMap& children) const;

    struct Field {
        std::string name;
        graft_field_kind kind;
        std::size_t offset;
        /// Those of one item, for an array.
        std::size_t bytes;
        bool is_array;
        std::size_t count;
        std::unique_ptr<const Layout> layout{};
    };

private:
    void add_field(const graft_field& given, std::size_t depth);

    std::size_t bytes_ = 0;
    bool is_transient_ = false;
    std::vector<std::byte> initial_;
    std::vector<Field> fields_;
    std::vector<std::string> choices_;
    std::vector<std::string_view> choice_views_;
};

}  // namespace graft::c
