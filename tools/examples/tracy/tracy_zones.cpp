// Graft's zones in Tracy. A game adds this to its own build, which has Tracy's client.
#include <bit>
#include <cstring>
#include <memory>

#include <tracy/TracyC.h>

#include <graft/profiler.hpp>

class TracyZones : public graft::Profiler {
    std::uint64_t begin(const graft::Zone& zone) noexcept override {
        const std::uint64_t place = ___tracy_alloc_srcloc_name(static_cast<std::uint32_t>(zone.line()),
                                                               zone.file(), std::strlen(zone.file()), "", 0,
                                                               zone.name(), std::strlen(zone.name()), 0);
        return std::bit_cast<std::uint64_t>(___tracy_emit_zone_begin_alloc(place, 1));
    }
    void end(const graft::Zone& /*zone*/, std::uint64_t begun) noexcept override {
        ___tracy_emit_zone_end(std::bit_cast<TracyCZoneCtx>(begun));
    }
};

std::shared_ptr<graft::Profiler> make_tracy_zones() {
    return std::make_shared<TracyZones>();
}
