#pragma once

#include <string>
#include <utility>

#include <graft/result.hpp>

namespace graft::detail {

/// Whether a save is refused, and the first reason why. A reader that finds a fault notes it here, and goes
/// on with a harmless value. Whoever would act on what was read asks first.
class Verdict {
public:
    /// `message` is a sentence for the game to show.
    void refuse(std::string message, Error error = Error::BadSave) {
        if (!is_refused()) {
            error_ = error;
            message_ = std::move(message);
        }
    }
    /// This is for contents that a sound checksum should have ruled out. Returns false after any refusal.
    bool require(bool holds, const char* what) {
        if (!holds && !is_refused()) [[unlikely]] {
            refuse_as_corrupt(what);
        }
        return !is_refused();
    }

    [[nodiscard]] bool is_refused() const { return error_ != Error::None; }
    [[nodiscard]] Error error() const { return error_; }
    [[nodiscard]] const std::string& message() const { return message_; }

private:
    void refuse_as_corrupt(const char* what);

    Error error_ = Error::None;
    std::string message_;
};

}  // namespace graft::detail
