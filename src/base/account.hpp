// What a world keeps comes from the game's allocator. Each call of a world makes its account the thread's
// current one, and the containers of base/containers.hpp draw on that. An allocation remembers its account,
// so it can be freed from anywhere.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include <graft/memory.hpp>

namespace graft::detail {

/// Counts the bytes of a world, or of a part of one. It lasts until its handle and all those bytes are gone.
///
/// A standard container cannot be told that there is no memory, except by an exception. So what the allocator
/// refuses is borrowed from the global heap, and a call that can be refused asks a MemoryCheck before it
/// commits.
class Account {
public:
    struct Closer {
        void operator()(Account* account) const noexcept { account->credit(handle_bytes); }
    };
    using Handle = std::unique_ptr<Account, Closer>;

    /// `allocator` may be null, for the global heap.
    [[nodiscard]] static Handle open(std::shared_ptr<Allocator> allocator);
    /// Its bytes also count for the current account. It is null if there is none.
    [[nodiscard]] static Handle open_part();
    /// Returns the account of the world that this thread is in, or null.
    [[nodiscard]] static Account* of_current_world();

    // These two serve the current account, or else the global heap.
    [[nodiscard]] static void* allocate(std::size_t bytes, std::size_t alignment);
    static void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept;

    [[nodiscard]] std::size_t bytes() const {
        return balance_.load(std::memory_order_relaxed) - handle_bytes;
    }
    [[nodiscard]] std::size_t borrowed_bytes() const { return borrowed_.load(std::memory_order_relaxed); }

private:
    friend class MemoryCheck;
    /// The handle counts as so many, which keeps the balance from 0.
    static constexpr std::size_t handle_bytes = 1;

    Account(std::shared_ptr<Allocator> allocator, Account* whole);
    [[nodiscard]] Account& world() { return whole_ != nullptr ? *whole_ : *this; }
    void credit(std::size_t bytes) noexcept;

    /// These three are null, or 0, in a part.
    std::shared_ptr<Allocator> allocator_;
    std::atomic<std::size_t> borrowed_ = 0;
    std::atomic<std::uint32_t> refusals_ = 0;

    Account* whole_;
    std::atomic<std::size_t> balance_ = handle_bytes;
};

/// Makes an account, or none, the current one for as long as it lives.
class AccountScope {
public:
    explicit AccountScope(Account* account) noexcept;
    AccountScope(const AccountScope&) = delete;
    AccountScope& operator=(const AccountScope&) = delete;
    ~AccountScope();

private:
    Account* outer_;
};

/// Tells a call whether the allocator of the current world has kept up with it.
class MemoryCheck {
public:
    /// Whether all that was asked for since the check was made has been granted, and so many more bytes would
    /// be. If not, any check that was made earlier fails too.
    [[nodiscard]] bool passes(std::size_t more_bytes = 0) const;

private:
    Account* world_ = Account::of_current_world();
    std::uint32_t refusals_ = world_ != nullptr ? world_->refusals_.load(std::memory_order_relaxed) : 0;
};

/// An allocation takes at most this much more than was asked for.
inline constexpr std::size_t most_receipt_bytes = 64;
/// That leaves room for the tables that grow when a call commits.
inline constexpr std::size_t bytes_to_commit = std::size_t{16} << 10U;

}  // namespace graft::detail
