#pragma once

#include <memory>

#include "language/source/document.hpp"

namespace graft::detail {

/// valijson's verdict on one value. It is kept to this file because it is slow to compile, and to
/// schemas without recursion because it takes quadratic time and much stack on nested ones.
class FlatCheck {
public:
    explicit FlatCheck(const Json& schema);
    FlatCheck(FlatCheck&& other) noexcept;
    ~FlatCheck();

    [[nodiscard]] bool accepts(const Json& value) const;

private:
    struct Compiled;
    std::unique_ptr<Compiled> compiled_;
};

}  // namespace graft::detail
