#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <graft/status.hpp>

#include "import/source.hpp"

namespace graft::importer::btcpp {

/// The entry that a port's text points to, as in "{goal}". "{=}" means the port's own name.
[[nodiscard]] std::optional<std::string_view> entry_named_by(std::string_view text, std::string_view port);

/// Whether the element has that attribute, and it is true.
[[nodiscard]] bool is_set(const Element& element, std::string_view attribute);

/// Empty for SKIPPED. Throws Unconvertible unless it is a fixed status.
[[nodiscard]] std::optional<Status> status_in(const Element& element, std::string_view port,
                                              Status otherwise);

/// Graft's name for a port's C++ type: a built-in's, or a short one for the game to register. Empty for
/// "any".
[[nodiscard]] std::string value_type_for(std::string_view cpp_type);

}  // namespace graft::importer::btcpp
