#include <memory>

#include <graft/save.hpp>

#include "world/save/snapshot.hpp"

namespace graft {

Snapshot::Snapshot() : core_(std::make_unique<detail::SnapshotData>()) {}

// A snapshot that was moved from stays usable, as in a ring that is rotated.
Snapshot::Snapshot(Snapshot&& other) noexcept : Snapshot() {
    core_.swap(other.core_);
}

Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
    core_.swap(other.core_);
    return *this;
}

Snapshot::~Snapshot() = default;

std::size_t Snapshot::size() const noexcept {
    return core_->size();
}

}  // namespace graft
