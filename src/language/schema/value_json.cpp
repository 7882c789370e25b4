#include "language/schema/value_json.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/exceptions.hpp"
#include "base/float_mode.hpp"
#include "base/text.hpp"
#include "language/schema/json_reader.hpp"
#include "language/schema/json_writer.hpp"
#include "language/source/paths.hpp"
#include "language/validate/mismatch.hpp"

namespace graft::detail {

namespace {

std::optional<std::string> opaque_from_json(const ValueSketch& sketch, const Json& json, std::string& text) {
    const std::vector<std::string>& choices = sketch.choices;
    if (!choices.empty() && !json.is_null() &&
        (!json.is_string() ||
         std::ranges::find(choices, json.get_ref<const std::string&>()) == choices.end())) {
        return mismatch(one_of(std::vector<std::string_view>(choices.begin(), choices.end())), json);
    }
    text = to_text(json);
    if (json.is_null() || text == sketch.default_text) {
        text.clear();
    }
    return std::nullopt;
}

std::optional<std::string> opaque_list_from_json(const ValueType& item_type, const Json& json,
                                                 std::vector<std::string>& items) {
    if (!json.is_array()) {
        return mismatch("a list", json);
    }
    items.resize(json.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (const auto fault = opaque_from_json(item_type.sketch, json[index], items[index])) {
            return "is wrong at [" + std::to_string(index) + "]: it " + *fault;
        }
    }
    return std::nullopt;
}

/// In a file, the path of a tree is relative to that file.
void locate_trees(const Value& value, const std::string& file) {
    const auto locate = [&](TreePath& tree) {
        if (!tree.path.empty()) {
            tree.path = tidy_path(join_beside(file, tree.path));
        }
    };
    if (&value.type() == &tree_type()) {
        locate(*static_cast<TreePath*>(value.data()));
    } else if (value.type().item_type == &tree_type()) {
        std::ranges::for_each(*static_cast<std::vector<TreePath>*>(value.data()), locate);
    }
}

}  // namespace

ValueSketch sketch_of(const ObjectOps& ops) {
    Json json;
    JsonWriter writer{json, true};
    GRAFT_TRY {
        ops.serialize(writer, make_object(ops).get());
    }
    GRAFT_CATCH(...) {
        return {};  // The type may refuse its own default.
    }
    return {to_text(json), writer.choices()};
}

Json object_to_json(const ObjectOps& ops, const void* object) {
    Json json;
    JsonWriter writer{json};
    // `serialize` takes a mutable object because it also reads. A writer stores back only what it found.
    ops.serialize(writer, const_cast<void*>(object));
    return json;
}

Json value_to_json(const ValueType& type, const void* object) {
    if (type.opaque && type.item_type != nullptr) {
        Json list = Json::array();
        for (const std::string& item : *static_cast<const std::vector<std::string>*>(object)) {
            list.push_back(value_to_json(*type.item_type, &item));
        }
        return list;
    }
    if (type.opaque) {
        const auto& text = *static_cast<const std::string*>(object);
        return from_text(text.empty() ? type.sketch.default_text : text);
    }
    return object_to_json(*type.ops, object);
}

std::optional<std::string> object_from_json(const ObjectOps& ops, const Json& json, void* object,
                                            const ReadRules& rules) {
    JsonReader reader{json, rules};
    GRAFT_TRY {
        ops.serialize(reader, object);
    }
    GRAFT_CATCH(...) {
        return "was refused by the game: " + current_exception_text();
    }
    return reader.finish();
}

std::optional<std::string> value_from_json(const ValueType& type, const Json& json, void* object,
                                           const ReadRules& rules) {
    if (type.opaque && type.item_type != nullptr) {
        return opaque_list_from_json(*type.item_type, json, *static_cast<std::vector<std::string>*>(object));
    }
    if (type.opaque) {
        return opaque_from_json(type.sketch, json, *static_cast<std::string*>(object));
    }
    return object_from_json(*type.ops, json, object, rules);
}

Value read_literal(JsonRef literal, const ValueType& type, const std::string& subject, Problems& problems) {
    Value value{type};
    const Json json = type.id.kind == ValueKind::Custom ? literal.json() : literal.surface();
    if (const auto fault = value_from_json(type, json, value.data())) {
        problems.error(literal.location(), subject + ' ' + *fault);
        return {};
    }
    locate_trees(value, literal.document().path());
    return value;
}

Value parse_literal(std::string_view text, const ValueType& type, const std::string& subject,
                    std::string& fault) {
    Problems problems;
    Value value;
    in_default_float_mode([&] {
        if (const auto document = Document::parse({}, text, problems)) {
            value = read_literal(document->root(), type, subject, problems);
        }
    });
    if (problems.has_errors()) {
        fault = problems.diagnostics()[0].message();
        return {};
    }
    return value;
}

const ValueType* natural_type(JsonRef literal) {
    switch (literal.kind()) {
        case JsonKind::Flag:
            return &builtin_type(ValueKind::Bool);
        case JsonKind::Whole:
        case JsonKind::Natural:
            return &builtin_type(ValueKind::Int);
        case JsonKind::Real:
            return &builtin_type(ValueKind::Float);
        case JsonKind::Text:
            return &builtin_type(ValueKind::String);
        case JsonKind::List:
            return &builtin_type(ValueKind::Vec3);
        default:
            return nullptr;
    }
}

}  // namespace graft::detail
