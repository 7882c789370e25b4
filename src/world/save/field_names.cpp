#include "world/save/field_names.hpp"

#include <cstdint>

namespace graft::detail {

namespace {

/// A code is the name's index in this base, with the printable characters as digits.
constexpr std::size_t code_base = '~' - '!' + 1;
constexpr std::size_t longest_code = 5;

}  // namespace

std::string_view FieldNames::code_for(std::string_view name) {
    if (const auto known = codes_.find(name); known != codes_.end()) {
        return known->second;
    }
    std::string code;
    for (std::size_t rest = names_.size(); code.empty() || rest > 0; rest /= code_base) {
        code.insert(code.begin(), static_cast<char>('!' + (rest % code_base)));
    }
    return codes_.emplace(names_.emplace_back(name), std::move(code)).first->second;
}

const std::string* FieldNames::name_of(std::string_view code) const {
    std::uint64_t index = 0;
    for (const char digit : code.substr(0, longest_code)) {
        index = (index * code_base) + static_cast<unsigned char>(digit - '!');
    }
    return index < names_.size() ? &names_[static_cast<std::size_t>(index)] : nullptr;
}

}  // namespace graft::detail
