#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/containers.hpp"
#include "engine/migrate/losses.hpp"
#include "engine/pair/pairing.hpp"
#include "engine/program/program.hpp"

namespace graft::detail {

/// Counts what goes with the nodes that an edit drops, of the things other than keys that outlast a run.
class ForgottenState {
public:
    /// `before` and `losses` must outlive it.
    ForgottenState(const Program& before, const Program& after, const Pairing& pairing, Losses& losses);

    /// For one agent, before any halt: what a dropped node notes as it is halted was never the agent's.
    void count(std::byte* old_block);

private:
    enum class Kind : std::uint8_t { Memory, Timer, Guard };
    struct Item {
        const Node* node;
        Kind kind;
        /// Made at its first loss.
        Losses::Tally* tally = nullptr;
    };

    [[nodiscard]] bool is_fresh(const Item& item, std::byte* block) const;
    [[nodiscard]] Losses::Tally& tally_of(const Item& item) const;

    const Program& before_;
    Losses& losses_;
    Vector<Item> items_;
};

}  // namespace graft::detail
