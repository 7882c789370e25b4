#include "import/godot/engine_tasks.hpp"

#include <string>
#include <utility>
#include <vector>

namespace graft::importer::godot {

namespace {

Port typed(std::string name, std::string type, std::string default_json) {
    return {.name = std::move(name), .type = std::move(type), .default_json = std::move(default_json)};
}

Port text(std::string name) {
    return typed(std::move(name), "string", R"("")");
}

Port any(std::string name, bool is_output = false) {
    return {.name = std::move(name), .type = std::string{any_type}, .is_output = is_output};
}

Model task(std::string kind, std::vector<Port> ports, bool takes_other_ports = false) {
    return {std::move(kind), "The Godot addon supplies this.", std::move(ports), takes_other_ports};
}

}  // namespace

const Models& engine_tasks() {
    static const Models tasks{
        {"PlayAnimation",
         task("action", {any("node"), text("animation"), typed("await_completion", "float", "0"),
                         typed("blend", "float", "-1"), typed("speed", "float", "1"),
                         typed("from_end", "bool", "false")})},
        {"AwaitAnimation", task("action", {any("node"), text("animation"), typed("max_time", "float", "1")})},
        {"PauseAnimation", task("action", {any("node")})},
        {"StopAnimation",
         task("action", {any("node"), text("animation"), typed("keep_state", "bool", "false")})},
        {"CallMethod",
         task("action", {any("node"), text("method"), typed("pass_delta", "bool", "false"), any("arg1"),
                         any("arg2"), any("arg3"), any("arg4"), any("result", true)})},
        {"SetProperty", task("action", {any("node"), text("property"), any("value")})},
        {"CheckProperty", task("condition", {any("node"), text("property"),
                                             typed("comparison", "string", R"("==")"), any("value")})},
        {"EvaluateExpression", task("action", {any("node"), text("expression"), any("result", true)}, true)},
        {"CheckExpression", task("condition", {any("node"), text("expression")}, true)}};
    return tasks;
}

}  // namespace graft::importer::godot
