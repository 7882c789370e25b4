#include "source/document.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/file_source.hpp>

#include "base/limits.hpp"
#include "source/json_parser.hpp"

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

}  // namespace

Document::Document(std::string path, std::string_view bytes)
    : source_(std::move(path), bytes), root_(std::make_unique<Json>()) {}

Document::~Document() = default;

std::unique_ptr<const Document> Document::parse(std::string path, std::string_view bytes,
                                                Problems& problems) {
    if (bytes.size() > limits::file_bytes) {
        problems.error({std::move(path)}, std::string{too_large_message});
        return nullptr;
    }
    auto document = std::make_unique<Document>(std::move(path), bytes);
    if (!parse_json(document->source_, *document->root_, document->places_, problems)) {
        return nullptr;
    }
    return document;
}

std::unique_ptr<const Document> Document::open(const std::string& path, Problems& problems) {
    const FileContents contents = disk_files()->read(path);
    if (!contents) {
        problems.error({path}, "cannot read this file: " + std::string{contents.reason()});
        return nullptr;
    }
    return parse(path, contents.bytes(), problems);
}

JsonRef Document::root() const {
    return {*this, 0};
}

std::string_view JsonRef::name() const {
    return place().name != nullptr ? *place().name : std::string_view{};
}

bool JsonRef::is_object() const {
    return *this && json().is_object();
}

bool JsonRef::is_array() const {
    return *this && json().is_array();
}

bool JsonRef::is_string() const {
    return *this && json().is_string();
}

bool JsonRef::is_number() const {
    return *this && json().is_number();
}

bool JsonRef::is_true() const {
    return *this && json().is_boolean() && json().get<bool>();
}

const std::string& JsonRef::text() const {
    return json().get_ref<const std::string&>();
}

double JsonRef::number() const {
    return json().get<double>();
}

std::size_t JsonRef::size() const {
    return json().size();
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
    return document_->source_.text().substr(place().offset, place().end_offset - place().offset);
}

Location JsonRef::location() const {
    return document_->source_.locate(place().offset);
}

Location JsonRef::name_location() const {
    return place().name != nullptr ? document_->source_.locate(place().name_offset) : location();
}

Location JsonRef::location_within(std::size_t index) const {
    const std::string_view file = document_->source_.text();
    std::size_t offset = place().offset + 1;
    for (std::size_t decoded = 0; decoded < std::min(index, text().size());) {
        const Escape step = file[offset] == '\\' ? measure_escape(file.substr(offset)) : Escape{1, 1};
        offset += step.in_file;
        decoded += step.in_text;
    }
    return document_->source_.locate(offset);
}

std::string to_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace graft::detail
