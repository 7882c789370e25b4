#include "language/lint/repairs.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace graft::detail {

namespace {

using Pointer = Json::json_pointer;

Pointer pointer_to(JsonRef value) {
    Pointer pointer;
    for (JsonRef holder = value.document().root(); holder != value;) {
        JsonRef inner;
        std::size_t count = 0;
        for (auto member = holder.begin(); member != holder.end() && (*member).index() <= value.index();
             ++member) {
            inner = *member;
            ++count;
        }
        pointer /= holder.is_object() ? std::string{inner.name()} : std::to_string(count - 1);
        holder = inner;
    }
    return pointer;
}

Json patch_step(const char* operation, const Pointer& path) {
    return {{"op", operation}, {"path", path.to_string()}};
}

Json add_step(const Pointer& path, Json value) {
    Json step = patch_step("add", path);
    step["value"] = std::move(value);
    return step;
}

Json move_step(const Pointer& from, const Pointer& path) {
    Json step = patch_step("move", path);
    step["from"] = from.to_string();
    return step;
}

}  // namespace

Repair set_field(std::string title, JsonRef object, std::string field, std::string value) {
    return [=, title = std::move(title), field = std::move(field), value = std::move(value)] {
        return Fix{title, to_text(Json::array({add_step(pointer_to(object) / field, from_text(value))}))};
    };
}

Repair remove_field(JsonRef object, std::string field) {
    return [=, field = std::move(field)] {
        return Fix{"Remove " + in_quotes(field),
                   to_text(Json::array({patch_step("remove", pointer_to(object) / field)}))};
    };
}

Repair move_service(JsonRef service, JsonRef node) {
    return [=] {
        const Pointer list = pointer_to(node) / "services";
        Json patch = Json::array();
        if (!node.find("services")) {
            patch.push_back(add_step(list, Json::array()));
        }
        patch.push_back(move_step(pointer_to(service), list / "-"));
        return Fix{"Move it up to the " + in_quotes(node.find("type").text()), to_text(patch)};
    };
}

Repair put_around(JsonRef decorator, JsonRef parent) {
    return [=] {
        // A patch cannot move a value into itself, so the decorator waits at the top of the file.
        const Pointer aside{"/moving"};
        const Pointer inner = pointer_to(decorator);
        const Pointer outer = pointer_to(parent);
        Json patch = Json::array({move_step(inner, aside), move_step(aside / "child", inner)});
        if (parent.find("weight")) {
            patch.push_back(move_step(outer / "weight", aside / "weight"));
        }
        patch.push_back(move_step(outer, aside / "child"));
        patch.push_back(move_step(aside, outer));
        return Fix{"Put the " + in_quotes(decorator.find("type").text()) + " around it", to_text(patch)};
    };
}

}  // namespace graft::detail
