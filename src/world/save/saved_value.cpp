#include "world/save/saved_value.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace graft::detail {

std::optional<std::string> SavedValue::restore(const KeySlot* key, std::byte* block,
                                               const ReadRules& rules) const {
    const bool is_written = mark.is_null() ? value != declaration.at("default") : mark.get<bool>();
    if (!is_written && (key == nullptr || rules.remap_entity == nullptr)) {
        return std::nullopt;
    }
    if (key == nullptr) {
        return "the game no longer has the type " + in_quotes(declaration.at("type").get<std::string>());
    }
    const Value read{*key->ref.type};
    if (const auto fault = value_from_json(read.type(), value, read.data(), rules)) {
        return is_written ? std::optional{"the saved value " + *fault} : std::nullopt;
    }
    // Remapping an entity in a default is a write.
    if (is_written || !key->initial.equals(read)) {
        key->ref.write(block, read.data());
    }
    return std::nullopt;
}

}  // namespace graft::detail
