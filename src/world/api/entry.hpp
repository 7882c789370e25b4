#pragma once

#include "world/core/world_core.hpp"

namespace graft::detail {

/// A call's way into a world. For as long as it lives, what is allocated comes from that world's allocator.
class WorldEntry {
public:
    explicit WorldEntry(WorldCore& core) : core_(core), scope_(core.account()) {}

    WorldCore* operator->() const { return &core_; }

private:
    WorldCore& core_;
    AccountScope scope_;
};

}  // namespace graft::detail
