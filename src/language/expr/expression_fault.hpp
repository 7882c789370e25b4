#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace graft::detail {

/// The first fault in an expression. Whoever finds one notes it, and goes on with a stand-in.
class ExpressionFault {
public:
    /// Without a message, the fault is one that has been reported elsewhere.
    void note(std::size_t offset, std::string message = {}) {
        if (!std::exchange(is_noted_, true)) {
            offset_ = offset;
            message_ = std::move(message);
        }
    }

    explicit operator bool() const { return is_noted_; }
    /// It is the byte of the expression's text.
    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] const std::string& message() const { return message_; }

private:
    bool is_noted_ = false;
    std::size_t offset_ = 0;
    std::string message_;
};

/// An operator, a name or a number, and where the text has it.
struct Symbol {
    std::string_view text;
    std::size_t offset = 0;
};

}  // namespace graft::detail
