#include <graft/debug.hpp>

#include "arguments.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

/// `work` takes the WorldCall and the Debugger.
template <class Work>
graft_error with_debugger(graft_world* handle, const Work& work) {
    return in_world(handle, [&](const WorldCall& call) {
        call.refuse_from_callback();
        require(call.host().debugger != nullptr, "the debugger", "has not been started");
        return work(call, *call.host().debugger);
    });
}

debug::Options convert(const graft_debugger_options& given, HostedWorld& host) {
    debug::Options options{
        .port = given.port,
        .secret = std::string{optional_text(given.secret, "the secret")},
        .editable_folder = std::string{optional_text(given.editable_folder, "the folder")}};
    if (given.history != 0) {
        options.history = given.history;
    }
    if (given.agent_name != nullptr) {
        options.agent_name = [&host, name_of = given.agent_name](AgentId agent) {
            const Visit visit{host, Visit::Kind::Callback};
            return std::string{optional_text(name_of(host.options.user, agent.bits()), "the agent's name")};
        };
    }
    return options;
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_debugger_start(graft_world* world, const graft_debugger_options* options) {
    return in_world(world, [&](const WorldCall& call) -> graft_error {
        call.refuse_from_callback();
        require(call.host().debugger == nullptr, "the debugger", "has been started already");
        const graft_debugger_options given = sized(options, "the options");
        auto debugger = std::make_shared<debug::Debugger>(call.world(), convert(given, call.host()));
        if (!*debugger) {
            return fail(GRAFT_PORT_TAKEN, "cannot listen on the port " + std::to_string(given.port));
        }
        call.host().debugger = std::move(debugger);
        return GRAFT_OK;
    });
}

graft_error graft_debugger_stop(graft_world* world) {
    return with_debugger(
        world, [](const WorldCall& call, debug::Debugger& /*debugger*/) { call.host().debugger.reset(); });
}

graft_error graft_debugger_url(graft_world* world, graft_agent agent, const char** url) {
    return with_debugger(world, [&](const WorldCall& call, debug::Debugger& debugger) {
        call.give_text(Loan::Url, agent != 0 ? debugger.url(AgentId::from_bits(agent)) : debugger.url(), url);
    });
}

graft_error graft_debugger_record(graft_world* world, graft_agent agent) {
    return with_debugger(world, [&](const WorldCall& /*call*/, debug::Debugger& debugger) {
        return debugger.record(AgentId::from_bits(agent));
    });
}

graft_error graft_debugger_recording(graft_world* world, graft_agent agent, const char** text) {
    return with_debugger(world, [&](const WorldCall& call, debug::Debugger& debugger) {
        call.give_text(Loan::Recording, debugger.recording(AgentId::from_bits(agent)), text);
    });
}

graft_error graft_debugger_serve(graft_world* world) {
    return with_debugger(world,
                         [](const WorldCall& /*call*/, debug::Debugger& debugger) { debugger.serve(); });
}
