#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include <graft/diagnostics.hpp>

#include "base/string.hpp"
#include "types/node_type.hpp"

namespace graft::detail {

/// What a reload or a load has taken from agents. Each thing gets one warning, however many uses its file
/// has.
class Losses {
public:
    struct Tally {
        std::size_t agents = 0;
        std::size_t last_agent = 0;
    };

    /// The tally lasts as long as this does.
    [[nodiscard]] Tally& tally_of(const Location& location, std::string what, std::string why);
    [[nodiscard]] Tally& tally_of_key(const Location& location, const std::string& name, std::string why);

    /// Until the next call, each tally counts at most once.
    void begin_agent() { ++agent_; }
    void count(Tally& tally) const;

    [[nodiscard]] std::vector<Diagnostic> warnings() const;

private:
    Map<std::tuple<String, int, int, String, String>, Tally> tallies_;
    std::size_t agent_ = 1;
};

/// Where a report lists a running node that was stopped.
enum class Listing : std::uint8_t { Action, GameParent, BuiltinParent };

[[nodiscard]] inline Listing listing_of(const NodeType& type) {
    if (type.kind == NodeKind::Action) {
        return Listing::Action;
    }
    return type.origin == Origin::Builtin ? Listing::BuiltinParent : Listing::GameParent;
}

/// Puts warnings about losses first. No limit applies to their number, so none is dropped in silence.
[[nodiscard]] Diagnostics with_losses(std::vector<Diagnostic> losses, const Diagnostics& others);

/// The losses among a reload's diagnostics.
[[nodiscard]] std::vector<Diagnostic> losses_in(const Diagnostics& diagnostics);

}  // namespace graft::detail
