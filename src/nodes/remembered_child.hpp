#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include <graft/archive.hpp>
#include <graft/children.hpp>

namespace graft::detail {

/// One child's index, or none, that follows the child through reloads.
class RememberedChild {
public:
    [[nodiscard]] std::optional<std::size_t> get() const {
        return index_ == none ? std::nullopt : std::optional<std::size_t>{index_};
    }
    void set(std::optional<std::size_t> index) { index_ = static_cast<std::uint32_t>(index.value_or(none)); }

    /// Forgets a child that was not kept, and any child unless `still_wanted`.
    void follow(const ChildMap& children, bool still_wanted) {
        set(still_wanted ? children(index_) : std::nullopt);
    }

    void serialize(Archive& archive) { archive.value(index_); }

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t index_ = none;
};

}  // namespace graft::detail
