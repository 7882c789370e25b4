// The texts of Words, in which `{NAME}` stands for a param.
#pragma once

#include <string_view>
#include <vector>

namespace graft::detail {

/// The pieces at odd places are the names of params, and the others are the plain text around them.
[[nodiscard]] inline std::vector<std::string_view> split_at_params(std::string_view words) {
    std::vector<std::string_view> pieces;
    std::size_t begin = 0;
    for (std::size_t open = words.find('{'); open != std::string_view::npos;) {
        const std::size_t close = words.find_first_of("{}", open + 1);
        if (close != std::string_view::npos && words[close] == '}' && close > open + 1) {
            pieces.push_back(words.substr(begin, open - begin));
            pieces.push_back(words.substr(open + 1, close - open - 1));
            begin = close + 1;
        }
        open = words.find('{', close);
    }
    pieces.push_back(words.substr(begin));
    return pieces;
}

}  // namespace graft::detail
