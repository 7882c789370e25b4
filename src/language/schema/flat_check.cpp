#include "language/schema/flat_check.hpp"

#include <limits>

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace graft::detail {

using Adapter = valijson::adapters::NlohmannJsonAdapter;

struct FlatCheck::Compiled {
    valijson::Schema schema;
};

FlatCheck::FlatCheck(const Json& schema) : compiled_(std::make_unique<Compiled>()) {
    valijson::SchemaParser{}.populateSchema(Adapter{schema}, compiled_->schema);
}

FlatCheck::FlatCheck(FlatCheck&&) noexcept = default;
FlatCheck::~FlatCheck() = default;

bool FlatCheck::accepts(const Json& value) const {
    // valijson would wrap an integer of 2^63 or more round to a negative one.
    constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
    if (value.is_number_unsigned() && value.get<std::uint64_t>() > largest) {
        return accepts(largest);
    }
    return valijson::Validator{}.validate(compiled_->schema, Adapter{value}, nullptr);
}

}  // namespace graft::detail
