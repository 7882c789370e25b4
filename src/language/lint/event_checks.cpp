#include <algorithm>

#include "base/text.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {

void check_events(const LintedTree& tree) {
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        const NodeTraits& traits = tree.node(index).type->traits;
        const JsonRef event = tree.source(index).json.find("params").find(traits.reads_event);
        const bool takes_it = traits.has_event_fields && !traits.reads_event.empty() && event.is_string();
        for (NodeIndex above = index; takes_it && above != no_node; above = tree.node(above).parent) {
            if (std::ranges::count(tree.node(above).used_events, name_hash(event.text())) > 0) {
                tree.warn(Warning::UsedUpEvents, index,
                          "this " + tree.name(index) + " takes one " + in_quotes(event.text()) +
                              ", but the test before it uses up all that are kept; to take them in turn, "
                              "remove the test",
                          {tree.where_is(above)});
                break;
            }
        }
    }
}

}  // namespace graft::detail
