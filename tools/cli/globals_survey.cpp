#include "globals_survey.hpp"

#include "base/text.hpp"
#include "language/lint/linted_tree.hpp"

namespace graft::cli {

void GlobalsSurvey::add(const std::string& game, const std::vector<detail::KeyDeclaration>& globals,
                        detail::Problems& problems) {
    constexpr detail::Warning kind = detail::Warning::GlobalsDisagree;
    for (const auto& [field, initial] : globals) {
        if (silences(field, kind)) {
            continue;
        }
        const Declaration own{initial, field.name_location()};
        const Declaration& first = first_.try_emplace({game, std::string{field.name()}}, own).first->second;
        if (!first.initial.equals(initial)) {
            problems.warning(
                kind, own.location,
                "the global " + detail::in_quotes(field.name()) + " has another " +
                    (&first.initial.type() == &initial.type() ? "default" : "type") +
                    " in another tree, so no world can load both; make them agree, or rename one",
                {{"the other is", first.location}});
        }
    }
}

}  // namespace graft::cli
