#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <graft/detail/name_hash.hpp>
#include <graft/detail/type_id.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/result.hpp>

namespace graft {

namespace detail {
class Host;
struct Frame;

struct KeyName {
    std::string_view text;
    std::uint64_t hash = name_hash(text);
};
}  // namespace detail

/// Where a look-up starts. It goes on outwards, and always ends with the globals.
enum class Scope : std::uint8_t {
    Node,    ///< The node's own keys, then its ancestors', then its file's.
    Tree,    ///< The `blackboard` of the node's file.
    Global,  ///< The globals alone.
    Group,   ///< The `shared` keys of the agent's group.
};

/// A key's name and type, resolved once so that no access handles text. It is good in any world and
/// any tree, through reloads.
template <class T>
class Key {
public:
    explicit Key(std::string name) : name_(std::move(name)), hash_(detail::name_hash(name_)) {}

    [[nodiscard]] const std::string& name() const noexcept { return name_; }

private:
    friend class Blackboard;
    std::string name_;
    std::uint64_t hash_;
};

/// A view of an agent's keys, of a group's, or of the globals. One from a World lasts as long as that world;
/// one from a Context lasts until the callback returns.
///
/// Any integer type stands for `int` and saturates; `float` and `double` stand for `float`. An `int`
/// key can be read as a float, and an integer written to a `float` key.
class Blackboard {
public:
    /// Whether a key of that name is visible, whatever its type. Unlike the calls below, it logs nothing.
    [[nodiscard]] bool contains(std::string_view name) const;
    template <class T>
    [[nodiscard]] bool contains(const Key<T>& key) const {
        return contains(key.name());
    }

    /// Empty if there is no such key, or it holds another type.
    template <class T>
    [[nodiscard]] std::optional<T> get(std::string_view name) const {
        return read_as<T>({name});
    }
    template <class T>
    [[nodiscard]] std::optional<T> get(const Key<T>& key) const {
        return read_as<T>({key.name_, key.hash_});
    }

    template <class T>
    Result set(std::string_view name, const T& value) const {
        return write_as({name}, value);
    }
    template <class T>
    Result set(const Key<T>& key, const std::type_identity_t<T>& value) const {
        return write_as({key.name_, key.hash_}, value);
    }

    // These three are for a caller that knows a type only by the name that tree files use for it.

    /// The name is empty if there is no such key, and lasts as long as the world. Nothing is logged.
    [[nodiscard]] std::string_view type_of(std::string_view name) const;
    /// `value` points to an object of that type, as DynamicValue::data() does. It is assigned to.
    Result get_as(std::string_view name, std::string_view type, void* value) const;
    Result set_as(std::string_view name, std::string_view type, const void* value) const;

    /// The value as tree files write it, whatever its type: for consoles and tools.
    [[nodiscard]] std::optional<std::string> get_json(std::string_view name) const;
    Result set_json(std::string_view name, std::string_view json) const;

private:
    friend struct detail::Access;
    Blackboard() = default;

    template <class T>
    [[nodiscard]] std::optional<T> read_as(detail::KeyName name) const {
        static_assert(!detail::Text<T> || std::is_same_v<T, std::string>, "read text as a std::string");
        detail::Stored<T> stored{};
        if (!read(name, detail::type_id<T>(), &stored)) {
            return std::nullopt;
        }
        return detail::convert<T>(stored);
    }

    template <class T>
    [[nodiscard]] Result write_as(detail::KeyName name, const T& value) const {
        const auto& stored = detail::convert<detail::Stored<T>>(value);
        return write(name, detail::type_id<T>(), &stored);
    }

    Result read(detail::KeyName name, detail::TypeId type, void* value) const;
    Result write(detail::KeyName name, detail::TypeId type, const void* value) const;

    detail::Host* host_ = nullptr;
    detail::Frame* frame_ = nullptr;
    AgentId agent_;
    GroupId group_ = GroupId::None;
    std::uint32_t scope_ = 0;
};

}  // namespace graft
