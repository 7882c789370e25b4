#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "import/report.hpp"
#include "language/source/source_text.hpp"

namespace graft::importer::btcpp {

/// A parsed file whose elements know their places. Like BehaviorTree.CPP, it lets "&" and "<" stand in
/// attributes.
class XmlFile {
public:
    XmlFile(const std::string& path, std::string_view bytes, Report& report);

    [[nodiscard]] std::string path() const { return text_.path(); }
    /// The `<root>` element.
    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] Location locate(pugi::xml_node element) const;

private:
    detail::SourceText text_;
    pugi::xml_document document_;
};

/// `text` on one line, with single spaces.
[[nodiscard]] std::string single_spaced(std::string_view text);

/// The prose of the comments just before an element, without rulers and commented-out XML.
[[nodiscard]] std::string comments_before(pugi::xml_node element);

}  // namespace graft::importer::btcpp
