#include "import/godot/text_file.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer::godot {

namespace {

constexpr std::size_t most_sections = 500'000;

std::string id_in(Value value) {
    return value.string().value_or(std::string{value.text()});
}

Value last_named(const std::vector<Property>& properties, std::string_view name) {
    Value last;
    for (const Property& property : properties) {
        last = property.name == name ? property.value : last;
    }
    return last;
}

class SectionParser {
public:
    explicit SectionParser(const TextFile& file) : file_(file), rest_(file.text().text()) {}

    std::vector<Section> parse() {
        skip_blanks();
        require_header();
        std::vector<Section> sections;
        for (; !rest_.empty(); skip_blanks()) {
            if (!rest_.starts_with('[')) {
                sections.back().properties.push_back(property());
            } else if (sections.size() < most_sections) {
                sections.push_back(heading());
            } else {
                refuse("this file has more nodes and resources than the limit of " +
                       std::to_string(most_sections));
            }
        }
        return sections;
    }

private:
    [[nodiscard]] std::size_t offset() const { return file_.text().text().size() - rest_.size(); }

    [[noreturn]] void refuse(const std::string& message) const {
        throw Refusal{file_.text().locate(offset()), message};
    }

    [[noreturn]] void stumble(const std::string& wanted) const {
        refuse(rest_.empty() ? "this file is cut off"
                             : "Godot would not read this: " + wanted + " should come here");
    }

    void require_header() const {
        if (rest_.starts_with("RSRC") || rest_.starts_with("RSCC")) {
            refuse("this file is in Godot's binary format; save it there as a .tres or a .tscn");
        }
        if (!detail::is_utf8(rest_) || rest_.find('\0') != std::string_view::npos) {
            refuse("this file is not UTF-8 text; save it as UTF-8");
        }
        if (!rest_.starts_with("[gd_resource") && !rest_.starts_with("[gd_scene")) {
            refuse("this is no scene or resource of Godot's, which begins with [gd_scene or [gd_resource");
        }
    }

    void skip_blanks() {
        while (!rest_.empty() && (rest_[0] == ';' || trimmed(rest_.substr(0, 1)).empty())) {
            rest_.remove_prefix(rest_[0] == ';' ? std::min(rest_.find('\n'), rest_.size()) : 1);
        }
    }

    std::string_view take(std::size_t length, const std::string& wanted) {
        if (length == std::string_view::npos) {
            refuse("this file is cut off, or a quote or a bracket from here on is not closed");
        }
        if (length == 0) {
            stumble(wanted);
        }
        const std::string_view taken = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return taken;
    }

    Property property() {
        if (rest_.starts_with("<<<<<<<")) {
            refuse("this file has a merge conflict here");
        }
        Property made;
        if (rest_.starts_with('"')) {
            made.name = id_in(Value{take(string_length(rest_), "a name")});
        } else {
            made.name = trimmed(take(std::min(rest_.find_first_of("=\n]"), rest_.size()), "a name"));
        }
        skip_blanks();
        take(rest_.starts_with('=') ? 1 : 0, R"("=")");
        skip_blanks();
        made.value = Value{take(value_length(rest_), "a value")};
        return made;
    }

    Section heading() {
        const std::size_t start = offset();
        rest_.remove_prefix(1);
        const auto letters =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_word_byte) - rest_.begin());
        Section section{&file_, start, take(letters, "a word such as \"node\"")};
        for (skip_blanks(); !rest_.starts_with(']'); skip_blanks()) {
            section.fields.push_back(property());
        }
        rest_.remove_prefix(1);
        return section;
    }

    const TextFile& file_;
    std::string_view rest_;
};

}  // namespace

Value Section::field(std::string_view name) const {
    return last_named(fields, name);
}

Value Section::property(std::string_view name) const {
    return last_named(properties, name);
}

std::string Section::text_field(std::string_view name) const {
    return field(name).string().value_or("");
}

std::string Section::type() const {
    return (tag == "resource" ? file->sections()[0] : *this).text_field("type");
}

Location Section::location() const {
    return file->text().locate(offset);
}

TextFile::TextFile(const std::string& path, std::string_view bytes)
    : text_(path, with_plain_line_ends(bytes)), sections_(SectionParser{*this}.parse()) {
    const long long format = parse_int(sections_[0].field("format").text()).value_or(3);
    if (format != 3 && format != 4) {
        throw Refusal{sections_[0].location(), format < 3
                                                   ? "this file is of Godot 3; open and save it in Godot 4"
                                                   : "this file's format is newer than Godot 4's"};
    }
    for (const Section& section : sections_) {
        declarations_[{section.tag, id_in(section.field("id"))}] = &section;
    }
    const std::string last_tag = is_scene() ? "node" : "resource";
    if (!declarations_.contains({last_tag, ""})) {
        throw Refusal{text_.locate(text_.text().size()),
                      "this file is cut off: it has no [" + last_tag + ']'};
    }
}

const Section& TextFile::main_resource() const {
    const auto found = declarations_.find({"resource", ""});
    if (found == declarations_.end()) {
        throw Refusal{sections_[0].location(), "this is a scene, but is used as a resource"};
    }
    return *found->second;
}

const Section* TextFile::declaration_of(Value reference, const Section& user) const {
    const std::string_view kind = reference.constructor();
    if (kind != "ExtResource" && kind != "SubResource") {
        return nullptr;
    }
    const std::vector<Value> id = reference.items();
    const auto found = declarations_.find(
        {kind == "ExtResource" ? "ext_resource" : "sub_resource", id.empty() ? "" : id_in(id[0])});
    if (found == declarations_.end()) {
        throw Refusal{user.location(), "this file does not declare the " +
                                           detail::printable(reference.text()) + " that is used here"};
    }
    return found->second;
}

const Section* TextFile::unused_declaration() const {
    constexpr std::string_view opening = "ExtResource(";
    const std::string_view all = text_.text();
    std::set<std::string> used;
    for (std::size_t at = all.find(opening); at != std::string_view::npos; at = all.find(opening, at + 1)) {
        const std::string_view rest = all.substr(at + opening.size());
        used.insert(id_in(Value{trimmed(rest.substr(0, rest.find_first_of("()")))}));
    }
    const auto found = std::ranges::find_if(sections_, [&](const Section& section) {
        return section.tag == "ext_resource" &&
               (section.type() == "Script" || section.type() == "PackedScene") &&
               !used.contains(id_in(section.field("id")));
    });
    return found != sections_.end() ? &*found : nullptr;
}

}  // namespace graft::importer::godot
