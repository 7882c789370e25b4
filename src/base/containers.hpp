// Whatever a world keeps between calls is made of these, so that it comes from the game's allocator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <new>
#include <set>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/account.hpp"

namespace graft::detail {

template <class T>
struct AccountAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard library's name.

    AccountAllocator() = default;
    template <class Other>
    // NOLINTNEXTLINE(google-explicit-constructor): containers convert it.
    AccountAllocator(const AccountAllocator<Other>& /*other*/) noexcept {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(Account::allocate(bytes_of(count), alignof(T)));
    }
    void deallocate(T* memory, std::size_t count) noexcept {
        Account::deallocate(static_cast<void*>(memory), bytes_of(count), alignof(T));
    }
    [[nodiscard]] static constexpr std::size_t bytes_of(std::size_t count) {
        return count * sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
    }

    template <class Other>
    bool operator==(const AccountAllocator<Other>& /*other*/) const noexcept {
        return true;
    }
};

template <class T>
using Vector = std::vector<T, AccountAllocator<T>>;
template <class T>
using Deque = std::deque<T, AccountAllocator<T>>;
template <class T>
using SortedSet = std::set<T, std::less<>, AccountAllocator<T>>;
template <class Key, class T>
using Map = std::map<Key, T, std::less<>, AccountAllocator<std::pair<const Key, T>>>;
template <class Key, class T>
using MultiMap = std::multimap<Key, T, std::less<>, AccountAllocator<std::pair<const Key, T>>>;
template <class Key, class T>
using HashMap =
    std::unordered_map<Key, T, std::hash<Key>, std::equal_to<>, AccountAllocator<std::pair<const Key, T>>>;
template <class Key, class T>
using HashMultiMap = std::unordered_multimap<Key, T, std::hash<Key>, std::equal_to<>,
                                             AccountAllocator<std::pair<const Key, T>>>;

/// This is std::make_shared().
template <class T, class... Arguments>
[[nodiscard]] std::shared_ptr<T> make_accounted(Arguments&&... arguments) {
    using Plain = std::remove_const_t<T>;
    return std::allocate_shared<Plain>(AccountAllocator<Plain>{}, std::forward<Arguments>(arguments)...);
}

/// This is the base of a class that std::make_unique() makes.
template <class Derived>
struct Accounted {
    [[nodiscard]] static void* operator new(std::size_t /*bytes*/) {
        return AccountAllocator<Derived>{}.allocate(1);
    }
    static void operator delete(void* memory) noexcept {
        AccountAllocator<Derived>{}.deallocate(static_cast<Derived*>(memory), 1);
    }

private:
    friend Derived;
    Accounted() = default;
};

/// Returns at least the bytes that the list would ask for in order to hold so many items.
template <class T>
[[nodiscard]] std::size_t bytes_to_hold(const Vector<T>& list, std::size_t count) {
    return count > list.capacity()
               ? AccountAllocator<T>::bytes_of(std::max(2 * list.capacity(), count)) + most_receipt_bytes
               : 0;
}

}  // namespace graft::detail
