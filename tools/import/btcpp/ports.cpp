#include "import/btcpp/ports.hpp"

#include <map>
#include <set>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/report.hpp"

namespace graft::importer::btcpp {

namespace {

/// Drops spaces, namespaces and allocators: "std::vector<int, std::allocator<int> >" is "vector<int>".
std::string without_clutter(std::string_view cpp_type) {
    std::string name;
    std::size_t word = 0;
    std::size_t hidden_depth = 0;
    for (const char byte : cpp_type) {
        if (hidden_depth > 0) {
            hidden_depth += byte == '<' ? 1 : 0;
            hidden_depth -= byte == '>' ? 1 : 0;
        } else if (byte == ':') {
            name.resize(word);
        } else if (byte == '<' && std::string_view{name}.substr(word) == "allocator") {
            name.resize(word > 0 && name[word - 1] == ',' ? word - 1 : word);
            word = name.size();
            hidden_depth = 1;
        } else if (byte == '>' && name.ends_with("_<")) {
            // ROS spells its messages Pose_<allocator>.
            name.resize(name.size() - 2);
            word = name.size();
        } else if (byte != ' ') {
            name += byte;
            word = byte == '<' || byte == ',' ? name.size() : word;
        }
    }
    return name;
}

bool is_integer_name(std::string_view name) {
    for (const std::string_view prefix : {"unsigned", "signed", "u"}) {
        name.remove_prefix(name.starts_with(prefix) && name != prefix ? prefix.size() : 0);
    }
    name.remove_suffix(name.ends_with("_t") ? 2 : 0);
    static const std::set<std::string_view> integers{
        "int",  "int8",    "int16",    "int32", "int64",    "char",         "short",
        "long", "longint", "longlong", "size",  "unsigned", "milliseconds", "seconds"};
    return integers.contains(name);
}

}  // namespace

std::optional<std::string_view> entry_named_by(std::string_view text, std::string_view port) {
    text = trimmed(text);
    if (text == "=" || text == "{=}") {
        return port;
    }
    text.remove_prefix(text.starts_with("${") ? 1 : 0);
    if (text.size() < 3 || !text.starts_with('{') || !text.ends_with('}')) {
        return std::nullopt;
    }
    // JSON, which a port may hold, has braces too.
    const std::string_view name = text.substr(1, text.size() - 2);
    return name.find_first_of("\"{}") == std::string_view::npos ? std::optional{name} : std::nullopt;
}

bool is_set(const Element& element, std::string_view attribute) {
    return parse_bool(element.find(attribute).value_or("")).value_or(false);
}

std::optional<Status> status_in(const Element& element, std::string_view port, Status otherwise) {
    const std::string_view text = trimmed(element.find(port).value_or(""));
    if (text.empty()) {
        return otherwise;
    }
    for (const Status status : {Status::Failure, Status::Success, Status::Running}) {
        if (detail::equal_ignoring_case(text, to_string(status))) {
            return status;
        }
    }
    if (text != "SKIPPED") {
        throw Unconvertible{"its " + detail::in_quotes(port) + " is not a fixed status"};
    }
    return std::nullopt;
}

std::string value_type_for(std::string_view cpp_type) {
    static const std::map<std::string_view, std::string> known{
        {"double", "float"},   {"float32", "float"},     {"float64", "float"}, {"longdouble", "float"},
        {"Any", ""},           {"AnyTypeAllowed", ""},   {"void", ""},         {"any", ""},
        {"vec3", "game_vec3"}, {"entity", "game_entity"}};
    constexpr std::size_t longest_name = 200;
    const std::string name = without_clutter(cpp_type).substr(0, longest_name);
    if (const auto found = known.find(name); found != known.end()) {
        return found->second;
    }
    if (name.starts_with("basic_string")) {
        return "string";
    }
    return is_integer_name(name) ? "int" : name;
}

}  // namespace graft::importer::btcpp
