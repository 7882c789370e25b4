// The player of conformance.mjs for the C API.
#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <iostream>
#include <map>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <graft/graft.h>

#include "bindings/hex.hpp"

namespace {

using Words = std::vector<std::string>;

void must(graft_error error) {
    if (error != GRAFT_OK) {
        throw std::runtime_error{graft_last_error()};
    }
}

graft_value json_value(const std::string& text) {
    return {GRAFT_JSON, nullptr, {.text = {text.c_str(), text.size()}}};
}

constexpr std::array<const char*, 3> status_names{"failure", "success", "running"};

class Player {
public:
    Words obey(const Words& words) {
        words_ = words;
        answer_.clear();
        std::invoke(commands().at(words[0]), this);
        return answer_;
    }
    void finish() {
        drop_world();
        graft_registry_destroy(registry_);
    }

private:
    static const std::map<std::string, void (Player::*)()>& commands() {
        static const std::map<std::string, void (Player::*)()> table{
            {"begin", &Player::begin},   {"type", &Player::add_type},    {"script", &Player::script},
            {"file", &Player::file},     {"world", &Player::make_world}, {"spawn", &Player::spawn},
            {"reload", &Player::reload}, {"tick", &Player::tick},        {"reset", &Player::reset},
            {"status", &Player::status}, {"running", &Player::running},  {"states", &Player::states},
            {"get", &Player::get},       {"set", &Player::set},          {"send", &Player::send},
            {"hash", &Player::hash},     {"save", &Player::save},        {"load", &Player::load}};
        return table;
    }

    static Player& of(const graft_call* call) { return *static_cast<Player*>(call->world_user); }
    static const std::string& name_of(const graft_call* call) {
        return *static_cast<const std::string*>(call->user);
    }
    static const Words& script_of(const graft_call* call) {
        return of(call).scripts_[call->entity][name_of(call)];
    }
    static void trace(const graft_call* call, const std::string& token) {
        of(call).calls_[call->entity] += token + ' ';
    }

    static graft_status test(const graft_call* call) {
        trace(call, name_of(call) + '=' + script_of(call)[0]);
        return script_of(call)[0] == "true" ? GRAFT_SUCCESS : GRAFT_FAILURE;
    }
    static graft_status act(const graft_call* call) {
        std::uint64_t& ticks = *static_cast<std::uint64_t*>(call->state);
        const std::string& status =
            script_of(call)[std::min<std::size_t>(ticks++, script_of(call).size() - 1)];
        trace(call, (call->is_starting ? "+" : "") + name_of(call) + '=' + status);
        return static_cast<graft_status>(std::ranges::find(status_names, status) - status_names.begin());
    }
    static void halt(const graft_call* call) { trace(call, '-' + name_of(call)); }
    static graft_status serve(const graft_call* call) {
        trace(call, '@' + name_of(call));
        for (std::size_t index = 0; index < script_of(call).size(); index += 2) {
            const graft_value value = json_value(script_of(call)[index + 1]);
            graft_context_set(call->context, GRAFT_SCOPE_NODE, script_of(call)[index].c_str(), &value);
        }
        return GRAFT_SUCCESS;
    }

    [[nodiscard]] std::uint64_t number(std::size_t index) const { return std::stoull(words_[index]); }
    [[nodiscard]] std::span<const graft_agent> agents() const {
        const graft_agent* first = nullptr;
        std::size_t count = 0;
        must(graft_world_agents(world_, 0, &first, &count));
        return {first, count};
    }
    [[nodiscard]] graft_agent agent() const { return agents()[number(1) - 1]; }
    [[nodiscard]] const char* status_of(graft_agent agent) const {
        graft_agent_info info{};
        info.size = sizeof info;
        must(graft_agent_describe(world_, agent, &info));
        return status_names.at(static_cast<std::size_t>(info.status));
    }

    void drop_world() {
        graft_world_discard_agents(world_);
        graft_world_destroy(world_);
    }
    void begin() {
        finish();
        *this = {};
        must(graft_registry_create(&registry_));
    }
    void add_type() {
        const graft_field ticks{"ticks", 0, sizeof(std::uint64_t), GRAFT_FIELD_UNSIGNED, 0, nullptr};
        const graft_layout state{sizeof state, sizeof(std::uint64_t), nullptr, &ticks, 1, nullptr, 0, false};
        graft_node_type type{};
        type.size = sizeof type;
        type.user = &names_.emplace_back(words_[2]);
        type.name = words_[2].c_str();
        type.accepts_any_params = true;
        if (words_[1] == "action") {
            type.state = &state;
            type.tick = &act;
            type.halt = &halt;
        } else {
            type.kind = words_[1] == "condition" ? GRAFT_CONDITION : GRAFT_SERVICE;
            type.tick = words_[1] == "condition" ? &test : &serve;
        }
        must(graft_registry_add_node(registry_, &type));
    }
    void script() { scripts_[number(1)][words_[2]] = {words_.begin() + 3, words_.end()}; }
    void file() { files_[words_[1]] = words_[2]; }
    void make_world() {
        drop_world();
        graft_world_options options{};
        options.size = sizeof options;
        options.user = this;
        options.on_log = [](void* /*user*/, graft_level /*level*/, const char* /*line*/) {};
        options.read_file = [](void* user, const char* path, graft_bytes* contents) {
            const auto& files = static_cast<Player*>(user)->files_;
            const auto found = files.find(path);
            if (found != files.end()) {
                *contents = {found->second.data(), found->second.size()};
            }
            return found != files.end();
        };
        must(graft_world_create(registry_, &options, &world_));
    }
    void spawn() {
        graft_tree tree = 0;
        graft_agent spawned = 0;
        const graft_spawn_options options{sizeof options, number(4), number(3), true};
        must(graft_world_load(world_, words_[1].c_str(), nullptr, &tree, nullptr));
        must(graft_world_spawn(world_, tree, number(2), &options, &spawned));
    }
    void reload() {
        const graft_report* report = nullptr;
        graft_world_reload(world_, &report);
        answer_.assign(report->refused_files, report->refused_files + report->refused_file_count);
    }
    void tick() {
        must(graft_world_tick(world_, std::stod(words_[1])));
        for (const graft_agent each : agents()) {
            answer_.push_back(calls_[answer_.size() + 1] + "=> " + status_of(each));
        }
        calls_.clear();
    }
    void reset() { must(graft_agent_reset(world_, agent())); }
    void status() { answer_ = {status_of(agent())}; }
    void running() {
        const graft_node* first = nullptr;
        std::size_t count = 0;
        must(graft_agent_running(world_, agent(), &first, &count));
        for (const graft_node& node : std::span{first, count}) {
            answer_.emplace_back(node.type);
        }
    }
    void states() {
        const char* const* first = nullptr;
        std::size_t count = 0;
        must(graft_agent_states(world_, agent(), &first, &count));
        answer_.assign(first, first + count);
    }
    void get() {
        graft_value value{};
        must(graft_agent_get(world_, agent(), words_[2].c_str(), GRAFT_JSON, &value));
        answer_ = {value.as.text.data};
    }
    void set() {
        const graft_value value = json_value(words_[3]);
        must(graft_agent_set(world_, agent(), words_[2].c_str(), &value));
    }
    void send() {
        std::vector<graft_event_field> fields;
        for (std::size_t index = 3; index < words_.size(); index += 2) {
            fields.push_back({words_[index].c_str(), json_value(words_[index + 1])});
        }
        const graft_event event{words_[2].c_str(), fields.data(), fields.size()};
        must(graft_agent_send(world_, agent(), &event));
    }
    void hash() {
        std::uint64_t state = 0;
        must(graft_world_state_hash(world_, &state));
        answer_ = {std::to_string(state)};
    }
    void save() {
        graft_bytes bytes{};
        must(graft_world_save(world_, &bytes));
        answer_ = {graft::testing::to_hex(bytes.data, bytes.size)};
    }
    void load() {
        const std::string bytes = graft::testing::from_hex(words_[1]);
        must(graft_world_load_save(world_, bytes.data(), bytes.size(), nullptr, nullptr));
    }

    Words words_;
    Words answer_;
    graft_registry* registry_ = nullptr;
    graft_world* world_ = nullptr;
    std::deque<std::string> names_;
    std::map<std::string, std::string> files_;
    std::map<graft_entity, std::map<std::string, Words>> scripts_;
    std::map<graft_entity, std::string> calls_;
};

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the test.
    Player player;
    for (std::string line; std::getline(std::cin, line);) {
        Words words;
        std::istringstream stream{line};
        for (std::string hex; std::getline(stream, hex, ' ');) {
            words.push_back(graft::testing::from_hex(hex));
        }
        for (const std::string& word : player.obey(words)) {
            std::cout << graft::testing::to_hex(word.data(), word.size()) << ' ';
        }
        std::cout << '\n' << std::flush;
    }
    player.finish();
}
