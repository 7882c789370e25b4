// A node type's params: how they are declared, and how its hooks read and write them.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <graft/context.hpp>
#include <graft/detail/access.hpp>
#include <graft/detail/inlined.hpp>
#include <graft/detail/op.hpp>
#include <graft/detail/type_id.hpp>

namespace graft {

namespace detail {

template <class T>
concept IsName = std::same_as<T, Event> || std::same_as<T, SharedName>;

/// The type that tree files give a Param<T>.
template <class T>
using Written = std::conditional_t<IsName<T>, std::string, T>;

/// Numbers and ids are handed out by value, anything else by reference.
template <class T>
using ReadAs = std::conditional_t<std::is_arithmetic_v<T> || std::same_as<T, EntityId>, T, const T&>;

template <class T>
[[nodiscard]] ReadAs<T> from_scalar(Scalar value) {
    if constexpr (std::same_as<T, bool>) {
        return value.flag;
    } else if constexpr (WholeNumber<T>) {
        return convert<T>(value.whole);
    } else if constexpr (std::floating_point<T>) {
        return convert<T>(value.real);
    } else if constexpr (std::same_as<T, EntityId>) {
        return value.entity;
    } else {
        return *static_cast<const T*>(value.object);
    }
}

}  // namespace detail

template <class T>
struct ParamOptions {
    /// Without a default, tree files must give the param, unless it is `optional`.
    std::optional<detail::Written<T>> default_value{};
    /// For numbers. A literal outside the range is a load error; a bound value is clamped to it.
    std::optional<double> min{};
    std::optional<double> max{};
    std::string description{};
    /// Tree files may leave it out. It then reads as `T{}`, and Param::is_given() is false.
    bool optional = false;
    /// Tree files may not bind it to a key or an expression.
    bool literal_only = false;
    /// It has no effect unless this other param is given, so a file that leaves that out is warned.
    std::string needs{};
};

struct OutputOptions {
    std::string description{};
    /// Tree files may leave it out, and writes then go nowhere.
    bool optional = false;
};

/// A member of a node type that tree files give a literal, a key or an expression. A `Param<Event>` is the
/// literal name of an event.
template <class T>
class Param {
    static_assert(!detail::Text<T> || std::same_as<T, std::string>, "a text param is a std::string");

public:
    /// The value at this moment. A reference lasts until the key behind it is next written.
    [[nodiscard]] detail::ReadAs<T> get(const Context& context) const {
        if (is_plain_) [[likely]] {
            return literal_;
        }
        if (binding_ == nullptr) [[unlikely]] {
            detail::report_undeclared(detail::Access::op(context), detail::Access::frame(context));
            return literal_;
        }
        return detail::from_scalar<T>(
            detail::evaluate(*binding_, detail::Access::op(context), detail::Access::frame(context)));
    }

    /// Whether it has a value, from the file or by default.
    [[nodiscard]] bool is_given() const noexcept { return given_; }
    /// Whether the value comes from a key or an expression.
    [[nodiscard]] bool is_bound() const noexcept { return binding_ != nullptr; }
    /// The value of a param that is not bound; `T{}` for one that is.
    [[nodiscard]] const T& literal() const noexcept { return literal_; }

private:
    friend struct detail::Access;
    template <class>
    friend class Output;

    void declare() noexcept { is_plain_ = true; }
    void connect(const detail::ParamSource& source) {
        given_ = true;
        is_plain_ = source.binding == nullptr;
        binding_ = source.binding;
        if (source.literal != nullptr) {
            literal_ =
                detail::convert<T>(*static_cast<const detail::Stored<detail::Written<T>>*>(source.literal));
        }
    }

    const detail::Term* binding_ = nullptr;
    T literal_{};
    bool given_ = false;
    /// Declared, and not bound.
    bool is_plain_ = false;
};

/// A member of a node type that tree files bind to a key, for the node to write.
template <class T>
class Output {
public:
    void set(const Context& context, const T& value) const {
        if (key_ != nullptr) {
            const auto& stored = detail::convert<detail::Stored<T>>(value);
            detail::store(*key_, &stored, detail::Access::op(context), detail::Access::frame(context));
        } else if (!current_.is_plain_) {
            detail::report_undeclared(detail::Access::op(context), detail::Access::frame(context));
        }
    }

    /// The key's value at this moment; `T{}` if the file left the output out.
    [[nodiscard]] detail::ReadAs<T> get(const Context& context) const { return current_.get(context); }
    [[nodiscard]] bool is_given() const noexcept { return key_ != nullptr; }

private:
    friend struct detail::Access;
    void declare() noexcept { current_.declare(); }
    void connect(const detail::ParamSource& source) {
        key_ = source.key;
        current_.connect(source);
    }

    const detail::KeyRef* key_ = nullptr;
    Param<T> current_;
};

namespace detail {

template <class MemberType, class Options>
struct Declaration {
    using Member = MemberType;
    std::string name;
    Options options;
};

}  // namespace detail

/// Declares a param of a lambda, which receives its value as an argument of type T or `const T&`.
template <class T>
[[nodiscard]] detail::Declaration<Param<T>, ParamOptions<T>> param(std::string name,
                                                                   ParamOptions<T> options = {}) {
    return {std::move(name), std::move(options)};
}

/// Declares an output of a lambda, which receives a `T&` that holds the key's value. A change to it is
/// written back when the lambda returns.
template <class T>
[[nodiscard]] detail::Declaration<Output<T>, OutputOptions> output(std::string name,
                                                                   OutputOptions options = {}) {
    return {std::move(name), std::move(options)};
}

}  // namespace graft
