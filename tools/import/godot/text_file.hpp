#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "import/godot/value.hpp"
#include "import/report.hpp"
#include "language/source/source_text.hpp"

namespace graft::importer::godot {

class TextFile;

struct Property {
    std::string name;
    Value value;
};

/// A line such as `[node name="Dog" type="Node"]`, and the lines of properties after it.
struct Section {
    const TextFile* file;
    std::size_t offset;
    std::string_view tag;
    std::vector<Property> fields{};
    std::vector<Property> properties{};

    /// Each is null if it is not there.
    [[nodiscard]] Value field(std::string_view name) const;
    [[nodiscard]] Value property(std::string_view name) const;
    /// Empty if it is not there.
    [[nodiscard]] std::string text_field(std::string_view name) const;
    /// The class of a resource or a node.
    [[nodiscard]] std::string type() const;
    [[nodiscard]] Location location() const;
};

/// A `.tres` or a `.tscn` of Godot 4.
class TextFile {
public:
    /// Refuses any other file, and one that is cut off in a line.
    TextFile(const std::string& path, std::string_view bytes);
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;
    ~TextFile() = default;

    [[nodiscard]] std::string path() const { return text_.path(); }
    [[nodiscard]] const detail::SourceText& text() const { return text_; }
    /// The first is the file's header.
    [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
    [[nodiscard]] bool is_scene() const { return sections_[0].tag == "gd_scene"; }

    /// The `[resource]` of a `.tres`.
    [[nodiscard]] const Section& main_resource() const;
    /// The last `[node]` of a `.tscn`.
    [[nodiscard]] const Section& last_node() const { return *declarations_.at({"node", ""}); }
    /// The section that an `ExtResource(...)` or a `SubResource(...)` names; null for any other value.
    [[nodiscard]] const Section* declaration_of(Value reference, const Section& user) const;
    /// A script or a scene that it declares and does not use, which Godot never writes. Null if there is
    /// none.
    [[nodiscard]] const Section* unused_declaration() const;

private:
    detail::SourceText text_;
    std::vector<Section> sections_;
    /// By tag and id.
    std::map<std::pair<std::string_view, std::string>, const Section*> declarations_;
};

}  // namespace graft::importer::godot
