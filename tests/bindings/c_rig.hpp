// A world of the C API, for tests that are written in C++.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include <graft/graft.h>

namespace graft::testing {

/// A struct of the C API, with its size set.
template <class T>
T sized_struct() {
    T result{};
    result.size = sizeof result;
    return result;
}

inline graft_value c_int(std::int64_t number) {
    return {GRAFT_INT, nullptr, {.integer = number}};
}

inline graft_value c_text(const char* text, graft_kind kind = GRAFT_STRING) {
    return {kind, nullptr, {.text = {text, 0}}};
}

inline graft_param c_param(const char* name, const char* type, graft_param_form form = GRAFT_PARAM_VALUE) {
    auto param = sized_struct<graft_param>();
    param.name = name;
    param.type = type;
    param.form = form;
    return param;
}

inline graft_layout c_layout(std::size_t bytes, const std::vector<graft_field>& fields) {
    return {sizeof(graft_layout), bytes, nullptr, fields.data(), fields.size(), nullptr, 0, false};
}

class CRig {
public:
    using Tick = std::function<graft_status(const graft_call&)>;

    CRig() { graft_registry_create(&registry); }
    CRig(const CRig&) = delete;
    CRig& operator=(const CRig&) = delete;
    ~CRig() {
        graft_world_destroy(world);
        graft_registry_destroy(registry);
    }

    /// Its halts are noted.
    graft_node_type type_of(const char* name, Tick tick, graft_node_kind kind = GRAFT_ACTION) {
        auto type = sized_struct<graft_node_type>();
        type.name = name;
        type.kind = kind;
        type.user = &ticks_.emplace_back(std::move(tick));
        type.tick = [](const graft_call* call) { return (*static_cast<Tick*>(call->user))(*call); };
        if (kind == GRAFT_ACTION) {
            type.halt = [](const graft_call* call) {
                of(call->world_user).note("halt " + std::to_string(call->halt_reason));
            };
        }
        return type;
    }
    void add(graft_node_type type, const std::vector<graft_param>& params = {}) const {
        type.params = params.data();
        type.param_count = params.size();
        ok(graft_registry_add_node(registry, &type));
    }

    void make_world() {
        auto options = sized_struct<graft_world_options>();
        options.user = this;
        options.on_log = [](void* user, graft_level /*level*/, const char* line) {
            of(user).log += std::string{line} + '\n';
        };
        options.on_removed = [](void* user, graft_agent /*agent*/, graft_entity entity) {
            of(user).note("removed " + std::to_string(entity));
        };
        options.release = [](void* user) { of(user).note("released"); };
        options.read_file = [](void* user, const char* path, graft_bytes* contents) {
            const std::string& text = of(user).files[path];
            *contents = {text.data(), text.size()};
            return !text.empty();
        };
        ok(graft_world_create(registry, &options, &world));
    }
    void start(const std::string& text) {
        files["main.tree.json"] = text;
        make_world();
        ok(graft_world_load(world, "main.tree.json", nullptr, &tree, nullptr));
        ok(graft_world_spawn(world, tree, 7, nullptr, &agent));
    }
    const graft_report& edit(const std::string& text) {
        files["main.tree.json"] = text;
        const graft_report* report = nullptr;
        graft_world_reload(world, &report);
        return *report;
    }

    void note(const std::string& text) { notes += (notes.empty() ? "" : ", ") + text; }
    /// Gives what was noted since the last.
    std::string tick() {
        ok(graft_world_tick(world, 0.1));
        return std::exchange(notes, {});
    }
    [[nodiscard]] std::string json_of(const char* key) const {
        graft_value value{};
        ok(graft_agent_get(world, agent, key, GRAFT_JSON, &value));
        return value.as.text.data;
    }
    [[nodiscard]] graft_error set(const char* key, const graft_value& value) const {
        return graft_agent_set(world, agent, key, &value);
    }

    static void ok(graft_error error) { REQUIRE_MESSAGE(error == GRAFT_OK, std::string{graft_last_error()}); }
    /// Whether the last error has those words.
    static bool says(const char* words) {
        return std::string{graft_last_error()}.find(words) != std::string::npos;
    }

    graft_registry* registry = nullptr;
    graft_world* world = nullptr;
    graft_tree tree = 0;
    graft_agent agent = 0;
    std::map<std::string, std::string> files;
    std::string notes;
    std::string log;

private:
    static CRig& of(void* user) { return *static_cast<CRig*>(user); }

    std::deque<Tick> ticks_;
};

}  // namespace graft::testing
