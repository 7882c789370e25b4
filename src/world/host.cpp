// What running nodes ask of their world.
#include <utility>

#include "base/generator.hpp"
#include "base/text.hpp"
#include "world/world_core.hpp"

namespace graft::detail {

void WorldCore::report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept {
    const Node& source = run.program->nodes[node];
    const auto describe = [&] {
        const std::string id =
            source.identity.id.empty() ? "" : " (id " + in_quotes(source.identity.id) + ')';
        return to_string(source.location()) + ": agent " + std::to_string(run.agent.bits()) + ": " +
               (notice == Notice::Message ? "" : in_quotes(source.type->name) + id + ' ') + std::string{text};
    };
    if (notice == Notice::Message) {
        log_.write(LogLevel::Info, describe());
        return;
    }
    const std::uint64_t place =
        combine(combine(name_hash(*source.file), static_cast<std::uint64_t>(source.line)),
                static_cast<std::uint64_t>(source.column));
    const bool is_error = notice == Notice::Threw || notice == Notice::NoSuchChild;
    log_.write_fault(is_error ? LogLevel::Error : LogLevel::Warning,
                     combine(place, static_cast<std::uint64_t>(notice)), describe);
}

Result WorldCore::send_from(Execution& /*run*/, AgentId agent, Event event) {
    return send(agent, event);
}

void WorldCore::write_global(Execution& /*run*/, const KeyRef& key, const void* value) {
    set_global(key, value);
}

void WorldCore::defer_from(Execution& /*run*/, std::function<void()> work) {
    deferred_.push_back(std::move(work));
}

void WorldCore::set_global(const KeyRef& key, const void* value) {
    if (!pages_watching_globals_.empty() && !key.type->ops->equal(key.global, value)) {
        for (AgentPage* page : pages_watching_globals_) {
            page->wake_all(page->watching_globals);
            page->is_listed_as_watching = false;
        }
        pages_watching_globals_.clear();
    }
    key.type->ops->assign(key.global, value);
}

}  // namespace graft::detail
