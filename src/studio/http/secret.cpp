#include "studio/http/secret.hpp"

#include <cstddef>
#include <random>

namespace graft::http {

std::string secret_root(std::string_view secret) {
    constexpr std::string_view digits = "0123456789abcdef";
    constexpr std::string_view plain = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
    constexpr int drawn_digits = 32;
    std::string root = "/secret-";
    if (secret.empty()) {
        std::random_device system;
        for (int count = 0; count < drawn_digits; ++count) {
            root += digits[system() % digits.size()];
        }
    }
    for (const char character : secret) {
        const auto byte = static_cast<unsigned char>(character);
        // Browsers rewrite some escapes with "%", but leave "~" alone.
        root += plain.find(character) != std::string_view::npos
                    ? std::string{character}
                    : std::string{'~', digits[byte / 16], digits[byte % 16]};
    }
    return root + '/';
}

bool is_below(std::string_view root, std::string_view path) {
    if (path.size() < root.size()) {
        return false;
    }
    int difference = 0;
    for (std::size_t index = 0; index < root.size(); ++index) {
        difference |= root[index] ^ path[index];
    }
    return difference == 0;
}

}  // namespace graft::http
