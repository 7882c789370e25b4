#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <vector>

#include "base/containers.hpp"

namespace graft::detail {

/// Things that are no longer needed, but would take too long to free all at once.
class Leftovers {
public:
    void add(std::shared_ptr<const void> thing) {
        if (thing) {
            things_.push_back(std::move(thing));
        }
    }
    void add(Leftovers more) { std::ranges::move(more.things_, std::back_inserter(things_)); }

    [[nodiscard]] bool empty() const { return things_.empty(); }
    /// The last that were added go first.
    void free(std::size_t count) {
        for (; count > 0 && !empty(); --count) {
            things_.pop_back();
        }
    }

private:
    Vector<std::shared_ptr<const void>> things_;
};

}  // namespace graft::detail
