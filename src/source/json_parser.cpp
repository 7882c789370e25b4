#include "source/json_parser.hpp"

#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "source/syntax_error.hpp"

namespace graft::detail {

namespace {

/// An iterator that shows how far the lexer has read, which nlohmann_json does not say.
struct ReadHead {
    // NOLINTBEGIN(readability-identifier-naming): the standard library's names.
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;
    // NOLINTEND(readability-identifier-naming)

    const char* at;
    const char** furthest;

    reference operator*() const { return *at; }
    ReadHead& operator++() {
        *furthest = ++at;
        return *this;
    }
    friend bool operator==(const ReadHead& left, const ReadHead& right) { return left.at == right.at; }
};

/// Takes nlohmann_json's SAX events, and builds the value together with its places.
class Builder {
public:
    Builder(const SourceText& source, Json& root, std::deque<Document::Place>& places, Problems& problems)
        : source_(source), root_(root), places_(places), problems_(problems), head_(source.text().data()) {}

    bool run() {
        const std::string_view text = source_.text();
        const ReadHead begin{head_, &head_};
        const ReadHead end{head_ + text.size(), &head_};
        return Json::sax_parse(begin, end, this, nlohmann::json::input_format_t::json, true, true);
    }

    bool null() { return scalar(nullptr); }
    bool boolean(bool value) { return scalar(value); }
    bool string(std::string& value) { return scalar(std::move(value)); }
    bool number_integer(std::int64_t value) { return number(value); }
    bool number_unsigned(std::uint64_t value) { return number(value); }
    bool number_float(double value, const std::string& /*text*/) {
        const bool whole = value == std::floor(value) && std::abs(value) < 0x1p63;
        return whole ? number(static_cast<std::int64_t>(value)) : number(value);
    }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        name_offset_ = take_token();
        auto& fields = open_.back().value->get_ref<Json::object_t&>();
        const auto [field, is_new] = fields.try_emplace(std::move(name));
        name_ = &field->first;
        field_ = &field->second;
        if (!is_new) {
            problems_.error(source_.locate(name_offset_),
                            "duplicate field " + in_quotes(*name_) + "; remove one of the two");
            field_ = &duplicates_.emplace_back();
            name_ = nullptr;
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        SyntaxFault fault{.after = token_end_, .stopped_at = position, .library_message = error.what()};
        if (!open_.empty()) {
            fault.opened_at = places_[open_.back().place].offset;
        }
        report_syntax_error(source_, fault, problems_);
        return false;
    }

private:
    struct Container {
        Json* value;
        std::uint32_t place;
        bool is_duplicate;
    };

    /// Where the token just read starts.
    std::uint32_t take_token() {
        const std::string_view text = source_.text();
        std::size_t start = source_.skip_blanks(token_end_);
        if (text[start] == ',' || text[start] == ':') {
            start = source_.skip_blanks(start + 1);
        }
        token_end_ = static_cast<std::size_t>(head_ - text.data());
        return static_cast<std::uint32_t>(start);
    }

    Container add(Json value) {
        const auto index = static_cast<std::uint32_t>(places_.size());
        Document::Place place{.offset = take_token(), .end = index + 1};
        Json* target = &root_;
        bool is_duplicate = false;
        if (!open_.empty() && open_.back().value->is_array()) {
            target = &open_.back().value->emplace_back();
        } else if (!open_.empty()) {
            target = field_;
            place.name = name_;
            place.name_offset = name_offset_;
            is_duplicate = name_ == nullptr;
        }
        *target = std::move(value);
        place.value = target;
        places_.push_back(place);
        return {target, index, is_duplicate};
    }

    bool scalar(Json value) {
        if (add(std::move(value)).is_duplicate) {
            places_.pop_back();
        }
        return true;
    }

    bool number(Json value) {
        scalar(std::move(value));
        // The lexer has read one byte past a number, unless the file ends there.
        const std::string_view text = source_.text();
        const bool ends_the_file = token_end_ == text.size() && is_digit(text.back());
        token_end_ -= ends_the_file ? 0 : 1;
        return true;
    }

    bool open(Json container) {
        open_.push_back(add(std::move(container)));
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
        places_[container.place].end = static_cast<std::uint32_t>(places_.size());
        places_[container.place].end_offset = static_cast<std::uint32_t>(token_end_);
        if (container.is_duplicate) {
            places_.resize(container.place);
        } else if (container.value->is_array()) {
            // The items moved as the array grew.
            std::uint32_t index = container.place + 1;
            for (const Json& item : container.value->get_ref<const Json::array_t&>()) {
                places_[index].value = &item;
                index = places_[index].end;
            }
        }
        return true;
    }

    const SourceText& source_;
    Json& root_;
    std::deque<Document::Place>& places_;
    Problems& problems_;

    const char* head_;
    std::size_t token_end_ = 0;
    std::vector<Container> open_;
    std::deque<Json> duplicates_;
    Json* field_ = nullptr;
    const std::string* name_ = nullptr;
    std::uint32_t name_offset_ = 0;
};

}  // namespace

bool parse_json(const SourceText& source, Json& root, std::deque<Document::Place>& places,
                Problems& problems) {
    // nlohmann_json would take a NUL for the end of the file.
    if (const std::size_t nul = source.text().find('\0'); nul != std::string_view::npos) {
        problems.error(source.locate(nul < 8 ? 0 : nul),
                       "this is not UTF-8 text: it holds NUL bytes, as UTF-16 does; save the file as UTF-8");
        return false;
    }
    return Builder{source, root, places, problems}.run();
}

}  // namespace graft::detail
