#include <algorithm>
#include <utility>

#include <graft/outline.hpp>
#include <graft/registry.hpp>
#include <graft/world.hpp>

#include "engine/program/block.hpp"
#include "language/schema/nodes_file.hpp"
#include "world/api/entry.hpp"

namespace graft {

using detail::Access;
using detail::Agent;
using detail::WorldEntry;

namespace {

/// The result is negative for NaN too, so that the tick is refused.
Time checked_time(double seconds) {
    return seconds >= 0 ? to_time(seconds) : Time{-1};
}

/// Calls `visit(const Node&)` for each of the agent's running nodes that have hooks.
template <class Visit>
void visit_running(detail::WorldCore& core, AgentId id, std::string_view call, const Visit& visit) {
    if (const Agent agent = WorldEntry(core)->inspect(id, call)) {
        const detail::Program& program = core.population().program_of(agent);
        for_each_running(program, agent.block(), [&](NodeIndex index) { visit(program.nodes[index]); });
    }
}

/// The core's destructor cannot do this, because halts may still call the World that holds it.
void close_core(detail::WorldCore* core) {
    if (core != nullptr) {
        WorldEntry(*core)->remove_all();
        core->remove_observers();
    }
}

}  // namespace

WorldBase::WorldBase(const RegistryBase& registry, std::size_t entity_size, bool entity_is_pointer,
                     const WorldOptions& options) {
    detail::Account::Handle account = detail::Account::open(options.allocator);
    const detail::AccountScope in_world{account.get()};
    core_ = std::make_unique<detail::WorldCore>(std::move(account), Access::core(registry), entity_size,
                                                entity_is_pointer, options);
    core_->owner = this;
}

WorldBase::WorldBase(WorldBase&& other) noexcept {
    *this = std::move(other);
}

WorldBase& WorldBase::operator=(WorldBase&& other) noexcept {
    if (this != &other) {
        close_core(core_.get());
        core_ = std::move(other.core_);
        if (core_) {
            core_->owner = this;
        }
    }
    return *this;
}

WorldBase::~WorldBase() {
    close_core(core_.get());
}

LoadResult WorldBase::load(std::string_view path, const LoadOptions& options) {
    return WorldEntry(*core_)->load(path, options);
}

LoadResult WorldBase::load_text(std::string_view path, std::string text, const LoadOptions& options) {
    return WorldEntry(*core_)->load_text(path, std::move(text), options);
}

Result WorldBase::unload(TreeId tree) {
    return WorldEntry(*core_)->unload(tree);
}

ReloadReport WorldBase::reload() {
    return WorldEntry(*core_)->reload();
}

Result WorldBase::tick(double seconds) {
    return tick(checked_time(seconds));
}

Result WorldBase::tick(Time dt) {
    return WorldEntry(*core_)->tick(dt, nullptr);
}

Result WorldBase::tick_parallel(double seconds, const JobRunner& run_jobs) {
    return tick_parallel(checked_time(seconds), run_jobs);
}

Result WorldBase::tick_parallel(Time dt, const JobRunner& run_jobs) {
    return WorldEntry(*core_)->tick(dt, &run_jobs);
}

Time WorldBase::time() const noexcept {
    return core_->population().now;
}

AgentId WorldBase::spawn_bytes(TreeId tree, const void* entity, const SpawnOptions& options) {
    return WorldEntry(*core_)->spawn(tree, entity, options);
}

Result WorldBase::remove(AgentId agent) {
    return WorldEntry(*core_)->remove(agent);
}

Result WorldBase::reset(AgentId agent) {
    return WorldEntry(*core_)->reset(agent);
}

Result WorldBase::set_tree(AgentId agent, TreeId tree) {
    return WorldEntry(*core_)->set_tree(agent, tree);
}

Result WorldBase::pause(AgentId agent) {
    return WorldEntry(*core_)->pause(agent);
}

Result WorldBase::resume(AgentId agent) {
    return WorldEntry(*core_)->resume(agent);
}

Result WorldBase::set_tick_interval(AgentId agent, unsigned ticks) {
    return WorldEntry(*core_)->set_tick_interval(agent, ticks);
}

Result WorldBase::set_time_scale(AgentId agent, double scale) {
    return WorldEntry(*core_)->set_time_scale(agent, scale);
}

Result WorldBase::set_group(AgentId agent, GroupId group) {
    return WorldEntry(*core_)->set_group(agent, group);
}

Result WorldBase::reset_group(GroupId group) {
    return WorldEntry(*core_)->reset_group(group);
}

Result WorldBase::forget_entities(std::span<const EntityId> entities) {
    return WorldEntry(*core_)->forget_entities(entities);
}

void WorldBase::set_entity_ids_bytes(IdOfEntity id_of) {
    WorldEntry(*core_)->set_entity_ids(std::move(id_of));
}

Result WorldBase::send(AgentId agent, Event event, EventData data) {
    return WorldEntry(*core_)->send({detail::Recipient::Kind::Agent, agent.bits()}, event, data, nullptr);
}

Result WorldBase::broadcast(TreeId tree, Event event, EventData data) {
    return WorldEntry(*core_)->broadcast(tree, event, data);
}

Result WorldBase::send_to_group(GroupId group, Event event, EventData data) {
    if (group == GroupId::None) {
        return WorldEntry(*core_)->refuse(Error::BadValue, "send_to_group", event.name(),
                                          "GroupId::None is no group");
    }
    return WorldEntry(*core_)->send({detail::Recipient::Kind::Group, static_cast<std::uint64_t>(group)},
                                    event, data, nullptr);
}

Result WorldBase::wake(AgentId agent) {
    return WorldEntry(*core_)->wake(agent);
}

Result WorldBase::wake(Ticket ticket, Status answer) {
    return WorldEntry(*core_)->wake(ticket, answer);
}

void WorldBase::on_removed_bytes(std::function<void(AgentId, const void*)> callback) {
    WorldEntry(*core_)->on_removed(std::move(callback));
}

Blackboard WorldBase::blackboard(AgentId agent) const noexcept {
    return Access::blackboard(*core_, nullptr, agent, detail::top_scope);
}

Blackboard WorldBase::blackboard(AgentId agent, std::size_t scope) const noexcept {
    const std::size_t past_any_scope = detail::group_scope - 1;
    return Access::blackboard(*core_, nullptr, agent,
                              static_cast<detail::ScopeIndex>(std::min(scope, past_any_scope)));
}

Blackboard WorldBase::globals() const noexcept {
    return Access::blackboard(*core_, nullptr, {}, detail::no_scope);
}

Blackboard WorldBase::shared(GroupId group) const noexcept {
    return Access::blackboard(*core_, nullptr, {}, detail::group_scope, group);
}

bool WorldBase::contains(AgentId agent) const noexcept {
    return static_cast<bool>(core_->population().agents.find(agent));
}

std::size_t WorldBase::agent_count() const noexcept {
    return core_->population().agents.size();
}

std::vector<AgentId> WorldBase::agents() const {
    std::vector<AgentId> ids;
    ids.reserve(agent_count());
    core_->population().agents.for_each([&](Agent agent) { ids.push_back(agent.id()); });
    return ids;
}

const void* WorldBase::entity_bytes(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->find(agent, "entity");
    return found ? found.block() + detail::entity_offset : nullptr;
}

bool WorldBase::is_waiting(Ticket ticket) const {
    return WorldEntry(*core_)->is_waiting(ticket);
}

bool WorldBase::is_paused(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->find(agent, "is_paused");
    return found && found.is_paused();
}

double WorldBase::time_scale(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->inspect(agent, "time_scale");
    return found ? static_cast<double>(core_->population().time_scale_of(found).millionths) /
                       detail::TimeScale::one
                 : 1;
}

GroupId WorldBase::group(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->find(agent, "group");
    return found ? core_->population().groups.id_of(found.index) : GroupId::None;
}

std::vector<AgentId> WorldBase::members(GroupId group) const {
    std::vector<AgentId> ids;
    for (const detail::SlotIndex member : core_->population().groups.members_of(group)) {
        ids.push_back(core_->population().agents.at(member).id());
    }
    return ids;
}

TreeId WorldBase::tree(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->find(agent, "tree");
    return found ? core_->library().id(found.slot().tree) : TreeId{};
}

std::string WorldBase::path(TreeId tree) const {
    return WorldEntry(*core_)->path(tree);
}

std::optional<Status> WorldBase::status(AgentId agent) const {
    const Agent found = WorldEntry(*core_)->inspect(agent, "status");
    return found ? last_status(detail::header_of(found.block()).root) : std::nullopt;
}

std::vector<NodeInfo> WorldBase::running_actions(AgentId agent) const {
    std::vector<NodeInfo> actions;
    visit_running(*core_, agent, "running_actions", [&](const detail::Node& node) {
        if (node.type->kind == NodeKind::Action) {
            actions.push_back(node.info());
        }
    });
    return actions;
}

std::vector<std::string> WorldBase::states(AgentId agent) const {
    std::vector<std::string> names;
    visit_running(*core_, agent, "states", [&](const detail::Node& node) {
        if (node.is_state()) {
            names.push_back(node.identity.label);
        }
    });
    return names;
}

MemoryReport WorldBase::memory() const {
    const detail::TreeLibrary& library = core_->library();
    std::vector<detail::TreeMemoryFacts> by_base(library.size());
    for (detail::TreeIndex tree = 0; tree < core_->population().tree_pools.size(); ++tree) {
        const auto& [program, pool, counter] = core_->population().tree_pools[tree];
        detail::TreeMemoryFacts& facts = by_base[library.base_of(tree)];
        facts.compiled_bytes += program->account ? program->account->bytes() : 0;
        facts.agent_count += pool.blocks_in_use();
        facts.agent_bytes += pool.bytes();
    }
    std::vector<TreeMemory> trees;
    for (const detail::TreeIndex base : library.loaded_trees()) {
        by_base[base].tree = library.id(base);
        by_base[base].path = library.path(base).view();
        trees.push_back(Access::make<TreeMemory>(std::move(by_base[base])));
    }
    return Access::make<MemoryReport>(core_->account()->bytes(), core_->account()->borrowed_bytes(),
                                      std::move(trees));
}

Result WorldBase::add_observer(Observer& observer) {
    return WorldEntry(*core_)->add_observer(observer);
}

Result WorldBase::remove_observer(Observer& observer) {
    return WorldEntry(*core_)->remove_observer(observer);
}

bool WorldBase::is_held() const noexcept {
    return core_->is_held();
}

std::vector<TreeId> WorldBase::trees() const {
    std::vector<TreeId> ids;
    for (const detail::TreeIndex index : core_->library().loaded_trees()) {
        ids.push_back(core_->library().id(index));
    }
    return ids;
}

std::string WorldBase::nodes_json() const {
    return detail::nodes_file_text(core_->library().catalog());
}

Outline WorldBase::outline(TreeId tree) const {
    return WorldEntry(*core_)->outline(tree);
}

Outline WorldBase::outline_of(AgentId agent) const {
    return WorldEntry(*core_)->outline(agent);
}

Result WorldBase::count_runs(bool is_counting) {
    return WorldEntry(*core_)->count_runs(is_counting);
}

std::vector<NodeRuns> WorldBase::run_counts() const {
    return WorldEntry(*core_)->run_counts();
}

std::vector<NodeIndex> WorldBase::running_nodes(AgentId agent) const {
    std::vector<NodeIndex> nodes;
    if (const Agent found = WorldEntry(*core_)->inspect(agent, "running_nodes")) {
        for_each_running_with_flow(core_->population().program_of(found), found.block(),
                                   detail::header_of(found.block()).root,
                                   [&](NodeIndex index) { nodes.push_back(index); });
    }
    std::ranges::sort(nodes);
    return nodes;
}

Result WorldBase::discard_agents() {
    return WorldEntry(*core_)->discard_agents();
}

SaveResult WorldBase::save_bytes(const IdOfEntity& id_of) const {
    return WorldEntry(*core_)->save(id_of);
}

SaveResult WorldBase::save_agent(AgentId agent) const {
    return WorldEntry(*core_)->save_agent(agent);
}

LoadSaveResult WorldBase::load_save_bytes(std::span<const std::byte> save, const MakeEntity& make_entity,
                                          const LoadSaveOptions& options) {
    return WorldEntry(*core_)->load_save(save, make_entity, options);
}

LoadSaveResult WorldBase::load_agent_bytes(std::span<const std::byte> save, const void* entity,
                                           const LoadSaveOptions& options) {
    return WorldEntry(*core_)->load_agent(save, entity, options);
}

Result WorldBase::take_snapshot(Snapshot& snapshot) const {
    return WorldEntry(*core_)->take_snapshot(Access::core(snapshot));
}

Result WorldBase::restore(const Snapshot& snapshot) {
    return WorldEntry(*core_)->restore(Access::core(snapshot));
}

std::uint64_t WorldBase::state_hash() const {
    return WorldEntry(*core_)->state_hash();
}

}  // namespace graft
