#include "world/core/event_delivery.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

/// Returns false if the event must be refused.
bool make_room_for(Event event, Mailbox& mailbox, const Program& program, Reporter& reporter) {
    if (mailbox.size() < limits::event_quota) {
        return true;
    }
    const auto is_named = [&](const Letter& letter) { return program.names(letter.event); };
    const std::span<const Letter> letters = mailbox.letters();
    if (!program.names(event) ||
        static_cast<std::size_t>(std::ranges::count_if(letters, is_named)) >= limits::event_quota) {
        return false;
    }
    if (mailbox.size() >= limits::pending_events) {
        // Only an edit that stops naming events which are pending can fill both quotas with unnamed ones.
        mailbox.erase(
            static_cast<std::size_t>(std::ranges::find_if_not(letters, is_named) - letters.begin()));
        reporter.write_fault(LogLevel::Warning, name_hash("displaced event"), [] {
            return std::string{
                "an event that an agent's tree does not name was dropped, to make room for one that it does"};
        });
    }
    return true;
}

bool try_to_deliver(WorldParts& world, Agent agent, Event event, std::span<const NamedValue> fields) {
    if (PendingReset* reset = world.reset_to_survive(agent)) {
        if (!make_room_for(event, reset->events, *world.population.tree_pools[reset->tree].program,
                           world.reporter)) {
            return false;
        }
        reset->events.post(event, fields);
        return true;
    }
    if (world.current_ticker().is_before(agent)) {
        world.population.broadcasts.deliver_to(agent);
    }
    AgentPage& page = *agent.page;
    if ((page.has_mail & agent.bit()) != 0) {
        if ((page.full_of_named_events & agent.bit()) != 0) {
            return false;
        }
        const Program& program = world.population.program_of(agent);
        if (!make_room_for(event, page.mailbox(agent.lane()), program, world.reporter)) {
            page.full_of_named_events |= program.names(event) ? agent.bit() : 0;
            return false;
        }
    }
    world.current_ticker().notice_change_to(agent);
    page.mailbox_to_fill(agent.lane()).post(event, fields);
    return true;
}

/// A sender's fields have been checked against its own tree, which the recipient's may not agree with.
void warn_of_undeclared_fields(Event event, std::span<const NamedValue> fields, const Program& program,
                               Reporter& reporter) {
    const EventDeclaration* const declaration = program.declaration_of(event);
    const auto is_declared = [&](const NamedValue& field) {
        return std::ranges::count(declaration->fields, field.name(), &EventDeclaration::Field::hash) > 0;
    };
    if (declaration != nullptr && !std::ranges::all_of(fields, is_declared)) {
        reporter.write_fault(LogLevel::Warning, Access::hash(event) + 1, [&] {
            return to_string(declaration->location) + ": the event " + in_quotes(declaration->name) +
                   " came with a field that is not declared here, and so is lost; declare it as its sender "
                   "does";
        });
    }
}

std::string why_nobody_is(EntityId entity, const WorldParts& world) {
    if (!world.id_of_entity) {
        return "the game has not said which entity each agent is; call World::set_entity_ids()";
    }
    return entity == EntityId::None
               ? "it was sent to none"
               : "no agent is the entity " + std::to_string(static_cast<std::uint64_t>(entity));
}

/// Calls `visit(Agent)` for each, and warns if there is none.
template <class Visit>
void for_each_agent_of(WorldParts& world, EntityId entity, Event event, const Visit& visit) {
    bool has_any = false;
    if (world.id_of_entity) {
        world.reporter.call_game("the function given to set_entity_ids", [&] {
            world.population.entities.for_each_agent_of(entity, world.population.agents, world.id_of_entity,
                                                        [&](Agent agent) {
                                                            has_any = true;
                                                            visit(agent);
                                                        });
        });
    }
    if (!has_any) {
        world.reporter.write_fault(LogLevel::Warning, ~Access::hash(event), [&] {
            return "the event " + in_quotes(event.name()) + " reached nobody, because " +
                   why_nobody_is(entity, world);
        });
    }
}

/// A quiet node of the game's may ask for any event, an observer shows them all, and a misspelt one needs its
/// warning.
bool may_be_owed(WorldParts& world, const Program& program, Event event) {
    return world.gate.rule(Call::Tick).is(CallTiming::Now) && !world.population.broadcasts.is_full() &&
           !program.names(event) && !program.has_quiet_game_nodes && world.subscriptions.all().empty() &&
           world.unknown_events.has_judged(event);
}

/// Calls `visit(Agent)` for each but the sleepers that are only owed the event, and returns whether there are
/// any of those.
template <class Visit>
bool for_each_agent_of(WorldParts& world, TreeIndex tree, Event event, std::span<const NamedValue> fields,
                       const Visit& visit) {
    Population& population = world.population;
    const bool may_owe = may_be_owed(world, *population.tree_pools[tree].program, event);
    Lanes any_owed = 0;
    const Vector<Lanes>& members = population.agents.lanes_of_tree(tree);
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        Lanes lanes = members[index];
        if (lanes != 0 && may_owe) {
            const AgentPage& page = population.agents.page(index);
            const Lanes sleepers = lanes & page.active & ~page.awake & ~page.throttled;
            population.broadcasts.owe(index, sleepers);
            any_owed |= sleepers;
            lanes &= ~sleepers;
        }
        for_each_lane(lanes,
                      [&](unsigned lane) { visit(population.agents.at((index * lanes_per_page) + lane)); });
    }
    // It comes last, since the visits have given the others what they were owed before.
    if (any_owed != 0) {
        population.broadcasts.add(tree, event, fields);
    }
    return any_owed != 0;
}

/// The same for a base and its variants.
template <class Visit>
bool for_each_agent_of_family(WorldParts& world, TreeIndex base, Event event,
                              std::span<const NamedValue> fields, const Visit& visit) {
    if (!world.resets.empty()) {
        // An agent that is about to change its tree counts as one of the new tree's.
        world.population.agents.for_each([&](Agent agent) {
            const PendingReset* reset = world.reset_to_survive(agent);
            if (world.library.base_of(reset != nullptr ? reset->tree : agent.slot().tree) == base) {
                visit(agent);
            }
        });
        return false;
    }
    bool is_any_owed = for_each_agent_of(world, base, event, fields, visit);
    for (TreeIndex tree = 0; world.population.has_mount_sites && tree < world.library.size(); ++tree) {
        if (tree != base && world.library.base_of(tree) == base) {
            is_any_owed = for_each_agent_of(world, tree, event, fields, visit) || is_any_owed;
        }
    }
    return is_any_owed;
}

/// The same for any recipient.
template <class Visit>
bool for_each_recipient(WorldParts& world, Recipient recipient, Event event,
                        std::span<const NamedValue> fields, const Visit& visit) {
    const Population& population = world.population;
    switch (recipient.kind) {
        case Recipient::Kind::Agent:
            visit(population.agents.find(AgentId::from_bits(recipient.bits)));
            break;
        case Recipient::Kind::Entity:
            for_each_agent_of(world, EntityId{recipient.bits}, event, visit);
            break;
        case Recipient::Kind::Group:
            for (const SlotIndex member : population.groups.members_of(GroupId{recipient.bits})) {
                visit(population.agents.at(member));
            }
            break;
        case Recipient::Kind::OthersInGroup: {
            const SlotIndex sender = population.agents.find(AgentId::from_bits(recipient.bits)).index;
            for (const SlotIndex member : population.groups.members_of(population.groups.id_of(sender))) {
                if (member != sender) {
                    visit(population.agents.at(member));
                }
            }
            break;
        }
        case Recipient::Kind::Tree:
            return for_each_agent_of_family(world, static_cast<TreeIndex>(recipient.bits), event, fields,
                                            visit);
    }
    return false;
}

}  // namespace

Result deliver_event(WorldParts& world, Recipient recipient, Event event, std::span<const NamedValue> fields,
                     std::string_view call) {
    bool has_reached_any = false;
    std::size_t missed = 0;
    AgentId first_missed;
    const Program* checked = nullptr;
    const bool is_any_owed = for_each_recipient(world, recipient, event, fields, [&](Agent agent) {
        if (const Program& program = world.population.program_of(agent);
            !fields.empty() && recipient.kind != Recipient::Kind::Agent &&
            std::exchange(checked, &program) != &program) {
            warn_of_undeclared_fields(event, fields, program, world.reporter);
        }
        if (try_to_deliver(world, agent, event, fields)) {
            has_reached_any = true;
        } else if (missed++ == 0) {
            first_missed = agent.id();
        }
    });
    if (missed == 0) {
        return {};
    }
    if (!has_reached_any && !is_any_owed) {
        return world.reporter.refuse(Error::TooManyEvents, call, {}, {}, first_missed);
    }
    world.reporter.write_fault(
        LogLevel::Error, Access::hash(event),
        [&] {
            return std::string{call} + '(' + in_quotes(event.name()) + ") missed agent " +
                   std::to_string(first_missed.bits()) +
                   (missed > 1 ? " and " + std::to_string(missed - 1) + " more" : "") + ": " +
                   std::string{Result{Error::TooManyEvents}.message()};
        },
        first_missed);
    return {};
}

}  // namespace graft::detail
