#include <map>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "language/lint/checks.hpp"

namespace graft::detail {
namespace {

void warn_of_useless_params(const LintedTree& tree, NodeIndex index) {
    for (const Argument& argument : tree.source(index).arguments) {
        const ParamDefinition* const param = argument.spec;
        const auto warn = [&](const std::string& why) {
            tree.warn(Warning::UselessParam, index,
                      "the param " + in_quotes(param->name) + " has no effect, because " + why, {}, "params");
        };
        if (param == nullptr) {
            continue;
        }
        if (!param->needs.empty() && !tree.param(index, param->needs).is_given) {
            warn(in_quotes(param->needs) + " is not given; give that too, or remove it");
        }
        if (param->keeps == ParamKeeps::Copy && param->form == ParamForm::AnyValue &&
            argument.form == Argument::Form::Literal) {
            warn(R"(a literal never changes; write { "key": "NAME" } or { "expr": "TEXT" })");
        }
    }
}

void compare_places(const LintedTree& tree, NodeIndex first, NodeIndex index) {
    for (const ParamDefinition& param : tree.node(index).type->params) {
        const std::optional<double> earlier = tree.param(first, param.name).literal;
        const std::optional<double> own = tree.param(index, param.name).literal;
        if (earlier && own && earlier != own) {
            tree.warn(Warning::PlacesDisagree, index,
                      "an earlier " + tree.name(first) + " of the same name has another " +
                          in_quotes(param.name) +
                          ", though they share their places; make the two agree, or rename one",
                      {tree.where_is(first)});
        }
    }
}

}  // namespace

void check_params(const LintedTree& tree) {
    std::map<std::pair<const NodeType*, std::string>, NodeIndex> first_takers;
    for (NodeIndex index = 0; index < tree.size(); ++index) {
        warn_of_useless_params(tree, index);
        if (const NodeType* type = tree.node(index).type; !type->traits.takes_place.empty()) {
            const std::string& name =
                tree.source(index).json.find("params").find(type->traits.takes_place).text();
            compare_places(tree, first_takers.try_emplace({type, name}, index).first->second, index);
        }
    }
}

}  // namespace graft::detail
