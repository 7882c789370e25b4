#pragma once

#include <string>
#include <utility>

#include <graft/diagnostics.hpp>
#include <graft/fwd.hpp>

namespace graft {

/// Which node of which file. It is a copy, so it outlasts reloads.
class NodeInfo {
public:
    [[nodiscard]] const std::string& type() const noexcept { return type_; }
    /// Empty if the file gives it none.
    [[nodiscard]] const std::string& id() const noexcept { return id_; }
    [[nodiscard]] const Location& location() const noexcept { return location_; }

private:
    friend struct detail::Access;
    NodeInfo(std::string type, std::string id, Location location)
        : type_(std::move(type)), id_(std::move(id)), location_(std::move(location)) {}

    std::string type_;
    std::string id_;
    Location location_;
};

}  // namespace graft
