#include "import/btcpp/xml_file.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/report.hpp"
#include "language/expr/lexer.hpp"

namespace graft::importer::btcpp {

XmlFile::XmlFile(const std::string& path, std::string_view bytes, Report& report)
    : text_(path, as_utf8(bytes)) {
    const std::string_view text = text_.text();
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        throw Refusal{text_.locate(zero), "this file is not UTF-8 text; save it as UTF-8"};
    }
    if (const std::size_t lost = text.find("\xEF\xBF\xBD"); lost != std::string_view::npos) {
        report.warn(
            text_.locate(lost),
            "some characters from here on are not UTF-8, and are lost; save the file as UTF-8 to keep them");
    }
    // Line breaks in attributes are kept, since scripts and messages have them.
    const unsigned options = (pugi::parse_default | pugi::parse_comments) & ~pugi::parse_wconv_attribute;
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
    if (!result) {
        throw Refusal{text_.locate(static_cast<std::size_t>(result.offset)),
                      "this is not well-formed XML: " + std::string{result.description()}};
    }
    for (const pugi::xml_node top : document_.children()) {
        if (top.type() == pugi::node_element && (top != root() || std::string_view{top.name()} != "root")) {
            throw Refusal{locate(top),
                          "a BehaviorTree.CPP file has everything inside one <root>, but here is " +
                              detail::in_quotes(top.name())};
        }
    }
}

Location XmlFile::locate(pugi::xml_node element) const {
    // pugixml gives the offset of the name, which follows "<".
    return text_.locate(static_cast<std::size_t>(std::max<std::ptrdiff_t>(element.offset_debug() - 1, 0)));
}

std::string single_spaced(std::string_view text) {
    std::string line;
    for (const char byte : trimmed(text)) {
        if (!trimmed({&byte, 1}).empty()) {
            line += byte;
        } else if (line.back() != ' ') {
            line += ' ';
        }
    }
    return line;
}

std::string comments_before(pugi::xml_node element) {
    std::vector<std::string> remarks;
    for (pugi::xml_node before = element.previous_sibling(); before.type() == pugi::node_comment;
         before = before.previous_sibling()) {
        const std::string_view text = trimmed(before.value());
        const bool has_words = std::ranges::any_of(
            text, [](char byte) { return byte != '_' && detail::is_key_name({&byte, 1}); });
        if (has_words && !text.starts_with('<') && !text.ends_with('>')) {
            remarks.push_back(single_spaced(text));
        }
    }
    std::ranges::reverse(remarks);
    std::string prose;
    for (const std::string& remark : remarks) {
        add_line(prose, remark);
    }
    return prose;
}

}  // namespace graft::importer::btcpp
