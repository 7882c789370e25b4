#pragma once

#include <string>
#include <vector>

#include "engine/events/inbox.hpp"

namespace graft::detail {

/// Gives Trace::event_data(). It leaves out any field that the tree does not declare.
[[nodiscard]] std::vector<std::string> describe_event_data(const Inbox& inbox, const LinkedTree& tree);

}  // namespace graft::detail
