#include "world/save/save_loader.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <limits>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "engine/migrate/migration.hpp"
#include "engine/program/block.hpp"
#include "engine/program/sleepers.hpp"
#include "language/source/paths.hpp"
#include "world/agents/agent_migration.hpp"
#include "world/save/block_reader.hpp"
#include "world/save/contents.hpp"
#include "world/save/saved_globals.hpp"
#include "world/save/saved_groups.hpp"
#include "world/save/saved_mail.hpp"
#include "world/save/saved_slot.hpp"

namespace graft::detail {

namespace {

/// A saved tree, and the way from it to the tree as it is now.
struct SavedTree {
    SavedTree(std::unique_ptr<const Skeleton> saved, TreeIndex base, TreeLibrary& library,
              const FieldNames* names, const ReadRules& rules, Losses& losses)
        : skeleton(std::move(saved)),
          index(library.with_mounts_of(base, skeleton->program().nodes)),
          migration(skeleton->program(), *library.program(index), losses),
          block(*skeleton, names, rules, losses) {}

    std::unique_ptr<const Skeleton> skeleton;
    TreeIndex index;
    Migration migration;
    SavedBlock block;
};

using SavedTrees = std::vector<std::unique_ptr<SavedTree>>;

class Loader {
public:
    Loader(const SaveContents& save, const LoadTarget& target, const LoadSaveOptions& options,
           LoadSaveFacts& facts)
        : save_(save),
          verdict_(target.verdict),
          saved_clock_(save.fields().at("clock").clock()),
          target_(target),
          options_(options),
          rules_{.refuse_unknown_fields = false,
                 .remap_entity = options.remap_entity ? &options.remap_entity : nullptr},
          facts_(facts),
          new_trees_(target.library),
          groups_(save.fields(), target.library.catalog(), rules_) {}

    void load_world(const MakeEntity& make_entity) {
        const SavedValue save = save_.fields();
        skip_saved_tickets();
        SavedTrees trees;
        for (const SavedValue tree : save.find("trees").items()) {
            trees.push_back(open_tree(tree));
        }
        const bool lacks_trees = !load_trees_for_globals();
        Population staged;
        staged.update_tree_pools(target_.library);
        staged.now = saved_clock_;
        staged.cadence.restart(save.at("ticks").number());
        read_slots(trees, staged, make_entity);
        groups_.read_named(staged);
        const SavedGlobals globals{save.find("globals"), target_.library.catalog(), rules_};
        if (!can_go_on(bytes_to_commit)) {
            return;
        }
        staged.shared_keys = groups_.keys(true);
        shared_losses_ = staged.shared_keys.replace(target_.library.globals().shared_keys(), lacks_trees,
                                                    staged.groups.all());
        staged.agents.avoid_handles_of(target_.population.agents);
        list_reassigned_handles(staged.agents);
        new_trees_.commit();
        target_.population.swap(staged);
        finish(globals.install(target_.library.globals(), lacks_trees));
    }

    void load_one_agent(const void* entity) {
        skip_saved_tickets();
        const std::unique_ptr<SavedTree> tree = open_tree(save_.fields().at("trees").item(0));
        Unpacker row = save_.rows();
        row.next(Unpacker::Kind::List);
        const RowHead head{row};
        if (!verdict_.require(!head.is_free, "a slot")) {
            return;
        }
        target_.population.update_tree_pools(target_.library);
        facts_.agent = add_agent(head, row, *tree, target_.population, std::nullopt,
                                 [&](void* place) { std::memcpy(place, entity, target_.entity_size); });
        if (facts_.agent) {
            finish({});
        }
    }

private:
    /// Refuses the save if memory has run short, or would with so many more bytes.
    [[nodiscard]] bool can_go_on(std::size_t more_bytes) const {
        if (!verdict_.is_refused() && !memory_.passes(more_bytes)) {
            verdict_.refuse(std::string{Result{Error::OutOfMemory}.message()}, Error::OutOfMemory);
        }
        return !verdict_.is_refused();
    }

    void skip_saved_tickets() const {
        const std::uint64_t last = save_.fields().find("last_ticket").number();
        if (verdict_.require(last <= std::numeric_limits<std::int64_t>::max(), "a ticket")) {
            target_.population.last_ticket = std::max(target_.population.last_ticket, last);
        }
    }

    /// Returns whether they all load. A patch may have deleted one, or the game may provide it later.
    bool load_trees_for_globals() {
        bool has_all = true;
        for (const SavedValue path : save_.fields().find("trees_for_globals").items()) {
            if (TreeLibrary::Loaded loaded = load_tree(tree_path(path)); loaded.tree) {
                tree_warnings_.push_back(std::move(loaded.diagnostics));
            } else {
                has_all = false;
            }
        }
        return has_all;
    }

    void read_slots(const SavedTrees& trees, Population& staged, const MakeEntity& make_entity) {
        Unpacker rows = save_.rows();
        const auto slot_count = static_cast<std::uint32_t>(rows.next(Unpacker::Kind::List));
        std::vector<bool> is_free(slot_count);
        staged.agents.reshape(slot_count, read_free_slots(is_free));
        for (std::uint32_t index = 0; index < slot_count; ++index) {
            const RowHead head{rows};
            verdict_.require(head.is_free == is_free[index], "a free slot");
            if (!verdict_.require(head.is_free || head.tree < trees.size(), "an agent's tree")) {
                return;
            }
            staged.agents.at(index).slot().generation =
                std::max(static_cast<std::uint32_t>(head.generation), std::uint32_t{1});
            staged.agents.set_skipped_generations(index,
                                                  static_cast<std::uint32_t>(head.skipped_generations));
            if (!head.is_free) {
                add_agent(head, rows, *trees[static_cast<std::size_t>(head.tree)], staged, index,
                          [&](void* place) { make_entity(remapped(head.entity), place); });
            }
        }
    }

    void list_reassigned_handles(const AgentTable& loaded) const {
        target_.population.agents.for_each([&](Agent before) {
            const Agent after = loaded.find(before.id());
            if (after && std::memcmp(before.block() + entity_offset, after.block() + entity_offset,
                                     target_.entity_size) != 0) {
                facts_.reassigned_handles.push_back(before.id());
            }
        });
    }

    void finish(std::vector<Diagnostic> global_losses) {
        target_.agent_being_loaded = {};
        std::ranges::move(shared_losses_, std::back_inserter(global_losses));
        std::ranges::move(groups_.warnings(), std::back_inserter(global_losses));
        for (const auto& [agent, migration] : wrapped_agents_) {
            start_wrappers_of(target_.population.agents.find(agent), target_.population, *migration,
                              target_.run);
        }
        // Last, so that they cannot crowd out the news of a lost value.
        for (const Diagnostics& warnings : tree_warnings_) {
            problems_.add_warnings(warnings);
        }
        facts_.diagnostics =
            with_losses(losses_.warnings(), with_losses(std::move(global_losses), problems_.diagnostics()));
        facts_.interrupted = std::move(interrupted_[Listing::Action]);
        std::ranges::move(interrupted_[Listing::GameParent], std::back_inserter(facts_.interrupted));
        facts_.interrupted_builtin_parents = std::move(interrupted_[Listing::BuiltinParent]);
    }

    [[nodiscard]] EntityId remapped(EntityId id) const {
        return rules_.remap_entity != nullptr ? (*rules_.remap_entity)(id) : id;
    }

    [[nodiscard]] std::string tree_path(SavedValue saved) const {
        const std::string& path = saved.text();
        return options_.remap_tree && !verdict_.is_refused() ? normal_path(options_.remap_tree(path)) : path;
    }

    [[nodiscard]] TreeLibrary::Loaded load_tree(const std::string& path) const {
        return verdict_.is_refused() ? TreeLibrary::Loaded{} : target_.library.load(path);
    }

    /// Returns null if the save is refused.
    std::unique_ptr<SavedTree> open_tree(SavedValue saved) {
        TreeLibrary& library = target_.library;
        const std::string path = tree_path(saved.at("path"));
        TreeLibrary::Loaded loaded = load_tree(path);
        if (!loaded.tree) {
            if (can_go_on(bytes_to_commit)) {
                facts_.diagnostics = std::move(loaded.diagnostics);
                verdict_.refuse("the save needs the tree " + in_quotes(path) + ", which does not load",
                                Error::BrokenTree);
            }
            return nullptr;
        }
        tree_warnings_.push_back(std::move(loaded.diagnostics));
        auto skeleton = std::make_unique<const Skeleton>(saved, *library.program(*loaded.tree),
                                                         library.catalog(), target_.entity_size);
        if (verdict_.is_refused()) {
            return nullptr;
        }
        warn_of_unsaved_memories(skeleton->program());
        return std::make_unique<SavedTree>(std::move(skeleton), *loaded.tree, library, save_.field_names(),
                                           rules_, losses_);
    }

    /// Release 1.0 wrote such saves.
    void warn_of_unsaved_memories(const Program& program) {
        for (const NodeIndex index : program.nodes_that_remember) {
            const Node& node = program.nodes[index];
            if (node.type->unsaved_storage() == "Memory") {
                problems_.warning(
                    node.location(),
                    in_quotes(node.type->name) + " forgets its Memory, which has no serialize function");
            }
        }
    }

    /// It marks them in `is_free`, which has an entry for each slot.
    Vector<std::uint32_t> read_free_slots(std::vector<bool>& is_free) const {
        Vector<std::uint32_t> free_slots;
        for (const SavedValue entry : save_.fields().find("free_slots").items()) {
            if (const auto index = entry.index_below(is_free.size(), "a free slot")) {
                verdict_.require(!is_free[*index], "a free slot");
                is_free[*index] = true;
                free_slots.push_back(*index);
            }
        }
        return free_slots;
    }

    /// Into `slot`, or any. Nothing is added unless all of the agent can be read.
    template <class PutEntity>
    AgentId add_agent(const RowHead& head, Unpacker& row, SavedTree& tree, Population& population,
                      std::optional<std::uint32_t> slot, const PutEntity& put_entity) {
        const Time clock = saved_clock_ - head.lag;
        verdict_.require(clock >= Time::zero() && clock < longest_time, "a clock");
        UnpackedJson extras;
        if (const Unpacker map = row.take(); map.peek().bits > 0) {
            Unpacker{map}.read(extras.json);
        }
        const SavedValue saved{extras.json, verdict_};
        const Schedule schedule{saved, clock};
        SavedBlock& old_block = tree.block;
        old_block.read(row, head.entries);
        header_of(old_block.data()).generator = head.generator;
        header_of(old_block.data()).clock_lag = population.now - clock;
        const Mailbox mail = read_mail(saved, target_.library.catalog(), rules_, [&](std::string why) {
            losses_.count(losses_.tally_of({*tree.skeleton->program().nodes.front().file},
                                           "a field of a pending event", std::move(why)));
        });
        const GroupId group{saved.find("group").number()};
        Group own_group = groups_.read(saved, population.now);
        const std::vector<Claim> claims = read_claims(saved, tree.migration.pairing().counterparts);
        if (!can_go_on(population.bytes_to_add(tree.index, group) + (slot ? 0 : bytes_to_commit))) {
            return {};
        }
        put_entity(old_block.data() + entity_offset);
        if (!slot) {
            fit_to_shared_keys(own_group);
            new_trees_.commit();
        }
        TreePool& tree_pool = population.tree_pools[tree.index];
        std::byte* const block = tree_pool.pool.allocate();
        ::new (block) BlockHeader{};
        const Agent agent = slot ? population.agents.occupy(*slot, block, tree.index)
                                 : population.agents.add(block, tree.index);
        header_of(old_block.data()).slot = agent.index;
        prune(agent.id(), tree, old_block);

        target_.run.use(*tree_pool.program);
        target_.run.block = block;
        target_.agent_being_loaded = agent.id();
        tree.migration.carry(old_block.hand_over(), target_.run);
        if (!options_.has_saved_requests) {
            wake_after_load(*tree_pool.program, block);
        }
        schedule.apply(population, agent, slot.has_value());
        if (!mail.empty()) {
            Mailbox& mailbox = agent.page->mailbox_to_fill(agent.lane());
            mailbox.post_all(mail);
            mailbox.renumber_reactions(tree.migration.pairing().counterparts);
        }
        if (group != GroupId::None || own_group.has_state()) {
            population.groups.join(agent.index, group);
        }
        population.equip(agent);
        population.entities.add(agent);
        if (group == GroupId::None && own_group.has_state()) {
            population.groups.of_member(agent.index).take_state_of(std::move(own_group));
        }
        // One agent that joins a living group asks for its places anew, since others may hold them by now.
        if (slot || group == GroupId::None) {
            restore_claims(claims, agent, population);
        }
        if (tree.migration.pairing().has_wrapping) {
            wrapped_agents_.emplace_back(agent.id(), &tree.migration);
        }
        return agent.id();
    }

    /// Brings the world's groups up to the trees that one agent has loaded, and the agent's own group with
    /// them.
    void fit_to_shared_keys(Group& own_group) {
        const std::vector<KeySlot> declared = target_.library.globals().shared_keys();
        shared_losses_ = groups_.keys(false).replace(declared, false, {&own_group, 1});
        std::ranges::move(
            target_.population.shared_keys.replace(declared, true, target_.population.groups.all()),
            std::back_inserter(shared_losses_));
    }

    void prune(AgentId agent, SavedTree& tree, SavedBlock& block) {
        const auto note = [&](NodeIndex index, Interruption if_paired) {
            const Node& node = tree.skeleton->program().nodes[index];
            const bool is_paired = tree.migration.pairing().counterparts[index] != no_node;
            interrupted_[listing_of(*node.type)].push_back(Access::make<InterruptedAction>(
                agent, node.info(), is_paired ? if_paired : Interruption::NodeRemoved));
        };
        tree.migration.prune(block.data(), nullptr,
                             [&](NodeIndex index) { note(index, Interruption::Displaced); });
        for (const NodeIndex index : block.restarted()) {
            note(index, Interruption::StateNotStored);
        }
    }

    const SaveContents& save_;
    Verdict& verdict_;
    MemoryCheck memory_;
    Time saved_clock_;
    const LoadTarget& target_;
    const LoadSaveOptions& options_;
    ReadRules rules_;
    LoadSaveFacts& facts_;
    TreeLibrary::Transaction new_trees_;
    SavedGroups groups_;
    std::vector<Diagnostic> shared_losses_;
    Problems problems_;
    std::vector<Diagnostics> tree_warnings_;
    Losses losses_;
    std::map<Listing, std::vector<InterruptedAction>> interrupted_;
    /// Their new parents start once they are in the world, with its globals.
    std::vector<std::pair<AgentId, const Migration*>> wrapped_agents_;
};

/// `otherwise` is the refusal of a save that holds something else.
bool require_holding(const SaveContents& save, std::string_view wanted, const char* otherwise) {
    const SavedValue holds = save.fields().at("holds");
    if (holds.text() != wanted) {
        holds.verdict().refuse(otherwise);
    }
    return !holds.verdict().is_refused();
}

}  // namespace

void load_world(std::span<const std::byte> save, const LoadTarget& target, const MakeEntity& make_entity,
                const LoadSaveOptions& options, LoadSaveFacts& facts) {
    const SaveContents contents{save, target.verdict};
    if (require_holding(contents, "world", "this is a save of one agent; use load_agent")) {
        Loader{contents, target, options, facts}.load_world(make_entity);
    }
}

void load_one_agent(std::span<const std::byte> save, const LoadTarget& target, const void* entity,
                    const LoadSaveOptions& options, LoadSaveFacts& facts) {
    const SaveContents contents{save, target.verdict};
    if (require_holding(contents, "agent", "this is a save of a world; use load_save")) {
        Loader{contents, target, options, facts}.load_one_agent(entity);
    }
}

}  // namespace graft::detail
