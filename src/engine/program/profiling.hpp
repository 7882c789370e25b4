#pragma once

#include <cstdint>

#include <graft/detail/access.hpp>
#include <graft/profiler.hpp>

#include "engine/program/program.hpp"

namespace graft::detail {

/// A zone that has begun, and ends with this object.
class OpenZone {
public:
    OpenZone(Profiler& profiler, ZoneKind kind, const char* name, const char* file, int line)
        : profiler_(profiler),
          zone_(Access::make<Zone>(kind, name, file, line)),
          begun_(profiler.begin(zone_)) {}
    OpenZone(const OpenZone&) = delete;
    OpenZone& operator=(const OpenZone&) = delete;
    ~OpenZone() { profiler_.end(zone_, begun_); }

private:
    Profiler& profiler_;
    Zone zone_;
    std::uint64_t begun_;
};

/// Puts a zone around each of the game's nodes. That is in the code itself, so other programs test for
/// nothing.
void add_zones(Program& program);

}  // namespace graft::detail
