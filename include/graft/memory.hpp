// Where a world's memory comes from, and where it goes.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include <graft/fwd.hpp>
#include <graft/handles.hpp>

namespace graft {

/// The game's source of memory for a world. With hot reload or parallel ticks, several threads call it at
/// once.
class Allocator {
public:
    virtual ~Allocator() = default;

    /// Returns null if there is no room. `alignment` is a power of two, from 8 to 64.
    [[nodiscard]] virtual void* allocate(std::size_t bytes, std::size_t alignment) noexcept = 0;
    /// It gets the `bytes` and the `alignment` that allocate() got.
    virtual void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept = 0;
};

namespace detail {
struct TreeMemoryFacts {
    TreeId tree;
    std::string path;
    std::size_t compiled_bytes = 0;
    std::size_t agent_count = 0;
    std::size_t agent_bytes = 0;
};
}  // namespace detail

/// What one loaded tree takes, with the trees that keys have handed to its SubTrees.
class TreeMemory {
public:
    [[nodiscard]] TreeId tree() const noexcept { return facts_.tree; }
    [[nodiscard]] const std::string& path() const noexcept { return facts_.path; }
    /// This is its code, and those of its files that no earlier tree has.
    [[nodiscard]] std::size_t compiled_bytes() const noexcept { return facts_.compiled_bytes; }
    [[nodiscard]] std::size_t agent_count() const noexcept { return facts_.agent_count; }
    /// This is its agents' keys and nodes, with the room that is kept for more agents.
    [[nodiscard]] std::size_t agent_bytes() const noexcept { return facts_.agent_bytes; }

private:
    friend struct detail::Access;
    explicit TreeMemory(detail::TreeMemoryFacts facts) : facts_(std::move(facts)) {}

    detail::TreeMemoryFacts facts_;
};

class MemoryReport {
public:
    /// This is all that the world and its snapshots hold.
    [[nodiscard]] std::size_t total_bytes() const noexcept { return total_bytes_; }
    /// This part of the total comes from the global heap, because the allocator had no room for a call that
    /// cannot be refused.
    [[nodiscard]] std::size_t borrowed_bytes() const noexcept { return borrowed_bytes_; }
    /// They are in the order in which they were loaded.
    [[nodiscard]] const std::vector<TreeMemory>& trees() const noexcept { return trees_; }

private:
    friend struct detail::Access;
    MemoryReport(std::size_t total_bytes, std::size_t borrowed_bytes, std::vector<TreeMemory> trees)
        : total_bytes_(total_bytes), borrowed_bytes_(borrowed_bytes), trees_(std::move(trees)) {}

    std::size_t total_bytes_;
    std::size_t borrowed_bytes_;
    std::vector<TreeMemory> trees_;
};

}  // namespace graft
