#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <graft/detail/type_id.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/time.hpp>
#include <graft/values.hpp>

namespace graft {

namespace detail {
class BasicArchive;
}

/// A type with a member `void serialize(Archive&)`, or a free `void serialize(Archive&, T&)` beside it.
template <class T>
concept Serializable = requires(T& value, Archive& archive) { value.serialize(archive); } ||
                       requires(T& value, Archive& archive) { serialize(archive, value); };

/// Reads or writes a game's own type, so that one `serialize` function describes it in both directions.
class Archive {
public:
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    /// One member of an object. When reading, a member that is absent keeps its value.
    template <class T>
    void field(std::string_view name, T& member) {
        if (enter_field(name)) {
            value(member);
            leave();
        }
    }

    /// The whole value: a bool, number, enum, std::string, Vec3, EntityId, TreePath, AgentId, Time or
    /// Serializable type; or a std::vector, std::array or std::optional of these.
    template <class T>
    void value(T& whole) {
        if constexpr (requires { transfer(whole); }) {
            transfer(whole);
        } else if constexpr (requires { whole.serialize(*this); }) {
            whole.serialize(*this);
        } else if constexpr (Serializable<T>) {
            serialize(*this, whole);
        } else if constexpr (std::is_enum_v<T>) {
            through<std::underlying_type_t<T>>(whole);
        } else if constexpr (std::floating_point<T>) {
            through<double>(whole);
        } else if constexpr (std::same_as<T, char>) {
            through<unsigned char>(whole);  // Its sign differs between platforms.
        } else if constexpr (std::unsigned_integral<T>) {
            std::uint64_t wide = whole;
            transfer_unsigned(wide, detail::highest<T>);
            whole = static_cast<T>(wide);
        } else {
            static_assert(std::signed_integral<T>, "give this type a serialize(graft::Archive&) function");
            auto wide = std::int64_t{whole};
            transfer_signed(wide, detail::lowest<T>, detail::highest<T>);
            whole = static_cast<T>(wide);
        }
    }

    template <class T>
    void value(std::vector<T>& list) {
        list.resize(list_size(list.size(), false));
        items(list, list.size());
    }

    template <class T, std::size_t Size>
    void value(std::array<T, Size>& list) {
        items(list, list_size(Size, true));
    }

    /// Files write an empty one as `null`.
    template <class T>
    void value(std::optional<T>& maybe) {
        if (is_present(maybe.has_value())) {
            value(maybe ? *maybe : maybe.emplace());
        } else {
            maybe.reset();
        }
    }

    void value(AgentId& agent) {
        std::uint64_t bits = agent.bits();
        value(bits);
        agent = AgentId::from_bits(bits);
    }

    void value(TreePath& tree) { value(tree.path); }

    void value(Time& time) {
        Time::rep count = time.count();
        value(count);
        time = Time{count};
    }

    /// The whole value, as one of `names`, which must be those of the enumerators 0, 1, 2 and so on.
    template <class Enum>
    void choice(Enum& whole, std::initializer_list<std::string_view> names) {
        choice(whole, std::span{names.begin(), names.size()});
    }
    template <class Enum>
    void choice(Enum& whole, std::span<const std::string_view> names) {
        auto index = static_cast<std::size_t>(whole);
        transfer_choice(index, names);
        whole = static_cast<Enum>(index);
    }

private:
    friend class detail::BasicArchive;
    Archive() = default;
    virtual ~Archive() = default;

    virtual bool enter_field(std::string_view name) = 0;
    virtual bool is_present(bool current) = 0;
    /// With `is_fixed`, it returns `current`, or 0 for a list of another length.
    virtual std::size_t list_size(std::size_t current, bool is_fixed) = 0;
    virtual void enter_item(std::size_t index) = 0;
    virtual void leave() = 0;

    virtual void transfer(bool& flag) = 0;
    virtual void transfer(double& number) = 0;
    virtual void transfer(std::string& text) = 0;
    virtual void transfer(Vec3& vector) = 0;
    virtual void transfer(EntityId& entity) = 0;
    virtual void transfer_signed(std::int64_t& number, std::int64_t min, std::int64_t max) = 0;
    virtual void transfer_unsigned(std::uint64_t& number, std::uint64_t max) = 0;
    virtual void transfer_choice(std::size_t& index, std::span<const std::string_view> names) = 0;

    template <class List>
    void items(List& list, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            enter_item(index);
            if constexpr (std::same_as<List, std::vector<bool>>) {
                bool flag = list[index];
                value(flag);
                list[index] = flag;
            } else {
                value(list[index]);
            }
            leave();
        }
    }

    template <class Carrier, class T>
    void through(T& whole) {
        auto carried = static_cast<Carrier>(whole);
        value(carried);
        whole = static_cast<T>(carried);
    }
};

}  // namespace graft
