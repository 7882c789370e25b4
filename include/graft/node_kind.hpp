#pragma once

#include <cstdint>
#include <string_view>

namespace graft {

enum class NodeKind : std::uint8_t { Action, Condition, Service, Decorator, Composite };

/// As graft.nodes.json writes it, such as "action".
[[nodiscard]] std::string_view to_string(NodeKind kind) noexcept;

}  // namespace graft
