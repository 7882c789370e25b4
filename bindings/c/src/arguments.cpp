#include "arguments.hpp"

#include <string>

#include "base/text.hpp"

namespace graft::c {

void refuse_argument(std::string_view what, std::string_view fault) {
    throw Refusal{GRAFT_BAD_VALUE, std::string{what} + ' ' + std::string{fault}};
}

std::string_view utf8(std::string_view text, std::string_view what) {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    require(std::ranges::all_of(text, is_ascii) || detail::is_utf8(text), what, "is not UTF-8");
    return text;
}

void check_size(const void* given, std::size_t known_size, std::string_view what) {
    constexpr std::size_t largest = 4096;
    const std::size_t size = *static_cast<const std::size_t*>(given);
    require(size >= known_size && size <= largest, what, "must have its sizeof in `size`");
    const auto later = std::span{static_cast<const std::byte*>(given), size}.subspan(known_size);
    if (std::ranges::any_of(later, [](std::byte byte) { return byte != std::byte{0}; })) {
        throw Refusal{GRAFT_UNSUPPORTED, std::string{what} + " uses a field of a later release of Graft"};
    }
}

const graft_param& param_at(const graft_node_type& type, std::size_t index) {
    const graft_param& first = required(type.params, "the list of params");
    check_size(&first, sizeof first, "a param");
    const auto* const param = reinterpret_cast<const graft_param*>(
        reinterpret_cast<const std::byte*>(&first) + (index * first.size));
    require(param->size == first.size, "a param", "must have its sizeof in `size`");
    check_size(param, sizeof first, "a param");
    return *param;
}

}  // namespace graft::c
