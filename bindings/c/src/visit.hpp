// Each thread has a stack of the worlds and hooks that it is inside. It decides what a call may do.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <graft/node_definition.hpp>

#include "errors.hpp"
#include "handle_table.hpp"
#include "hosted_world.hpp"

namespace graft::c {

[[nodiscard]] inline graft_status status_of(std::optional<Status> status) {
    return status ? static_cast<graft_status>(*status) : GRAFT_NO_STATUS;
}

using WorldTable = HandleTable<graft_world, HostedWorld, HandleKind::World>;
inline constinit WorldTable worlds;

class Visit;

/// It is looked up once for each visit, since that is a call in a shared library.
struct ThreadState {
    Visit* innermost = nullptr;
    std::uintptr_t last_serial = 0;
};
inline constinit thread_local ThreadState thread_state;

class Visit {
public:
    enum class Kind : std::uint8_t {
        Graft,     ///< Graft's own code is running.
        Callback,  ///< The game's code is running, and may call the world.
        Closed,    ///< The game's code is running, and may not.
    };

    Visit(HostedWorld& host, Kind kind, ThreadState& thread = thread_state)
        : thread_(thread),
          host_(host),
          handle_(host.handle),
          outer_(std::exchange(thread.innermost, this)),
          kind_(kind) {}
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { thread_.innermost = outer_; }

    /// The innermost visit of that world on this thread, or null.
    [[nodiscard]] static Visit* of(const graft_world* handle) {
        Visit* visit = thread_state.innermost;
        while (visit != nullptr && visit->handle_ != handle) {
            visit = visit->outer_;
        }
        return visit;
    }

    [[nodiscard]] HostedWorld& host() const { return host_; }
    [[nodiscard]] Kind kind() const { return kind_; }
    /// What is given out in a callback is its own, so that the jobs of a parallel tick share nothing.
    [[nodiscard]] Loans& loans() { return loans_ ? *loans_ : *(loans_ = std::make_unique<Loans>()); }

private:
    friend class HookVisit;

    ThreadState& thread_;
    HostedWorld& host_;
    /// It outlasts the host, which the outermost visit may destroy.
    const graft_world* handle_;
    Visit* outer_;
    Kind kind_;
    /// It is null unless this is a HookVisit.
    graft_context* context_ = nullptr;
    std::unique_ptr<Loans> loans_;
};

/// One call of one hook. It belongs to the world whose code is running.
class HookVisit : public Visit {
public:
    HookVisit(NodeCall& node_call, bool type_can_sleep, ThreadState& thread = thread_state)
        : Visit(thread.innermost->host(), Kind::Callback, thread),
          call(node_call),
          can_sleep(type_can_sleep) {
        context_ = make_handle<graft_context>(next_serial(thread.last_serial), HandleKind::Context);
    }

    [[nodiscard]] graft_context* handle() const { return context_; }

    [[nodiscard]] static HookVisit& of(const graft_context* handle) {
        Visit* const innermost = thread_state.innermost;
        if (handle == nullptr || innermost == nullptr || innermost->context_ != handle) [[unlikely]] {
            throw Refusal{GRAFT_STALE_HANDLE,
                          "the context is not that of the hook that is running on this thread"};
        }
        return static_cast<HookVisit&>(*innermost);
    }

    NodeCall& call;
    bool can_sleep;
    /// What a tick that returns GRAFT_RUNNING gives.
    Outcome running = Status::Running;
    std::optional<std::string> fault;

private:
    /// Threads take their numbers in blocks, so that a tick needs no atomic operation.
    static std::uintptr_t next_serial(std::uintptr_t& serial) {
        constexpr std::uintptr_t block = 4096;
        static std::atomic<std::uintptr_t> blocks = 0;
        if (serial % block == 0) {
            serial = block * blocks++;
        }
        return ++serial;
    }
};

/// A call of the API into a world. The outermost one locks it, and destroys it if that was asked for
/// meanwhile.
class WorldCall {
public:
    explicit WorldCall(graft_world* handle)
        : callback_(Visit::of(handle)), visit_(enter(handle), Visit::Kind::Graft) {}
    WorldCall(const WorldCall&) = delete;
    WorldCall& operator=(const WorldCall&) = delete;
    ~WorldCall() {
        if (callback_ == nullptr && !worlds.unlock(host().handle)) [[unlikely]] {
            destroy();
        }
    }

    [[nodiscard]] HostedWorld& host() const { return visit_.host(); }
    [[nodiscard]] World<>& world() const { return host().world; }
    [[nodiscard]] Loans& loans() const {
        has_lent_ = true;
        return callback_ != nullptr ? callback_->loans() : host().loans;
    }
    [[nodiscard]] bool is_from_callback() const { return callback_ != nullptr; }
    void refuse_from_callback() const;

    void give_text(Loan loan, std::string_view text, const char** place) const;

private:
    HostedWorld& enter(graft_world* handle) const {
        HostedWorld* const host = callback_ != nullptr ? &callback_->host() : worlds.try_lock(handle);
        if (host == nullptr || (callback_ != nullptr && callback_->kind() != Visit::Kind::Callback))
            [[unlikely]] {
            throw Refusal{GRAFT_BUSY, host == nullptr ? "another thread is using the world"
                                                      : "this callback cannot call the world"};
        }
        return *host;
    }
    void destroy() const noexcept;

    Visit* callback_;
    Visit visit_;
    mutable bool has_lent_ = false;
};

/// `work` takes the WorldCall, and returns what guarded() allows.
template <class Work>
graft_error in_world(graft_world* handle, const Work& work) noexcept {
    return guarded([&] {
        const WorldCall call{handle};
        return work(call);
    });
}

/// The same with the HookVisit.
template <class Work>
graft_error in_hook(graft_context* handle, const Work& work) noexcept {
    return guarded([&] { return work(HookVisit::of(handle)); });
}

}  // namespace graft::c
