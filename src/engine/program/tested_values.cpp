#include "engine/program/tested_values.hpp"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/exceptions.hpp"
#include "base/float_mode.hpp"
#include "language/expr/lexer.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t most_quoted_bytes = 160;

std::string quoted_json(const ValueType& type, const void* value) {
    std::string json;
    GRAFT_TRY {
        in_default_float_mode([&] { json = to_text(value_to_json(type, value)); });
    }
    GRAFT_CATCH(...) {
        return "…";  // One of the game's value types refuses to write this value.
    }
    if (json.size() <= most_quoted_bytes) {
        return json;
    }
    std::size_t end = most_quoted_bytes;
    while ((static_cast<unsigned char>(json[end]) & 0xC0U) == 0x80U) {
        --end;
    }
    return json.substr(0, end) + "…";
}

}  // namespace

TestedValues::TestedValues(const Program& program, const Outline& outline) {
    for (NodeIndex index = 0; index < program.nodes.size(); ++index) {
        const Node& node = program.nodes[index];
        const OutlineNode& written = outline[index];
        for (const OutlineArgument& param : written.params()) {
            const ParamDefinition* const declared = node.type->find_param(param.name());
            const bool is_output = declared != nullptr && (declared->form == ParamForm::Output ||
                                                           declared->form == ParamForm::AnyOutput);
            if (node.type->kind == NodeKind::Condition && !is_output &&
                (param.is_key() || param.is_expression())) {
                add(&node, param.text(), program, node);
            }
        }
        if (const OutlineArgument* weight = written.weight();
            weight != nullptr && (weight->is_key() || weight->is_expression())) {
            add(static_cast<const void*>(&node.weight), weight->text(), program, program.nodes[node.parent]);
        }
        for (std::size_t rank = 0; rank < written.transitions().size(); ++rank) {
            add(&node.rules->transitions[rank], written.transitions()[rank].when_expression(), program, node);
        }
    }
}

/// The expression has compiled, so the lexer cannot refuse it.
void TestedValues::add(const void* test, std::string_view expression, const Program& program,
                       const Node& node) {
    Lexer lexer{expression};
    for (Token token = lexer.next(); token.kind != TokenKind::End;) {
        const Token name = std::exchange(token, lexer.next());
        if (name.kind != TokenKind::Name || token.is("(")) {
            continue;
        }
        Source source{std::string{name.text}};
        const KeySlot* const slot = program.keys.find(node.scope, name_hash(name.text));
        const EventDeclaration* const event = program.declaration_of(name.text);
        source.key = slot != nullptr ? &slot->ref : nullptr;
        // What follows a dot is a field or a coordinate, even if a key has its name.
        for (; token.is("."); token = lexer.next()) {
            const Token member = lexer.next();
            if (slot == nullptr && event != nullptr && source.field == nullptr) {
                source = {source.name + '.' + std::string{member.text}, nullptr, name_hash(name.text),
                          event->find_field(member.text)};
            }
        }
        if ((source.key != nullptr || source.field != nullptr) &&
            std::ranges::count(sources_[test], source.name, &Source::name) == 0) {
            sources_[test].push_back(std::move(source));
        }
    }
}

std::vector<TestedValue> TestedValues::read(const void* test, Execution& run) const {
    const auto found = sources_.find(test);
    if (found == sources_.end()) {
        return {};
    }
    std::vector<TestedValue> values;
    for (const auto& [name, key, event, field] : found->second) {
        if (key != nullptr) {
            values.push_back(
                {name, quoted_json(*key->type, value_of_key(*key, run.block, run.groups->of(run.slot())))});
        } else if (const NamedValue* sent = run.surroundings.event_field(event, field->hash)) {
            values.push_back({name, quoted_json(sent->type(), sent->data())});
        } else {
            values.push_back({name, quoted_json(*field->type, Value{*field->type}.data())});
        }
    }
    return values;
}

}  // namespace graft::detail
