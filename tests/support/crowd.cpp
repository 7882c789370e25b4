#include "support/crowd.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/exceptions.hpp"
#include "base/generator.hpp"

namespace graft::testing {

namespace {

std::uint64_t fate_of(EntityId entity, const Context& context, std::string_view call) {
    const auto time = static_cast<std::uint64_t>(context.time().count());
    return detail::combine(detail::combine(detail::name_hash(call), time),
                           static_cast<std::uint64_t>(entity));
}

/// The base of actions that tell the journal when they begin and end.
struct Journaled {
    Journal* journal = nullptr;

    struct State {
        std::uint64_t action = 0;
        int ticks = 0;
        std::string diary;

        void serialize(Archive& archive) {
            archive.field("ticks", ticks);
            archive.field("diary", diary);
        }
    };

    void start(EntityId entity, Context& context, State& state) const {
        state.action = journal->begin_action();
        journal->note(entity, context, "start");
        state.diary = "begun when the clock read " + std::to_string(context.time().count());
    }

    void halt(EntityId entity, Context& context, State& state) const {
        journal->end_action(state.action);
        journal->note(entity, context, "halt " + state.diary);
    }

    /// Counts a tick. True if it is the last.
    bool advance(EntityId entity, Context& context, State& state, int limit) const {
        const bool is_last = ++state.ticks >= limit;
        journal->note(entity, context, "tick " + std::to_string(state.ticks) + ' ' + state.diary);
        if (is_last) {
            journal->end_action(state.action);
        }
        return is_last;
    }
};

struct Work : Journaled {
    Param<int> ticks;

    Status tick(EntityId entity, Context& context, State& state) const {
        if (!advance(entity, context, state, ticks.get(context))) {
            return Status::Running;
        }
        return context.random() < 0.7 ? Status::Success : Status::Failure;
    }
};

struct Nap : Journaled {
    Param<double> seconds;

    Outcome tick(EntityId entity, Context& context, State& state) const {
        return advance(entity, context, state, 3) ? Status::Success : context.sleep_for(seconds.get(context));
    }
};

struct Doze : Journaled {
    Outcome tick(EntityId entity, Context& context, State& state) const {
        return advance(entity, context, state, 2) ? Status::Failure : context.sleep();
    }
};

struct Ask : Journaled {
    Outcome tick(EntityId entity, Context& context, State& state) const {
        const std::optional<Status> answer = context.answer();
        if (advance(entity, context, state, answer ? 0 : 3)) {
            return answer.value_or(Status::Failure);
        }
        const Ticket ticket = context.ticket();
        if (journal->keeps_trace) {
            journal->tickets.push_back(ticket);
        }
        return context.sleep();
    }
};

/// Now and then refuses its child, without having said so.
struct Fickle {
    Journal* journal = nullptr;

    Status tick(EntityId entity, Context& context, Child child) const {
        journal->note(entity, context, "fickle");
        return context.is_starting() && fate_of(entity, context, "mood") % 2 == 0 ? Status::Failure
                                                                                  : child.tick();
    }
};

struct Tally {
    std::size_t count = 0;
    void serialize(Archive& archive) { archive.value(count); }
};

struct Sense {
    Journal* journal = nullptr;
    using Memory = Tally;

    void tick(EntityId entity, Context& context, Tally& runs) const {
        journal->note(entity, context, "sense");
        context.blackboard().set("flag", ++runs.count % 2 == 0);
    }
};

struct Twice {
    Journal* journal = nullptr;
    using State = Tally;

    Status tick(EntityId entity, Context& context, Child child, Tally& finishes) const {
        const Status status = child.tick();
        journal->note(entity, context, "twice");
        return status != Status::Running && ++finishes.count == 2 ? status : Status::Running;
    }
};

struct TakeTurns {
    using Memory = Tally;

    static Status tick(Children children, Tally& next) {
        if (children.size() == 0) {
            return Status::Failure;
        }
        const std::size_t index = children.running().value_or(next.count % children.size());
        next.count = index + 1;
        return children[index].tick();
    }

    static void reloaded(Tally& next, const ChildMap& children) {
        next.count = children(next.count).value_or(0);
    }
};

template <class Action>
Action writing_to(Journal& journal) {
    Action action;
    action.journal = &journal;
    return action;
}

void expect(bool holds, const std::string& complaint) {
    if (!holds) {
        throw std::logic_error{complaint};
    }
}

GroupId any_group(Dice& dice) {
    return GroupId{dice.one_of({0U, 1U, 1U, 1U, 2U})};
}

TreeId load_tree(World<>& world, const char* path) {
    const LoadResult loaded = world.load(path);
    expect(static_cast<bool>(loaded), loaded ? "" : loaded.diagnostics().to_string());
    return *loaded;
}

}  // namespace

void Journal::note(EntityId entity, const Context& context, const std::string& call) {
    if (keeps_trace) {
        trace += std::to_string(context.agent().bits()) + " at " + std::to_string(context.time().count()) +
                 " after " + std::to_string(to_time(context.dt()).count()) + ": " + call + '\n';
    }
    if (throws && detail::catches_exceptions() && fate_of(entity, context, call) % 12 == 0) {
        throw std::runtime_error{"bad luck"};
    }
}

std::uint64_t Journal::begin_action() {
    if (keeps_trace) {
        open_actions.insert(++actions_begun);
    }
    return actions_begun;
}

void Journal::end_action(std::uint64_t action) {
    ended_twice += 1 - open_actions.erase(action);
}

Crowd::Crowd(const TreeFiles& files, std::size_t agents, WorldOptions options)
    : options_(std::move(options)) {
    registry_.action<Work>("Work", writing_to<Work>(journal)).param("ticks", &Work::ticks);
    registry_.action<Nap>("Nap", writing_to<Nap>(journal)).param("seconds", &Nap::seconds);
    registry_.action<Doze>("Doze", writing_to<Doze>(journal));
    registry_.action<Ask>("Ask", writing_to<Ask>(journal));
    registry_.decorator<Fickle>("Fickle", {&journal});
    registry_.service<Sense>("Sense", {&journal});
    registry_.decorator<Twice>("Twice", {&journal});
    registry_.composite<TakeTurns>("TakeTurns");
    registry_.condition("Lucky", [this](EntityId entity, Context& context) {
        journal.note(entity, context, "lucky");
        return fate_of(entity, context, "luck") % 2 == 0;
    });
    options_.files = files_;
    options_.on_log = [this](LogLevel level, std::string_view line) {
        // Only what Log nodes say, and without their places, which white space moves.
        if (level == LogLevel::Info && journal.keeps_trace) {
            journal.trace += std::string{line.substr(line.find(' '))} + '\n';
        }
    };
    world_.emplace(registry_, options_);
    reload(files);
    Dice dice{agents};
    for (std::size_t index = 0; index < agents; ++index) {
        spawn(dice);
    }
}

TreeId Crowd::any_tree(Dice& dice) {
    return load_tree(world(), dice.one_of({"a.tree.json", "b.tree.json"}));
}

void Crowd::spawn(Dice& dice) {
    const TreeId tree = any_tree(dice);
    const std::uint64_t seed = dice.bits();
    const AgentId agent = world().spawn(tree, EntityId{seed | 1U}, {.seed = seed, .group = any_group(dice)});
    hand_over_tree(agent, dice);
}

void Crowd::hand_over_tree(AgentId agent, Dice& dice) {
    world().blackboard(agent).set(
        "use", TreePath{dice.one_of({"sub.tree.json", "sub.tree.json", "b.tree.json", "no.tree.json", ""})});
}

void Crowd::meddle(Dice& dice) {
    while (dice.one_in(2)) {
        const std::vector<AgentId> agents = world().agents();
        if (agents.empty() || dice.one_in(12)) {
            spawn(dice);
        } else {
            meddle_with(agents[dice.below(agents.size())], dice);
        }
    }
}

void Crowd::meddle_with(AgentId agent, Dice& dice) {
    switch (dice.below(21)) {
        case 0:
            world().remove(agent);
            break;
        case 1:
            world().reset(agent);
            break;
        case 2:
            world().set_tree(agent, any_tree(dice));
            break;
        case 3:
            world().pause(agent);
            break;
        case 4:
        case 5:
            world().resume(agent);
            break;
        case 6:
            world().set_tick_interval(agent, dice.one_of({1U, 2U, 3U}));
            break;
        case 7:
            world().wake(agent);
            answer_tickets_of(agent);
            break;
        case 8:
            world().blackboard(agent).set("flag", dice.one_in(2));
            break;
        case 9:
            world().blackboard(agent).set("n", dice.below(4));
            break;
        case 10:
            world().globals().set("alarm", dice.below(4));
            break;
        case 11:
            world().send(agent, "Hit",
                         {{"amount", dice.below(4)}, {"note", "a note that does not fit in place"}});
            break;
        case 12:
        case 13:
            world().send(agent, dice.one_of({"Hit", "Noise"}));
            break;
        default:
            meddle_with_game_layer(agent, dice);
    }
}

void Crowd::meddle_with_game_layer(AgentId agent, Dice& dice) {
    const std::vector<AgentId> agents = world().agents();
    const EntityId other = world().entity(agents[dice.below(agents.size())]).value_or(EntityId::None);
    switch (dice.below(8)) {
        case 0:
            world().set_group(agent, any_group(dice));
            break;
        case 1:
            world().set_time_scale(agent, dice.one_of({0.0, 1.0 / 3, 1.0, 2.5}));
            break;
        case 2:
            hand_over_tree(agent, dice);
            break;
        case 3:
            world().blackboard(agent).set("foe", other);
            break;
        case 4:
            world().forget_entity(other);
            break;
        case 5:
            world().shared(GroupId{1}).set("alert", dice.below(4));
            break;
        case 6:
            world().reset_group(GroupId{1});
            break;
        default:
            world().send_to_group(GroupId{1}, "Noise");
    }
}

void Crowd::answer_tickets_of(AgentId agent) {
    for (const Ticket ticket : journal.tickets) {
        if (ticket.agent == agent) {
            world().wake(ticket);
        }
    }
}

std::string Crowd::play_turn(std::uint64_t seed) {
    Dice dice{seed};
    meddle(dice);
    world().tick(dice.one_of({0.0, 0.05, 0.1, 0.1, 0.1, 1.0 / 3, 1.5}));
    for (const AgentId agent : world().agents()) {
        const std::optional<Status> status = world().status(agent);
        journal.trace += std::string{status ? to_string(*status) : "new"} + ' ';
    }
    return std::exchange(journal.trace, {});
}

ReloadReport Crowd::reload(const TreeFiles& files) {
    for (const auto& [path, text] : files) {
        files_->write(path, text);
    }
    ReloadReport report = world().reload();
    expect(static_cast<bool>(report), report.diagnostics().to_string());
    return report;
}

void Crowd::move_to_new_world() {
    const SaveResult save = world().save();
    world().discard_agents();
    world_.emplace(registry_, options_);
    const LoadSaveResult loaded = world().load_save(save.bytes(), {.has_saved_requests = true});
    // A tree's own warnings have names; those about lost values have none.
    const bool lost_values =
        std::ranges::any_of(loaded.diagnostics(), [](const Diagnostic& each) { return each.name().empty(); });
    expect(loaded && loaded.interrupted().empty() && !lost_values,
           "the save did not load whole: " + loaded.message() + loaded.diagnostics().to_string());
}

std::size_t Crowd::running_actions() {
    std::size_t count = 0;
    for (const AgentId agent : world().agents()) {
        for (const NodeInfo& action : world().running_actions(agent)) {
            count += std::set<std::string>{"Work", "Nap", "Doze", "Ask"}.count(action.type());
        }
    }
    return count;
}

}  // namespace graft::testing
