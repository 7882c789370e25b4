#pragma once

#include <string_view>
#include <vector>

#include "import/draft.hpp"
#include "import/report.hpp"

namespace graft::importer {

/// Hands out the attributes of a node whose type is known, so that none is dropped in silence.
class Properties {
public:
    explicit Properties(const Element& element);

    /// Null if it is not there, or was taken before.
    const Attribute* take(std::string_view name);
    /// In the order of the source.
    std::vector<const Attribute*> take_with_prefix(std::string_view prefix);
    [[nodiscard]] const std::vector<const Attribute*>& left() const { return left_; }

    /// Warns of each that was not taken, and keeps it in the node's comment.
    void report_left(Node& node, Report& report) const;

private:
    const Element& element_;
    std::vector<const Attribute*> left_;
};

}  // namespace graft::importer
