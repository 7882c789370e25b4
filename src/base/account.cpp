#include "base/account.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "base/threads.hpp"

namespace graft::detail {

namespace {

GRAFT_THREAD_LOCAL Account* current_account = nullptr;

/// It lies just before each allocation. The account's address is even, and has 1 added if the bytes are
/// borrowed.
using Receipt = std::uintptr_t;
constexpr Receipt borrowed_mark = 1;

/// A receipt takes this much room, which keeps what follows it aligned.
constexpr std::size_t receipt_room(std::size_t alignment) {
    return std::max<std::size_t>(alignment, 8);
}

/// `nothrow` is std::nothrow, or nothing.
void* take_from_heap(std::size_t bytes, std::size_t alignment, const auto&... nothrow) {
    return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__
               ? ::operator new(bytes, std::align_val_t{alignment}, nothrow...)
               : ::operator new(bytes, nothrow...);
}

void* take_from(Allocator* allocator, std::size_t bytes, std::size_t alignment) {
    return allocator != nullptr ? allocator->allocate(bytes, alignment)
                                : take_from_heap(bytes, alignment, std::nothrow);
}

/// A null allocator is the global heap.
void give_back(Allocator* allocator, void* memory, std::size_t bytes, std::size_t alignment) {
    if (allocator != nullptr) {
        allocator->deallocate(memory, bytes, alignment);
    } else if (alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
        ::operator delete(memory, std::align_val_t{alignment});
    } else {
        ::operator delete(memory);
    }
}

void* put_receipt(void* start, std::size_t room, Receipt receipt) {
    std::byte* const memory = static_cast<std::byte*>(start) + room;
    std::memcpy(memory - sizeof receipt, &receipt, sizeof receipt);
    return memory;
}

Receipt receipt_of(const void* memory) {
    Receipt receipt = 0;
    std::memcpy(&receipt, static_cast<const std::byte*>(memory) - sizeof receipt, sizeof receipt);
    return receipt;
}

constexpr std::size_t account_room = receipt_room(alignof(Account));
constexpr std::size_t account_bytes = account_room + sizeof(Account);

}  // namespace

Account::Account(std::shared_ptr<Allocator> allocator, Account* whole)
    : allocator_(std::move(allocator)), whole_(whole) {}

Account::Handle Account::open(std::shared_ptr<Allocator> allocator) {
    void* const granted = take_from(allocator.get(), account_bytes, account_room);
    void* const place = granted != nullptr ? put_receipt(granted, account_room, 0)
                                           : put_receipt(take_from_heap(account_bytes, account_room),
                                                         account_room, borrowed_mark);
    return Handle{::new (place) Account{std::move(allocator), nullptr}};
}

Account::Handle Account::open_part() {
    Account* const whole = of_current_world();
    const AccountScope in_whole{whole};
    return Handle{whole != nullptr ? ::new (allocate(sizeof(Account), alignof(Account)))
                                         Account{nullptr, whole}
                                   : nullptr};
}

Account* Account::of_current_world() {
    return current_account != nullptr ? &current_account->world() : nullptr;
}

void* Account::allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t room = receipt_room(alignment);
    const std::size_t size = room + bytes;
    Account* const account = current_account;
    if (account == nullptr) {
        return put_receipt(take_from_heap(size, room), room, 0);
    }
    Account& world = account->world();
    auto receipt = reinterpret_cast<Receipt>(account);
    void* start = take_from(world.allocator_.get(), size, room);
    if (start == nullptr) {
        ++world.refusals_;
        start = take_from_heap(size, room);
        world.borrowed_ += size;
        receipt |= borrowed_mark;
    }
    for (Account* each = account; each != nullptr; each = each->whole_) {
        each->balance_.fetch_add(size, std::memory_order_relaxed);
    }
    return put_receipt(start, room, receipt);
}

void Account::deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept {
    const std::size_t room = receipt_room(alignment);
    const std::size_t size = room + bytes;
    void* const start = static_cast<std::byte*>(memory) - room;
    const Receipt receipt = receipt_of(memory);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how a receipt holds it.
    auto* const account = reinterpret_cast<Account*>(receipt & ~borrowed_mark);
    if (account == nullptr) {
        give_back(nullptr, start, size, room);
        return;
    }
    Account& world = account->world();
    const bool is_borrowed = (receipt & borrowed_mark) != 0;
    if (is_borrowed) {
        world.borrowed_ -= size;
    }
    give_back(is_borrowed ? nullptr : world.allocator_.get(), start, size, room);
    if (account != &world) {
        account->credit(size);
    }
    world.credit(size);
}

void Account::credit(std::size_t bytes) noexcept {
    if (balance_.fetch_sub(bytes, std::memory_order_acq_rel) != bytes) {
        return;
    }
    const bool is_part = whole_ != nullptr;
    const std::shared_ptr<Allocator> allocator = std::move(allocator_);
    void* const memory = this;
    this->~Account();
    if (is_part) {
        deallocate(memory, sizeof(Account), alignof(Account));
    } else {
        give_back(receipt_of(memory) == borrowed_mark ? nullptr : allocator.get(),
                  static_cast<std::byte*>(memory) - account_room, account_bytes, account_room);
    }
}

AccountScope::AccountScope(Account* account) noexcept : outer_(std::exchange(current_account, account)) {}

AccountScope::~AccountScope() {
    current_account = outer_;
}

bool MemoryCheck::passes(std::size_t more_bytes) const {
    if (world_ == nullptr) {
        return true;
    }
    if (world_->refusals_.load(std::memory_order_relaxed) != refusals_) {
        return false;
    }
    if (more_bytes == 0) {
        return true;
    }
    Allocator* const allocator = world_->allocator_.get();
    void* const trial = take_from(allocator, more_bytes, account_room);
    if (trial == nullptr) {
        ++world_->refusals_;
        return false;
    }
    give_back(allocator, trial, more_bytes, account_room);
    return true;
}

}  // namespace graft::detail
