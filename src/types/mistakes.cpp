#include "types/mistakes.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "base/text.hpp"
#include "types/words.hpp"

namespace graft::detail {
namespace {

class DefinitionChecker {
public:
    DefinitionChecker(const NodeDefinition& type, const Catalog& catalog) : type_(type), catalog_(catalog) {}

    std::vector<std::string> run() && {
        std::set<std::string_view> seen;
        for (const ParamDefinition& param : type_.params) {
            const std::string_view fault =
                seen.insert(param.name).second ? fault_of(param) : "is declared twice";
            if (!fault.empty()) {
                mistakes_.push_back("the param " + in_quotes(param.name) + " of " + in_quotes(type_.name) +
                                    ' ' + std::string{fault});
            }
        }
        for (const ParamDefinition& param : type_.params) {
            if (!param.needs.empty()) {
                require_param(param.needs);
            }
        }
        check_storage();
        check_traits(type_.traits);
        return std::move(mistakes_);
    }

private:
    void require(bool holds, const std::string& otherwise) {
        if (!holds) {
            mistakes_.push_back(in_quotes(type_.name) + ' ' + otherwise);
        }
    }

    [[nodiscard]] std::string_view fault_of(const ParamDefinition& param) const {
        const ValueType* type = catalog_.type_of(param);
        if (type == nullptr) {
            return param.inlined.connect != nullptr
                       ? "has a C++ type that is not registered; call Registry::value_type for it"
                       : "has a type that is not registered; call Registry::add_value_type for it";
        }
        if (param.default_value != nullptr && param.form > ParamForm::Literal) {
            return "has a default, which its form cannot have";
        }
        if ((!param.choices.empty() || param.keeps != ParamKeeps::Nothing) &&
            (param.inlined.connect != nullptr || param.default_value != nullptr)) {
            return "has choices or keeps a value, so it must be a DynamicParam without a default";
        }
        const ValueKind kind = type->id.kind;
        if (kind != ValueKind::Int && kind != ValueKind::Float) {
            return param.min || param.max ? "has a range, but is not a number" : "";
        }
        if (param.min && param.max && *param.min > *param.max) {
            return "has a min above its max";
        }
        if (param.default_value == nullptr) {
            return "";
        }
        const double value = number_at(param.default_value, kind);
        return value >= param.min.value_or(value) && value <= param.max.value_or(value)
                   ? ""
                   : "has a default outside its range";
    }

    void check_storage() {
        for (const auto* storage : {&type_.state_type, &type_.memory_type}) {
            if (*storage && !is_storable((*storage)->type)) {
                require(false, "has a State or Memory that needs " + std::string{storable_in_words});
            }
        }
        const bool can_run = type_.kind != NodeKind::Condition && type_.kind != NodeKind::Service;
        require(can_run || (!type_.state_type && type_.start == nullptr && type_.halt == nullptr),
                "never runs, so it has no State, start or halt");
        require(!type_.can_sleep || (type_.kind == NodeKind::Action && !type_.is_instant),
                "is no action that runs, so it cannot sleep");
        require(type_.kind != NodeKind::Condition || !type_.memory_type,
                "is a condition, so it has no Memory");
    }

    void check_traits(const NodeTraits& traits) {
        require(type_.kind == NodeKind::Composite || !(traits.takes_abort || traits.takes_weights ||
                                                       traits.watches_guards || traits.runs_one_child),
                "has traits that only a composite can have");
        require(type_.kind == NodeKind::Decorator || !traits.can_refuse,
                "is no decorator, so it cannot refuse");
        require(type_.kind == NodeKind::Decorator || !traits.commits, "is no decorator, so it cannot commit");
        require(!traits.has_event_fields || traits.reads_event.empty() != traits.sends_event.empty(),
                "has event fields, so it needs one of reads_event and sends_event");
        check_words(traits.words);
        if (traits.results) {
            check_results(*traits.results);
        }
        for (const ResultsCase& special : traits.results_if) {
            require_param(special.param);
            check_results(special.results);
        }
        for (const std::string* event :
             {&traits.reads_event, &traits.sends_event, &traits.takes_place, &traits.group_pause}) {
            const ParamDefinition* param = event->empty() ? nullptr : require_param(*event);
            if (param != nullptr) {
                require(param->form == ParamForm::Literal &&
                            catalog_.type_of(*param) == &builtin_type(ValueKind::String),
                        "names an event, a place or a pause by the param " + in_quotes(*event) +
                            ", which must be literal text");
            }
        }
    }

    void check_words(const Words& words) {
        for (const std::string* text : {&words.title, &words.success, &words.failure, &words.choice,
                                        &words.report, &words.next_choice, &words.waiting}) {
            const std::vector<std::string_view> pieces = split_at_params(*text);
            for (std::size_t index = 1; index < pieces.size() && !type_.accepts_any_params; index += 2) {
                const bool is_choice = text == &words.choice || text == &words.next_choice;
                const bool is_given_by_graft = (is_choice && pieces[index] == "weight") ||
                                               (text == &words.next_choice && pieces[index] == "failed");
                if (!is_given_by_graft) {
                    require_param(std::string{pieces[index]});
                }
            }
        }
    }

    void check_results(const Results& results) {
        const ChildPolicy policy = results.children;
        const bool suits_kind =
            policy <= ChildPolicy::None ||
            type_.kind == (policy == ChildPolicy::Only ? NodeKind::Decorator : NodeKind::Composite);
        require(suits_kind, "has results whose policy does not suit its kind");
        for (const std::string* count : {&results.successes, &results.failures}) {
            if (!count->empty()) {
                require_param(*count);
            }
        }
    }

    const ParamDefinition* require_param(const std::string& name) {
        const auto found = std::ranges::find(type_.params, name, &ParamDefinition::name);
        require(found != type_.params.end(), "has no param " + in_quotes(name) + ", which its traits name");
        return found != type_.params.end() ? &*found : nullptr;
    }

    const NodeDefinition& type_;
    const Catalog& catalog_;
    std::vector<std::string> mistakes_;
};

}  // namespace

std::vector<std::string> mistakes_in(const NodeDefinition& type, const Catalog& catalog) {
    return DefinitionChecker{type, catalog}.run();
}

bool is_storable(const ObjectType& type) {
    return type.size >= 1 && type.size <= std::size_t{1} << 30U && std::has_single_bit(type.alignment) &&
           type.alignment <= 16 && (type.destroy == nullptr || type.copy != nullptr);
}

}  // namespace graft::detail
