#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>

#include "base/containers.hpp"
#include "engine/groups/groups.hpp"

namespace graft::detail {

/// The declarations of the shared keys whose values groups hold.
class SharedKeys {
public:
    struct Declaration {
        KeySlot key;
        /// No loaded tree declares it, but its values wait for one that does.
        bool is_waiting = false;
    };

    SharedKeys() = default;
    explicit SharedKeys(Vector<Declaration> declarations)
        : declarations_(make_accounted<const Vector<Declaration>>(std::move(declarations))) {}

    [[nodiscard]] std::span<const Declaration> declarations() const {
        return declarations_ ? *declarations_ : std::span<const Declaration>{};
    }
    /// Whether one is a copy of the other.
    friend bool operator==(const SharedKeys&, const SharedKeys&) = default;

    /// Carries each group's values over to the `next` keys, by the rules of a reload, and returns warnings
    /// about those that it drops. With `keeps_unclaimed`, the values of a key that is no longer declared
    /// wait.
    std::vector<Diagnostic> replace(const std::vector<KeySlot>& next, bool keeps_unclaimed,
                                    std::span<Group> groups);

private:
    std::shared_ptr<const Vector<Declaration>> declarations_;
};

[[nodiscard]] Diagnostic warning_of_lost_shared_key(const KeySlot& key, std::size_t groups,
                                                    const std::string& why);

}  // namespace graft::detail
