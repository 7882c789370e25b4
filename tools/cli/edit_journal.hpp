#pragma once

#include <cstdint>
#include <map>
#include <string>

#include <nlohmann/json.hpp>

#include "language/source/document.hpp"

namespace graft::cli {

/// What a designer did to a tree that was being tried, from which a test can be made.
class Journal {
public:
    /// Gives the fields of the scenario step that comes once the agent has had that many ticks.
    [[nodiscard]] detail::Json& step_after(std::uint64_t ticks);

    /// Does it all again, for `ticks` ticks and to the files on disk, and gives the text of a scenario that
    /// expects what happened. `opening` has that scenario's other fields, and `path` is where it will be.
    /// The text is empty if there are `problems`.
    [[nodiscard]] std::string to_test(const detail::Json& opening, const std::string& path,
                                      std::uint64_t ticks, detail::Problems& problems) const;

private:
    std::map<std::uint64_t, detail::Json> steps_{{0, detail::Json::object()}};
};

}  // namespace graft::cli
