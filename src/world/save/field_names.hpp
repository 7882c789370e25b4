#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace graft::detail {

/// In the values of agents, a save has a code of a character or two in place of each field's name.
class FieldNames {
public:
    FieldNames() = default;
    explicit FieldNames(std::vector<std::string> names) : names_(std::move(names)) {}

    /// Adds the name if it is new.
    [[nodiscard]] std::string_view code_for(std::string_view name);
    /// Returns null if no name has that code.
    [[nodiscard]] const std::string* name_of(std::string_view code) const;
    /// They are in the order of their codes.
    [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::string, std::less<>> codes_;
};

}  // namespace graft::detail
