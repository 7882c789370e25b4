#include "world/core/reporter.hpp"

#include <utility>

#include "base/generator.hpp"
#include "base/text.hpp"

namespace graft::detail {

void Reporter::tell_observers(ObservedLog::Line line) {
    line.text = printable(line.text);
    const CallRule rule = gate_.rule(Call::Publish);
    if (rule.is(CallTiming::Now)) {
        observed_.add(std::move(line));
    } else if (rule.is(CallTiming::Held)) {
        jobs_.hold([this, held = std::move(line)] { observed_.add(held); });
    }
}

void Reporter::write(LogLevel level, std::string line, AgentId about) {
    if (const AgentId agent = observed_.subject(about)) {
        tell_observers({agent, level, line});
    }
    const CallRule rule = gate_.rule(Call::Publish);
    if (rule.is(CallTiming::Now)) {
        log_.write(level, line);
    } else if (rule.is(CallTiming::Held)) {
        jobs_.hold([this, level, held = std::move(line)] { log_.write(level, held); });
    }
}

void Reporter::hold_fault(LogLevel level, std::uint64_t key, std::string line) {
    jobs_.hold([this, level, key, held = std::move(line)] {
        if (const std::uint64_t count = faults_.count(key); count > 0) {
            log_.write(level, with_count(held, count));
        }
    });
}

std::string Reporter::with_count(const std::string& line, std::uint64_t count) {
    return count == 1 ? line : line + " (" + std::to_string(count) + " times so far)";
}

Result Reporter::refuse(Error error, std::string_view call, std::string_view subject, std::string_view detail,
                        AgentId about) {
    const Result result{error};
    const std::uint64_t key =
        combine(combine(name_hash(call), name_hash(subject)), static_cast<std::uint64_t>(error));
    write_fault(
        LogLevel::Error, key,
        [&] {
            return std::string{call} + '(' + (subject.empty() ? "" : in_quotes(subject)) +
                   ") was refused: " + std::string{detail.empty() ? result.message() : detail};
        },
        about);
    return result;
}

void Reporter::report_node(const Node& node, AgentId agent, Notice notice, std::string_view text,
                           std::string_view subject) {
    const auto describe = [&] {
        const std::string id = node.identity.id.empty() ? "" : " (id " + in_quotes(node.identity.id) + ')';
        return to_string(node.location()) + ": agent " + std::to_string(agent.bits()) + ": " +
               (notice == Notice::Message ? "" : in_quotes(node.type->name) + id + ' ') + std::string{text};
    };
    if (notice == Notice::Message) {
        write(LogLevel::Info, describe(), agent);
        return;
    }
    std::uint64_t key = combine(name_hash(*node.file), name_hash(subject));
    for (const int part : {node.line, node.column, static_cast<int>(notice)}) {
        key = combine(key, static_cast<std::uint64_t>(part));
    }
    write_fault(notice >= Notice::Threw ? LogLevel::Error : LogLevel::Warning, key, describe, agent);
}

}  // namespace graft::detail
