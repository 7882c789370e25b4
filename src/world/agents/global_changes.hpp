#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <graft/detail/inputs.hpp>

namespace graft::detail {

/// Tells which globals have changed since some moment, which a version names. Versions wrap round.
class GlobalChanges {
public:
    [[nodiscard]] std::uint32_t version() const { return version_; }

    void note(Inputs globals) {
        ++version_;
        for (Inputs rest = (globals & any_global) >> own_key_bits; rest != 0; rest &= rest - 1) {
            changed_in_[static_cast<std::size_t>(std::countr_zero(rest))] = version_;
        }
    }

    /// Returns whether any of them has changed since the version `seen`, and brings that up to date.
    [[nodiscard]] bool is_news(Inputs globals, std::uint32_t& seen) const {
        if (seen == version_) {
            return false;
        }
        bool has_changed = false;
        for (Inputs rest = (globals & any_global) >> own_key_bits; rest != 0; rest &= rest - 1) {
            has_changed =
                has_changed ||
                version_ - changed_in_[static_cast<std::size_t>(std::countr_zero(rest))] < version_ - seen;
        }
        seen = version_;
        return has_changed;
    }

private:
    std::uint32_t version_ = 0;
    std::array<std::uint32_t, global_bits> changed_in_{};
};

}  // namespace graft::detail
