#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <graft/file_source.hpp>

#include "base/inlining.hpp"
#include "base/string.hpp"
#include "language/source/problems.hpp"
#include "language/source/source_text.hpp"

namespace graft::detail {

using Json = nlohmann::json;

inline constexpr std::string_view too_large_message = "the file is larger than the limit of 16 MiB";

class JsonRef;

/// `Natural` is a whole number from 2^63 up.
enum class JsonKind : std::uint32_t { Null, Flag, Whole, Natural, Real, Text, List, Object };

/// A JSON file in which every value knows its place. A number with no fraction, such as 3.0, is an integer.
/// It is a flat list and no tree of `Json`, which would take several times the memory and the time.
class Document : public Accounted<Document> {
public:
    /// One value, or a field's name. In the order of the file, so a name comes just before its value.
    struct Place {
        struct Members {
            std::uint32_t count;
            /// The offset after the closing bracket.
            std::uint32_t end_offset;
        };
        union Content {
            bool flag;
            std::int64_t whole;
            std::uint64_t natural;
            double real;
            const String* text;
            Members members;
        };
        static constexpr std::uint32_t offset_mask = (1U << 25U) - 1;

        // Windows packs bit-fields only if their types have one size.
        std::uint32_t offset : 25;
        JsonKind kind : 4;
        std::uint32_t is_field : 1;
        /// How many places further on the next value of the same object or array is; 0 after the last.
        std::uint32_t next;
        Content content;
    };
    struct Contents {
        Vector<Place> places;
        Deque<String> texts;
    };

    /// Null, with the cause in `problems`, unless it is JSON within the limits. A duplicate field is an error
    /// that still gives a document, with the first of the two.
    [[nodiscard]] static std::unique_ptr<const Document> parse(std::string path, std::string_view bytes,
                                                               Problems& problems);
    /// The same for a file that may be unreadable.
    [[nodiscard]] static std::unique_ptr<const Document> parse(const std::string& path,
                                                               const FileContents& contents,
                                                               Problems& problems);
    /// parse() for a file on disk.
    [[nodiscard]] static std::unique_ptr<const Document> open(const std::string& path, Problems& problems);
    /// It is for JSON that Graft has made itself.
    [[nodiscard]] static std::unique_ptr<const Document> of(const Json& json);
    Document(std::string_view path, std::string_view bytes);
    ~Document();

    [[nodiscard]] const String& path() const { return source_->path(); }
    [[nodiscard]] const SourceText& source() const { return *source_; }
    [[nodiscard]] JsonRef root() const;
    /// The value that has this JsonRef::index(), here or in any other document of the same bytes.
    [[nodiscard]] JsonRef at(std::uint32_t index) const;

private:
    friend class JsonRef;
    /// Shared with the Problems that show its lines.
    std::shared_ptr<const SourceText> source_;
    Contents contents_;
};

/// By path.
using DocumentMap = Map<String, std::unique_ptr<const Document>>;

/// A value in a Document, which must outlive it.
class JsonRef {
public:
    JsonRef() = default;
    JsonRef(const Document& document, const Document::Place& place) : document_(&document), place_(&place) {}

    explicit operator bool() const { return document_ != nullptr; }
    friend bool operator==(JsonRef left, JsonRef right) { return left.place_ == right.place_; }

    /// A copy of it, with all that it holds.
    [[nodiscard]] Json json() const;
    /// Enough to judge its type and to word a mismatch, at a cost that does not depend on its size: at most
    /// `surface_members` members, and nothing inside those.
    [[nodiscard]] Json surface() const;
    static constexpr std::size_t surface_members = 20;

    [[nodiscard]] JsonKind kind() const { return place().kind; }
    [[nodiscard]] const Document& document() const { return *document_; }
    /// Unique among all documents.
    [[nodiscard]] const void* address() const { return place_; }
    /// Unique within the document.
    [[nodiscard]] std::uint32_t index() const {
        return static_cast<std::uint32_t>(place_ - document_->contents_.places.data());
    }
    /// The field's name; empty for an item of an array.
    [[nodiscard]] GRAFT_ALWAYS_INLINE std::string_view name() const {
        return place().is_field != 0 ? place_[-1].content.text->view() : std::string_view{};
    }

    [[nodiscard]] GRAFT_ALWAYS_INLINE bool is_object() const { return is(JsonKind::Object); }
    [[nodiscard]] GRAFT_ALWAYS_INLINE bool is_array() const { return is(JsonKind::List); }
    [[nodiscard]] bool is_string() const { return is(JsonKind::Text); }
    [[nodiscard]] bool is_number() const {
        return is(JsonKind::Whole) || is(JsonKind::Natural) || is(JsonKind::Real);
    }
    /// Whether it is there and `true`.
    [[nodiscard]] bool is_true() const { return is(JsonKind::Flag) && place().content.flag; }
    /// Empty unless it is a string.
    [[nodiscard]] const String& text() const;
    [[nodiscard]] double number() const;
    /// For a whole number of either kind.
    [[nodiscard]] std::uint64_t whole_bits() const {
        return kind() == JsonKind::Whole ? static_cast<std::uint64_t>(place().content.whole)
                                         : place().content.natural;
    }
    /// The number of fields or items.
    [[nodiscard]] GRAFT_ALWAYS_INLINE std::size_t size() const {
        return is_object() || is_array() ? place().content.members.count : 0;
    }

    /// A null reference if this is no object, or has no such field.
    [[nodiscard]] JsonRef find(std::string_view name) const;

    /// Its part of the file.
    [[nodiscard]] std::string_view as_written() const;
    /// The same without blanks and comments, which is standard JSON. Empty for a null reference.
    [[nodiscard]] std::string compact_text() const;
    [[nodiscard]] TextRange range() const;

    [[nodiscard]] Location location() const;
    [[nodiscard]] Location name_location() const;
    /// For a string: where the file has the byte `index` of text(), allowing for escapes.
    [[nodiscard]] Location location_within(std::size_t index) const;

    // Iterating gives the fields or items in the order of the file; a null reference has none.
    class Iterator;
    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] Iterator end() const;

private:
    [[nodiscard]] const Document::Place& place() const { return *place_; }
    [[nodiscard]] GRAFT_ALWAYS_INLINE bool is(JsonKind wanted) const { return *this && kind() == wanted; }
    [[nodiscard]] Json copy(std::size_t levels, std::size_t most_members) const;

    const Document* document_ = nullptr;
    const Document::Place* place_ = nullptr;
};

class JsonRef::Iterator {
public:
    explicit Iterator(JsonRef at) : at_(at) {}
    JsonRef operator*() const { return at_; }
    GRAFT_ALWAYS_INLINE void operator++() {
        at_ = at_.place().next != 0 ? JsonRef{*at_.document_, at_.place_[at_.place().next]} : JsonRef{};
    }
    friend bool operator==(Iterator, Iterator) = default;

private:
    JsonRef at_;
};

GRAFT_ALWAYS_INLINE JsonRef::Iterator JsonRef::begin() const {
    return Iterator{size() > 0 ? JsonRef{*document_, place_[is_object() ? 2 : 1]} : JsonRef{}};
}

inline JsonRef::Iterator JsonRef::end() const {
    return Iterator{{}};
}

/// JSON on one line, or indented; it never fails on bytes that are not UTF-8.
[[nodiscard]] std::string to_text(const Json& json, int indent = -1);

// These two allow comments. Each unit that called the library's parser itself would compile it again.

/// Returns a discarded value unless the text is JSON.
[[nodiscard]] Json from_text(std::string_view text);
[[nodiscard]] bool is_json(std::string_view text);

}  // namespace graft::detail
