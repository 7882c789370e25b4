#include "reports.hpp"

namespace graft::c {
namespace {

static_assert(static_cast<int>(ReloadOutcome::Deferred) == GRAFT_DEFERRED);

graft_report& begin_report(graft_outcome outcome, std::string_view summary, const Diagnostics& diagnostics,
                           Arena& arena) {
    graft_report& report = arena.keep(graft_report{});
    report.outcome = outcome;
    report.summary = arena.text(summary);
    report.text = arena.text(diagnostics.to_string());
    arena.list(diagnostics, report.diagnostics, report.diagnostic_count, [&](const Diagnostic& each) {
        const Location& place = each.location();
        return graft_diagnostic{arena.text(each.message()),
                                arena.text(each.name()),
                                arena.text(place.file),
                                place.line,
                                place.column,
                                each.severity() == Severity::Error ? GRAFT_ERROR : GRAFT_WARNING};
    });
    return report;
}

}  // namespace

graft_node describe(const NodeInfo& node, Arena& arena) {
    const Location& place = node.location();
    return {
        0, arena.text(node.type()), arena.text(node.id()), arena.text(place.file), place.line, place.column,
        1};
}

const graft_report& describe(const LoadResult& result, Arena& arena) {
    return begin_report(result ? GRAFT_APPLIED : GRAFT_REFUSED, "", result.diagnostics(), arena);
}

const graft_report& describe(const ReloadReport& report, Arena& arena) {
    graft_report& given = begin_report(static_cast<graft_outcome>(report.outcome()), report.summary(),
                                       report.diagnostics(), arena);
    const auto file = [&](const std::string& path) { return arena.text(path); };
    const auto action = [&](const ReloadedAction& each) {
        graft_node node = describe(each.node(), arena);
        node.agent_count = static_cast<std::int32_t>(each.agent_count());
        return node;
    };
    arena.list(report.applied_files(), given.applied_files, given.applied_file_count, file);
    arena.list(report.refused_files(), given.refused_files, given.refused_file_count, file);
    arena.list(report.kept(), given.kept, given.kept_count, action);
    arena.list(report.halted(), given.stopped, given.stopped_count, action);
    return given;
}

const graft_report& describe(const LoadSaveResult& result, Arena& arena) {
    graft_report& given =
        begin_report(result ? GRAFT_APPLIED : GRAFT_REFUSED, result.message(), result.diagnostics(), arena);
    arena.list(result.interrupted(), given.stopped, given.stopped_count, [&](const InterruptedAction& each) {
        graft_node node = describe(each.node(), arena);
        node.agent = each.agent().bits();
        return node;
    });
    arena.list(result.reassigned_handles(), given.reassigned, given.reassigned_count,
               [](AgentId agent) { return agent.bits(); });
    return given;
}

}  // namespace graft::c
