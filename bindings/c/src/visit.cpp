#include "visit.hpp"

#include "arguments.hpp"

namespace graft::c {

void WorldCall::refuse_from_callback() const {
    if (is_from_callback()) {
        throw Refusal{GRAFT_BUSY, std::string{Result{Error::Busy}.message()}};
    }
}

void WorldCall::give_text(Loan loan, std::string_view text, const char** place) const {
    Arena arena;
    out(place) = arena.text(text);
    loans().lend(loan, std::move(arena));
}

void WorldCall::destroy() const noexcept {
    HostedWorld& host = visit_.host();
    if (has_lent_) {
        // The caller has yet to read what this call gave out.
        static thread_local Loans last_loans;
        last_loans = std::move(host.loans);
    }
    graft_world* const handle = host.handle;
    const graft_world_options options = host.options;
    delete &host;
    worlds.erase(handle);
    if (options.release != nullptr) {
        options.release(options.user);
    }
}

}  // namespace graft::c
