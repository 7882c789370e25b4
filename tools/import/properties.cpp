#include "import/properties.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer {

Properties::Properties(const Element& element) : element_(element) {
    for (const Attribute& attribute : element.attributes) {
        left_.push_back(&attribute);
    }
}

const Attribute* Properties::take(std::string_view name) {
    const auto found = std::ranges::find(left_, name, &Attribute::name);
    if (found == left_.end()) {
        return nullptr;
    }
    const Attribute* const taken = *found;
    left_.erase(found);
    return taken;
}

std::vector<const Attribute*> Properties::take_with_prefix(std::string_view prefix) {
    const auto has_prefix = [&](const Attribute* attribute) { return attribute->name.starts_with(prefix); };
    std::vector<const Attribute*> taken;
    std::ranges::copy_if(left_, std::back_inserter(taken), has_prefix);
    std::erase_if(left_, has_prefix);
    return taken;
}

void Properties::report_left(Node& node, Report& report) const {
    for (const Attribute* attribute : left_) {
        report.warn(element_, "has no use for " + detail::in_quotes(attribute->name) +
                                  ", so that is kept only in its comment");
        add_line(node.comment, attribute->as_comment());
    }
}

}  // namespace graft::importer
