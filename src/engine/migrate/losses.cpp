#include "engine/migrate/losses.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <graft/detail/access.hpp>

#include "base/text.hpp"

namespace graft::detail {

Losses::Tally& Losses::tally_of(const Location& location, std::string what, std::string why) {
    return tallies_[{location.file, location.line, location.column, std::move(what), std::move(why)}];
}

Losses::Tally& Losses::tally_of_key(const Location& location, const std::string& name, std::string why) {
    return tally_of(location, "the written value of the key " + in_quotes(name), std::move(why));
}

void Losses::count(Tally& tally) const {
    if (std::exchange(tally.last_agent, agent_) != agent_) {
        ++tally.agents;
    }
}

std::vector<Diagnostic> Losses::warnings() const {
    std::vector<Diagnostic> list;
    for (const auto& [loss, tally] : tallies_) {
        const auto& [file, line, column, what, why] = loss;
        std::string message = what + " is lost for " + std::to_string(tally.agents);
        message.append(tally.agents == 1 ? " agent" : " agents").append(", because ").append(why);
        list.push_back(
            Access::make<Diagnostic>(Severity::Warning, Location{file, line, column}, std::move(message)));
    }
    return list;
}

Diagnostics with_losses(std::vector<Diagnostic> losses, const Diagnostics& others) {
    losses.insert(losses.end(), others.begin(), others.end());
    return Access::make<Diagnostics>(std::move(losses));
}

std::vector<Diagnostic> losses_in(const Diagnostics& diagnostics) {
    std::vector<Diagnostic> losses;
    // A file's own warnings have names.
    std::ranges::copy_if(diagnostics, std::back_inserter(losses), [](const Diagnostic& each) {
        return each.severity() == Severity::Warning && each.name().empty();
    });
    return losses;
}

}  // namespace graft::detail
