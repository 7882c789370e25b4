#include "language/source/document.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/file_source.hpp>

#include "base/limits.hpp"
#include "language/source/json_parser.hpp"

namespace graft::detail {

namespace {

struct Escape {
    std::size_t in_file;
    std::size_t in_text;
};

/// The lengths of the escape at the start of `rest`, which the parser has already accepted.
Escape measure_escape(std::string_view rest) {
    if (rest[1] != 'u') {
        return {2, 1};
    }
    unsigned code = 0;
    std::from_chars(&rest[2], &rest[6], code, 16);
    if (code >= 0xD800 && code < 0xDC00) {
        return {12, 4};
    }
    if (code >= 0x800) {
        return {6, 3};
    }
    return {6, code >= 0x80 ? 2U : 1U};
}

/// The length of the string at the start of `rest`, which the parser has already accepted, with its quotes.
std::size_t measure_string(std::string_view rest) {
    std::size_t length = 1;
    while (rest[length] != '"') {
        length += rest[length] == '\\' ? 2U : 1U;
    }
    return length + 1;
}

}  // namespace

Document::Document(std::string_view path, std::string_view bytes)
    : source_(make_accounted<const SourceText>(path, bytes)) {}

Document::~Document() = default;

std::unique_ptr<const Document> Document::parse(std::string path, std::string_view bytes,
                                                Problems& problems) {
    if (bytes.size() > limits::file_bytes) {
        problems.error({std::move(path)}, std::string{too_large_message});
        return nullptr;
    }
    auto document = std::make_unique<Document>(path, bytes);
    problems.add_source(document->source_);
    if (!parse_json(*document->source_, document->contents_, problems)) {
        return nullptr;
    }
    return document;
}

std::unique_ptr<const Document> Document::open(const std::string& path, Problems& problems) {
    return parse(path, disk_files()->read(path), problems);
}

std::unique_ptr<const Document> Document::parse(const std::string& path, const FileContents& contents,
                                                Problems& problems) {
    if (!contents) {
        problems.error({path}, "cannot read this file: " + std::string{contents.reason()});
        return nullptr;
    }
    return parse(path, contents.bytes(), problems);
}

std::unique_ptr<const Document> Document::of(const Json& json) {
    Problems none;
    return parse({}, to_text(json), none);
}

JsonRef Document::root() const {
    return {*this, contents_.places.front()};
}

JsonRef Document::at(std::uint32_t index) const {
    return {*this, contents_.places[index]};
}

Json JsonRef::json() const {
    return copy(limits::json_depth, limits::file_bytes);
}

Json JsonRef::surface() const {
    return copy(1, surface_members);
}

Json JsonRef::copy(std::size_t levels, std::size_t most_members) const {
    const Document::Place::Content& content = place().content;
    switch (kind()) {
        case JsonKind::Null:
            return nullptr;
        case JsonKind::Flag:
            return content.flag;
        case JsonKind::Whole:
            return content.whole;
        case JsonKind::Natural:
            return content.natural;
        case JsonKind::Real:
            return content.real;
        case JsonKind::Text:
            return content.text->view();
        case JsonKind::List:
        case JsonKind::Object:
            break;
    }
    Json container(is_object() ? Json::value_t::object : Json::value_t::array);
    for (const JsonRef member : levels > 0 ? *this : JsonRef{}) {
        if (container.size() == most_members) {
            break;
        }
        Json& slot = is_object() ? container[member.name()] : container.emplace_back();
        slot = member.copy(levels - 1, most_members);
    }
    return container;
}

const String& JsonRef::text() const {
    static const String none;
    return is_string() ? *place().content.text : none;
}

double JsonRef::number() const {
    return surface().get<double>();
}

JsonRef JsonRef::find(std::string_view name) const {
    if (is_object()) {
        for (const JsonRef field : *this) {
            if (field.name() == name) {
                return field;
            }
        }
    }
    return {};
}

std::string_view JsonRef::as_written() const {
    const std::string_view rest = document_->source_->text().substr(place().offset);
    if (is_object() || is_array()) {
        return rest.substr(0, place().content.members.end_offset - std::size_t{place().offset});
    }
    return rest.substr(0, is_string() ? measure_string(rest) : rest.find_first_of(",]}/ \t\r\n"));
}

std::string JsonRef::compact_text() const {
    std::string compact;
    if (!*this) {
        return compact;
    }
    const SourceText& source = *document_->source_;
    const std::size_t end = place().offset + as_written().size();
    for (std::size_t offset = place().offset; offset < end;) {
        const std::string_view rest = source.text().substr(offset);
        const std::size_t length = rest.front() == '"' ? measure_string(rest) : 1;
        compact += rest.substr(0, length);
        offset = source.skip_blanks(offset + length);
    }
    return compact;
}

TextRange JsonRef::range() const {
    const SourceText& source = *document_->source_;
    return {source.position(place().offset), source.position(place().offset + as_written().size())};
}

Location JsonRef::location() const {
    return document_->source_->locate(place().offset);
}

Location JsonRef::name_location() const {
    return document_->source_->locate(place_[place().is_field != 0 ? -1 : 0].offset);
}

Location JsonRef::location_within(std::size_t index) const {
    const std::string_view file = document_->source_->text();
    std::size_t offset = std::size_t{place().offset} + 1;
    for (std::size_t decoded = 0; decoded < std::min(index, text().size());) {
        const Escape step = file[offset] == '\\' ? measure_escape(file.substr(offset)) : Escape{1, 1};
        offset += step.in_file;
        decoded += step.in_text;
    }
    return document_->source_->locate(offset);
}

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json from_text(std::string_view text) {
    return Json::parse(text, nullptr, false, true);
}

bool is_json(std::string_view text) {
    return Json::accept(text, true);
}

}  // namespace graft::detail
