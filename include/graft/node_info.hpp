#pragma once

#include <cstdint>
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

/// How often a node of a file has been started, by all agents and in all uses of that file.
class NodeRuns {
public:
    [[nodiscard]] const NodeInfo& node() const noexcept { return node_; }
    [[nodiscard]] std::uint64_t count() const noexcept { return count_; }

private:
    friend struct detail::Access;

    NodeRuns(NodeInfo node, std::uint64_t count) : node_(std::move(node)), count_(count) {}

    NodeInfo node_;
    std::uint64_t count_;
};

}  // namespace graft
