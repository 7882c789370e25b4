#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <graft/time.hpp>

#include "language/source/document.hpp"
#include "world/save/verdict.hpp"

namespace graft::detail {

/// A value in a save, or one that is absent. Asking for what it is not refuses the save. That, like asking an
/// absent value, gives 0, false, or nothing.
class SavedValue {
public:
    /// Both must outlive it.
    SavedValue(const Json& json, Verdict& verdict) : json_(&json), verdict_(&verdict) {}

    explicit operator bool() const { return json_ != nullptr; }
    [[nodiscard]] Verdict& verdict() const { return *verdict_; }
    /// It is null if the value is absent.
    [[nodiscard]] const Json& json() const;

    /// The field may be absent.
    [[nodiscard]] SavedValue find(const char* name) const;
    /// The field, or the item, must be there.
    [[nodiscard]] SavedValue at(const char* name) const;
    [[nodiscard]] SavedValue item(std::size_t index) const;
    [[nodiscard]] std::vector<SavedValue> items() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::uint64_t number() const;
    [[nodiscard]] Time clock() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::vector<std::string> texts() const;
    /// It must be a whole number below `limit`. `what` names it in the refusal.
    [[nodiscard]] std::optional<std::uint32_t> index_below(std::size_t limit, const char* what) const;

private:
    explicit SavedValue(Verdict& verdict) : verdict_(&verdict) {}
    [[nodiscard]] bool is(bool (Json::*test)() const noexcept) const;

    const Json* json_ = nullptr;
    Verdict* verdict_;
};

}  // namespace graft::detail
