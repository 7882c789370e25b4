#include "world/world_core.hpp"

#include <utility>

#include "base/generator.hpp"
#include "base/text.hpp"
#include "program/block.hpp"

namespace graft::detail {

WorldCore::WorldCore(const Catalog& catalog, std::size_t entity_size, WorldOptions options)
    : log_(options),
      library_(catalog, entity_size, options),
      entity_size_(entity_size),
      on_reload_(std::move(options.on_reload)) {
    worker_.host = this;
}

WorldCore::~WorldCore() {
    agents_.for_each([this](Agent agent) { destroy_block(program_of(agent), agent.block()); });
}

TreeId WorldCore::tree_id(TreeIndex index) {
    TreeId tree;
    Access::number(tree) = index + 1;
    return tree;
}

Agent WorldCore::find(AgentId id, std::string_view call) {
    const Agent agent = agents_.find(id);
    if (!agent) {
        refuse(Error::StaleAgent, call);
    }
    return agent;
}

std::optional<TreeIndex> WorldCore::find(TreeId tree, std::string_view call) {
    if (!tree || Access::number(tree) > herds_.size()) {
        refuse(Error::UnknownTree, call);
        return std::nullopt;
    }
    return Access::number(tree) - 1;
}

Result WorldCore::refuse(Error error, std::string_view call, std::string_view subject,
                         std::string_view detail) {
    const Result result{error};
    const std::uint64_t key =
        combine(combine(name_hash(call), name_hash(subject)), static_cast<std::uint64_t>(error));
    log_.write_fault(LogLevel::Error, key, [&] {
        return std::string{call} + '(' + (subject.empty() ? "" : in_quotes(subject)) +
               ") was refused: " + std::string{detail.empty() ? result.message() : detail};
    });
    return result;
}

void WorldCore::run_or_defer(std::function<void()> work) {
    if (is_busy_) {
        deferred_.push_back(std::move(work));
    } else {
        run_outermost(work);
    }
}

Result WorldCore::run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work) {
    if (!find(id, call)) {
        return Result{Error::StaleAgent};
    }
    run_or_defer([this, id, work = std::move(work)] {
        if (const Agent agent = agents_.find(id)) {
            work(agent);
        }
    });
    return {};
}

void WorldCore::run_deferred() {
    while (!deferred_.empty()) {
        const std::function<void()> work = std::move(deferred_.front());
        deferred_.pop_front();
        call_game("a function given to Context::defer", work);
    }
}

}  // namespace graft::detail
