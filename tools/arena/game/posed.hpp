#pragma once

#include <graft/graft.hpp>

#include "scene.hpp"

namespace arena {

/// The base of the actions that hold a pose. However one ends, by itself or halted by a stagger or a reload,
/// it lets go of the pose.
struct Posed {
    struct State {
        double elapsed = 0;
        void serialize(graft::Archive& archive) { archive.field("elapsed", elapsed); }
    };

    void halt(Actor self) const { self->relax(); }

    static graft::Status finish(Actor self) {
        self->relax();
        return graft::Status::Success;
    }
};

}  // namespace arena
