#include <limits>
#include <map>
#include <optional>

#include <nlohmann/json.hpp>

#include "language/expr/parser.hpp"
#include "language/schema/value_json.hpp"
#include "targets.hpp"

namespace graft::fuzz {

namespace {

template <class T>
detail::Value value_of(const T& value) {
    return {detail::builtin_type(detail::type_id<T>().kind), &value};
}

/// Any name but "unknown" is a key. Its first letter picks its type and value.
const detail::KeyRef* key_named(detail::Symbol name) {
    static const std::vector<std::int64_t> numbers{4, 5};
    static const std::vector values{
        value_of(std::int64_t{7}),
        value_of(true),
        value_of(0.5),
        value_of(std::numeric_limits<std::int64_t>::min()),
        value_of(std::string{"idle"}),
        value_of(std::numeric_limits<double>::quiet_NaN()),
        value_of(Vec3{1, -2, 1e308}),
        value_of(EntityId{3}),
        detail::Value{*detail::builtin_type(detail::ValueKind::Int).list_type, &numbers}};
    static std::vector<detail::KeyRef> keys(values.size());
    if (name.text == "unknown") {
        return nullptr;
    }
    const std::size_t index =
        static_cast<std::size_t>(static_cast<unsigned char>(name.text.at(0)) - 'a') % values.size();
    keys[index] = {.type = &values[index].type(), .global = values[index].data()};
    return &keys[index];
}

/// The type and value; empty if the text is refused.
std::optional<std::string> result_of(std::string_view text, detail::TermPool& pool) {
    detail::ExpressionFault fault;
    const detail::Term* const term = compile_expression(text, {.key = key_named}, pool, fault);
    if (term == nullptr) {
        require(fault.offset() <= text.size(), "an error points into its expression");
        return std::nullopt;
    }
    std::uint64_t generator = 1;
    detail::Environment environment{.generator = &generator, .now = Time{1000}};
    const detail::Scalar value = term->evaluate(environment);
    return term->type->name + detail::to_text(value_to_json(*term->type, object_of(value, term->kind())));
}

}  // namespace

void fuzz_expression(std::string_view input) {
    detail::TermPool pool;
    const std::optional<std::string> result = result_of(input, pool);
    // The longer text may be past a limit.
    const std::optional<std::string> chosen =
        result ? result_of("true ? (" + std::string{input} + ") : (" + std::string{input} + ')', pool)
               : result;
    require(chosen == result || (!chosen && input.size() >= 60),
            "an expression means the same inside another");
}

}  // namespace graft::fuzz
