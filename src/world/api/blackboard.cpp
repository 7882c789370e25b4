#include <tuple>

#include <nlohmann/json.hpp>

#include <graft/blackboard.hpp>

#include "base/float_mode.hpp"
#include "base/text.hpp"
#include "language/schema/value_json.hpp"
#include "world/core/world_core.hpp"

namespace graft {

namespace detail {

namespace {

constexpr std::string_view get_call = "Blackboard::get";
constexpr std::string_view set_call = "Blackboard::set";

/// One key, as one Blackboard sees it at this moment.
class KeyAccess {
public:
    KeyAccess(Host* host, Frame* frame, AgentId agent, GroupId group, ScopeIndex scope, KeyName name)
        : world_(static_cast<WorldCore&>(*host)), frame_(frame), name_(name) {
        if (frame != nullptr) {
            look_from_node(scope);
        } else if (scope == group_scope) {
            look_from_group(group);
        } else if (scope != no_scope) {
            look_from_agent(agent, scope);
        }
        if (slot_ != nullptr || !may_look_further_) {
            return;
        }
        if (world_.rule_for(Call::ReadGlobal).is(CallTiming::Refused)) {
            missing_ = Error::Busy;
            return;
        }
        slot_ = scope != no_scope && has_group() ? find_in_world(shared_entry(name.hash)) : nullptr;
        slot_ = slot_ != nullptr ? slot_ : find_in_world(name.hash);
    }

    explicit operator bool() const { return slot_ != nullptr; }
    [[nodiscard]] const ValueType& type() const { return *slot_->ref.type; }
    [[nodiscard]] const void* value() const {
        world_.notice_read(slot_->ref);
        return is_in_next_tree_ ? reset_->value_of(*slot_) : value_of_key(slot_->ref, block_, group());
    }

    void assign(const void* value) const {
        const AccountScope in_world{world_.account()};
        if (reset_ != nullptr && slot_->ref.global == nullptr) {
            const TreeIndex tree = is_in_next_tree_ ? reset_->tree : agent_.slot().tree;
            reset_->keep(world_.population().tree_pools[tree].program, *slot_, value);
        }
        if (is_in_next_tree_) {
            return;
        }
        if (slot_->is_shared() && frame_ == nullptr) {
            world_.write_shared(group_to_write(), slot_->ref, value);
        } else if (frame_ != nullptr) {
            store(slot_->ref, value, execution_of(*frame_));
        } else if (agent_ && slot_->ref.global == nullptr) {
            world_.write_key_of(agent_, slot_->ref, value);
        } else {
            world_.write_global(slot_->ref, value);
        }
    }

    [[nodiscard]] Result refuse_missing(std::string_view call) const {
        return world_.refuse(missing_, call, name_.text);
    }
    [[nodiscard]] Result refuse_type(std::string_view call) const {
        return world_.refuse(Error::WrongType, call, name_.text,
                             "the key holds " + with_article(type().name));
    }
    [[nodiscard]] Result refuse_value(const std::string& fault) const {
        return world_.refuse(Error::BadValue, set_call, name_.text, fault);
    }

private:
    void look_from_node(ScopeIndex scope) {
        block_ = frame_->block;
        const Execution& run = execution_of(*frame_);
        if (scope == no_scope || scope == group_scope) {
            return;
        }
        slot_ = run.program->keys.find(scope, name_.hash);
        if (run.is_resetting_itself()) {
            agent_ = world_.population().agents.at(run.slot());
            allow_for_reset();
        }
    }

    void look_from_group(GroupId group) {
        group_ = group;
        if (group == GroupId::None || !world_.may_use_group(group)) {
            stop_looking(group == GroupId::None ? Error::BadValue : Error::Busy);
        }
    }

    void look_from_agent(AgentId agent, ScopeIndex scope) {
        agent_ = world_.population().agents.find(agent);
        if (!agent_ || world_.rule_for(Call::Inspect, agent_).is(CallTiming::Refused)) {
            stop_looking(agent_ ? Error::Busy : Error::StaleAgent);
            return;
        }
        const KeyTable& keys = world_.population().program_of(agent_).keys;
        block_ = agent_.block();
        if (scope != top_scope && scope >= keys.scopes.size()) {
            stop_looking(Error::UnknownKey);
            return;
        }
        slot_ = keys.find(scope == top_scope ? keys.top : scope, name_.hash);
        allow_for_reset();
    }

    void stop_looking(Error error) {
        missing_ = error;
        may_look_further_ = false;
    }

    [[nodiscard]] const KeySlot* find_in_world(std::uint64_t entry) const {
        const GlobalTable& globals = world_.library().globals();
        const auto found = globals.find(entry);
        return found != globals.end() ? &found->second : nullptr;
    }

    /// Returns null where the shared keys all have their defaults.
    [[nodiscard]] const Group* group() const {
        return block_ != nullptr ? world_.groups().of(header_of(block_).slot) : world_.groups().find(group_);
    }
    [[nodiscard]] bool has_group() const { return group_ != GroupId::None || group() != nullptr; }
    [[nodiscard]] Group& group_to_write() const {
        return block_ != nullptr ? world_.groups().of_member(agent_.index) : world_.groups().obtain(group_);
    }

    /// After a set_tree that is still pending, a key of the tree to come can be used already.
    void allow_for_reset() {
        reset_ = world_.reset_to_survive(agent_);
        if (reset_ == nullptr || reset_->tree == agent_.slot().tree) {
            return;
        }
        const bool is_local = slot_ != nullptr && !slot_->global;
        if (is_local && slot_->scope != world_.population().program_of(agent_).keys.top) {
            return;
        }
        const KeyTable& next_keys = world_.population().tree_pools[reset_->tree].program->keys;
        const KeySlot* next = next_keys.find(next_keys.top, name_.hash);
        // A key that both trees have is written now, and kept by its name.
        const bool is_in_both =
            next != nullptr && is_local && !next->global && slot_->ref.type == next->ref.type;
        if (next != nullptr && !next->is_shared() && !is_in_both) {
            slot_ = next;
            is_in_next_tree_ = !next->global;
        }
    }

    WorldCore& world_;
    Frame* frame_;
    KeyName name_;
    Agent agent_;
    GroupId group_ = GroupId::None;
    std::byte* block_ = nullptr;
    const KeySlot* slot_ = nullptr;
    PendingReset* reset_ = nullptr;
    bool is_in_next_tree_ = false;
    bool may_look_further_ = true;
    Error missing_ = Error::UnknownKey;
};

double widened(const void* whole) {
    const std::int64_t number = *static_cast<const std::int64_t*>(whole);
    if (constexpr std::int64_t exact = std::int64_t{1} << 53U; number >= -exact && number <= exact) {
        return static_cast<double>(number);
    }
    double rounded = 0;
    in_default_float_mode([&] { rounded = static_cast<double>(number); });
    return rounded;
}

/// A caller's type, given by its TypeId or by its name.
struct CallersType {
    [[nodiscard]] bool is(const ValueType& type) const {
        return name.empty() ? type.id == id : type.name == name;
    }
    [[nodiscard]] bool is(ValueKind kind) const { return is(builtin_type(kind)); }

    TypeId id{ValueKind::Custom};
    std::string_view name{};
};

Result read_key(const KeyAccess& key, CallersType type, void* value) {
    if (!key) {
        return key.refuse_missing(get_call);
    }
    if (type.is(key.type())) {
        key.type().ops->assign(value, key.value());
    } else if (key.type().id.kind == ValueKind::Int && type.is(ValueKind::Float)) {
        *static_cast<double*>(value) = widened(key.value());
    } else {
        return key.refuse_type(get_call);
    }
    return {};
}

Result write_key(const KeyAccess& key, CallersType type, const void* value) {
    if (!key) {
        return key.refuse_missing(set_call);
    }
    if (type.is(key.type())) {
        key.assign(value);
    } else if (key.type().id.kind == ValueKind::Float && type.is(ValueKind::Int)) {
        const double real = widened(value);
        key.assign(&real);
    } else {
        return key.refuse_type(set_call);
    }
    return {};
}

}  // namespace

}  // namespace detail

using detail::KeyAccess;

bool Blackboard::contains(std::string_view name) const {
    return static_cast<bool>(KeyAccess{host_, frame_, agent_, group_, scope_, {name}});
}

Result Blackboard::read(detail::KeyName name, detail::TypeId type, void* value) const {
    return detail::read_key({host_, frame_, agent_, group_, scope_, name}, {.id = type}, value);
}

Result Blackboard::write(detail::KeyName name, detail::TypeId type, const void* value) const {
    return detail::write_key({host_, frame_, agent_, group_, scope_, name}, {.id = type}, value);
}

std::string_view Blackboard::type_of(std::string_view name) const {
    const KeyAccess key{host_, frame_, agent_, group_, scope_, {name}};
    return key ? key.type().name : std::string_view{};
}

Result Blackboard::get_as(std::string_view name, std::string_view type, void* value) const {
    return detail::read_key({host_, frame_, agent_, group_, scope_, {name}}, {.name = type}, value);
}

Result Blackboard::set_as(std::string_view name, std::string_view type, const void* value) const {
    return detail::write_key({host_, frame_, agent_, group_, scope_, {name}}, {.name = type}, value);
}

std::optional<std::string> Blackboard::get_json(std::string_view name) const {
    const KeyAccess key{host_, frame_, agent_, group_, scope_, {name}};
    if (!key) {
        std::ignore = key.refuse_missing(detail::get_call);
        return std::nullopt;
    }
    std::string text;
    detail::in_default_float_mode([&] { text = detail::to_text(value_to_json(key.type(), key.value())); });
    return text;
}

Result Blackboard::set_json(std::string_view name, std::string_view json) const {
    const KeyAccess key{host_, frame_, agent_, group_, scope_, {name}};
    if (!key) {
        return key.refuse_missing(detail::set_call);
    }
    std::string fault;
    const detail::Value value = parse_literal(json, key.type(), "the value", fault);
    if (!value) {
        return key.refuse_value(fault);
    }
    key.assign(value.data());
    return {};
}

}  // namespace graft
