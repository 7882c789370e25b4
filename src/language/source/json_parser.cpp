#include "language/source/json_parser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/inlining.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "language/source/syntax_error.hpp"

namespace graft::detail {

namespace {

/// How far the lexer has read, and how many blanks it never saw.
class Progress {
public:
    explicit Progress(std::string_view text) : head(text.data()), end_(text.data() + text.size()) {}

    /// Returns the end of the blanks at `head` that the lexer can do without after that byte. No string can
    /// hold these three bytes as they are. After a tab, the end of the line may still end a comment.
    [[nodiscard]] GRAFT_NEVER_INLINE const char* skip_blanks_after(char byte) {
        const bool ends_line = byte == '\n' || byte == '\r';
        if (!ends_line && byte != '\t') {
            return head;
        }
        const char* const next = std::find_if_not(head, end_, [&](char each) {
            return each == ' ' || each == '\t' || (ends_line && (each == '\n' || each == '\r'));
        });
        last_skip_ = {head, next};
        skipped_ += last_skip_.size();
        return next;
    }
    /// Counts only those before `head`.
    [[nodiscard]] std::size_t skipped() const {
        return skipped_ - (last_skip_.data() == head ? last_skip_.size() : 0);
    }

    /// This is after the last byte that the lexer has read.
    const char* head;

private:
    const char* end_;
    std::size_t skipped_ = 0;
    std::string_view last_skip_;
};

/// An iterator that shows how far the lexer has read, which nlohmann_json does not say. It also passes over
/// indentation and blank lines, which the lexer would copy, and spell out one by one in an error's message.
struct ReadHead {
    // NOLINTBEGIN(readability-identifier-naming): the standard library's names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    Progress* progress;

    reference operator*() const { return *at; }
    GRAFT_ALWAYS_INLINE ReadHead& operator++() {
        const char byte = *at;
        progress->head = ++at;
        if (byte < ' ') {
            at = progress->skip_blanks_after(byte);
        }
        return *this;
    }
    friend bool operator==(const ReadHead& left, const ReadHead& right) { return left.at == right.at; }
};

/// Takes nlohmann_json's SAX events, and lists the places.
class Builder {
public:
    Builder(const SourceText& source, Document::Contents& contents, Problems& problems)
        : source_(source),
          places_(contents.places),
          texts_(contents.texts),
          problems_(problems),
          progress_(source.text()) {}

    bool run() {
        const std::string_view text = source_.text();
        places_.reserve(most_places_in(text));
        const ReadHead begin{progress_.head, &progress_};
        const ReadHead end{progress_.head + text.size(), &progress_};
        return Json::sax_parse(begin, end, this, nlohmann::json::input_format_t::json, true, true);
    }

    bool null() { return add(JsonKind::Null, {}); }
    bool boolean(bool value) { return add(JsonKind::Flag, {.flag = value}); }
    bool string(std::string& value) { return add(JsonKind::Text, {.text = keep(value, hash_of(value))}); }
    bool number_integer(std::int64_t value) { return number(JsonKind::Whole, {.whole = value}); }
    bool number_unsigned(std::uint64_t value) {
        return std::in_range<std::int64_t>(value) ? number_integer(static_cast<std::int64_t>(value))
                                                  : number(JsonKind::Natural, {.natural = value});
    }
    bool number_float(double value, const std::string& /*text*/) {
        const bool whole = value == std::floor(value) && std::abs(value) < 0x1p63;
        return whole ? number_integer(static_cast<std::int64_t>(value))
                     : number(JsonKind::Real, {.real = value});
    }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(JsonKind::Object); }
    bool start_array(std::size_t /*size*/) { return open(JsonKind::List); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const std::size_t hash = hash_of(name);
        names_.push_back({hash, next_index()});
        push(JsonKind::Text, {.text = keep(name, hash)});
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        SyntaxFault fault{.after = token_end_,
                          .stopped_at = position + progress_.skipped(),
                          .library_message = error.what()};
        if (!open_.empty()) {
            fault.opened_at = std::uint32_t{places_[open_.back().place].offset};
        }
        report_syntax_error(source_, fault, problems_);
        return false;
    }

private:
    using Place = Document::Place;
    static_assert(limits::file_bytes <= Place::offset_mask && sizeof(Place) == 16);

    struct Container {
        std::uint32_t place;
        /// 0 before the first.
        std::uint32_t last_member;
        /// Where its fields begin in `names_`.
        std::size_t first_name;
    };
    struct Name {
        std::size_t hash;
        std::uint32_t index;
    };

    static std::size_t hash_of(const std::string& text) { return std::hash<std::string>{}(text); }

    /// Each value or name but the first follows one of these marks. Reserving for all saves growing, which
    /// would need three times the memory.
    static std::size_t most_places_in(std::string_view text) {
        const auto marks = static_cast<std::size_t>(std::ranges::count_if(
            text, [](char byte) { return byte == ',' || byte == ':' || byte == '[' || byte == '{'; }));
        return std::min(marks, (text.size() / 2) + limits::json_depth) + 1;
    }

    [[nodiscard]] std::uint32_t next_index() const { return static_cast<std::uint32_t>(places_.size()); }

    /// Files say the same few words again and again, so a recent text is shared.
    const String* keep(const std::string& text, std::size_t hash) {
        const String*& recent = recent_texts_[hash % recent_texts_.size()];
        if (recent == nullptr || *recent != text) {
            recent = &texts_.emplace_back(text);
        }
        return recent;
    }

    /// Where the token just read starts.
    std::uint32_t take_token() {
        const std::string_view text = source_.text();
        std::size_t start = source_.skip_blanks(token_end_);
        if (text[start] == ',' || text[start] == ':') {
            start = source_.skip_blanks(start + 1);
        }
        token_end_ = static_cast<std::size_t>(progress_.head - text.data());
        return static_cast<std::uint32_t>(start);
    }

    Place& push(JsonKind kind, Place::Content content) {
        return places_.emplace_back(Place{take_token() & Place::offset_mask, kind, 0, 0, content});
    }

    bool add(JsonKind kind, Place::Content content) {
        const std::uint32_t index = next_index();
        Place& place = push(kind, content);
        if (!open_.empty()) {
            Container& owner = open_.back();
            place.is_field = places_[owner.place].kind == JsonKind::Object ? 1 : 0;
            ++places_[owner.place].content.members.count;
            if (owner.last_member != 0) {
                places_[owner.last_member].next = index - owner.last_member;
            }
            owner.last_member = index;
        }
        return true;
    }

    bool number(JsonKind kind, Place::Content content) {
        add(kind, content);
        // The lexer has read one byte past a number, unless the file ends there.
        const std::string_view text = source_.text();
        const bool ends_the_file = token_end_ == text.size() && is_digit(text.back());
        token_end_ -= ends_the_file ? 0 : 1;
        return true;
    }

    bool open(JsonKind kind) {
        add(kind, {.members = {}});
        open_.push_back({next_index() - 1, 0, names_.size()});
        if (open_.size() > limits::json_depth) {
            problems_.error(source_.locate(places_.back().offset),
                            "the JSON is nested deeper than the limit of 1,024 levels");
            return false;
        }
        return true;
    }

    bool close() {
        take_token();
        const Container container = open_.back();
        open_.pop_back();
        places_[container.place].content.members.end_offset = static_cast<std::uint32_t>(token_end_);
        if (names_.size() > container.first_name + 1) {
            drop_duplicates(places_[container.place], std::span{names_}.subspan(container.first_name));
        }
        names_.resize(container.first_name);
        return !problems_.is_full();
    }

    /// Reports each field whose name came earlier, and takes it out of its object.
    void drop_duplicates(Place& object, std::span<Name> names) {
        const auto text_of = [&](const Name& name) { return places_[name.index].content.text; };
        const auto same = [&](const Name& left, const Name& right) {
            return left.hash == right.hash && *text_of(left) == *text_of(right);
        };
        std::uint32_t kept = names.front().index + 1;
        std::ranges::sort(names, {}, [](const Name& name) { return std::pair{name.hash, name.index}; });
        std::vector<std::uint32_t> duplicates;
        for (std::size_t later = 1; later < names.size() && !problems_.is_full(); ++later) {
            for (std::size_t back = 1; back <= later && names[later - back].hash == names[later].hash;
                 ++back) {
                if (same(names[later - back], names[later])) {
                    duplicates.push_back(names[later].index + 1);
                    problems_.error(
                        source_.locate(places_[names[later].index].offset),
                        "duplicate field " + in_quotes(*text_of(names[later])) + "; remove one of the two");
                    break;
                }
            }
        }
        std::ranges::sort(duplicates);
        for (const std::uint32_t duplicate : duplicates) {
            while (kept + places_[kept].next != duplicate) {
                kept += places_[kept].next;
            }
            const std::uint32_t onward = places_[duplicate].next;
            places_[kept].next = onward != 0 ? places_[kept].next + onward : 0;
            --object.content.members.count;
        }
    }

    const SourceText& source_;
    Vector<Place>& places_;
    Deque<String>& texts_;
    Problems& problems_;

    Progress progress_;
    std::size_t token_end_ = 0;
    std::vector<Container> open_;
    /// The fields of the open objects.
    std::vector<Name> names_;
    std::array<const String*, 256> recent_texts_{};
};

}  // namespace

bool parse_json(const SourceText& source, Document::Contents& contents, Problems& problems) {
    // nlohmann_json would take a NUL for the end of the file.
    if (const std::size_t nul = source.text().find('\0'); nul != std::string_view::npos) {
        problems.error(source.locate(nul < 8 ? 0 : nul),
                       "this is not UTF-8 text: it holds NUL bytes, as UTF-16 does; save the file as UTF-8");
        return false;
    }
    return Builder{source, contents, problems}.run();
}

}  // namespace graft::detail
