#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "source/problems.hpp"
#include "source/source_text.hpp"

namespace graft::detail {

using Json = nlohmann::json;

inline constexpr std::string_view too_large_message = "the file is larger than the limit of 16 MiB";

class JsonRef;

/// A JSON file in which every value knows its place. A number with no fraction, such as 3.0, is an integer.
class Document {
public:
    /// Where one value stands. The places of its members follow it, in the order of the file.
    struct Place {
        const Json* value = nullptr;
        const std::string* name = nullptr;
        std::uint32_t offset = 0;
        std::uint32_t name_offset = 0;
        /// For an object or array: the offset after its closing bracket.
        std::uint32_t end_offset = 0;
        /// The index after the last place inside it.
        std::uint32_t end = 0;
    };

    /// Null, with the cause in `problems`, unless it is JSON within the limits. A duplicate field is an error
    /// that still gives a document, with the first of the two.
    [[nodiscard]] static std::unique_ptr<const Document> parse(std::string path, std::string_view bytes,
                                                               Problems& problems);
    /// parse() for a file on disk.
    [[nodiscard]] static std::unique_ptr<const Document> open(const std::string& path, Problems& problems);
    Document(std::string path, std::string_view bytes);
    ~Document();

    [[nodiscard]] const std::string& path() const { return source_.path(); }
    [[nodiscard]] JsonRef root() const;

private:
    friend class JsonRef;
    SourceText source_;
    std::unique_ptr<Json> root_;
    std::deque<Place> places_;
};

/// A value in a Document, which must outlive it.
class JsonRef {
public:
    JsonRef() = default;
    JsonRef(const Document& document, std::uint32_t index) : document_(&document), index_(index) {}

    explicit operator bool() const { return document_ != nullptr; }
    friend bool operator==(JsonRef, JsonRef) = default;

    [[nodiscard]] const Json& json() const { return *place().value; }
    [[nodiscard]] const Document& document() const { return *document_; }
    /// Unique within the document.
    [[nodiscard]] std::uint32_t index() const { return index_; }
    /// The field's name; empty for an item of an array.
    [[nodiscard]] std::string_view name() const;

    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_string() const;
    [[nodiscard]] bool is_number() const;
    /// Whether it is there and `true`.
    [[nodiscard]] bool is_true() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] double number() const;
    /// The number of fields or items.
    [[nodiscard]] std::size_t size() const;

    /// A null reference if this is no object, or has no such field.
    [[nodiscard]] JsonRef find(std::string_view name) const;

    /// For an object or array: its part of the file.
    [[nodiscard]] std::string_view as_written() const;

    [[nodiscard]] Location location() const;
    [[nodiscard]] Location name_location() const;
    /// For a string: where the file has the byte `index` of text(), allowing for escapes.
    [[nodiscard]] Location location_within(std::size_t index) const;

    // Iterating gives the fields or items in the order of the file; a null reference has none.
    class Iterator;
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

private:
    [[nodiscard]] const Document::Place& place() const { return document_->places_[index_]; }

    const Document* document_ = nullptr;
    std::uint32_t index_ = 0;
};

class JsonRef::Iterator {
public:
    explicit Iterator(JsonRef at) : at_(at) {}
    JsonRef operator*() const { return at_; }
    void operator++() { at_.index_ = at_.place().end; }
    friend bool operator==(Iterator, Iterator) = default;

private:
    JsonRef at_;
};

inline JsonRef::Iterator JsonRef::begin() const {
    return Iterator{*this ? JsonRef{*document_, index_ + 1} : JsonRef{}};
}

inline JsonRef::Iterator JsonRef::end() const {
    return Iterator{*this ? JsonRef{*document_, place().end} : JsonRef{}};
}

/// JSON on one line, or indented; it never fails on bytes that are not UTF-8.
[[nodiscard]] std::string to_text(const Json& json, int indent = -1);

}  // namespace graft::detail
