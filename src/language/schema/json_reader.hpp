#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/schema/value_json.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {

/// Fills an object from JSON, and remembers the first thing that does not fit.
class JsonReader final : public BasicArchive {
public:
    JsonReader(const Json& root, const ReadRules& rules) : rules_(rules), open_{{&root}} {}

    /// What was wrong, if anything.
    [[nodiscard]] std::optional<std::string> finish();

private:
    struct Level {
        const Json* value;
        /// The way here from the level above, such as `.speed` or `[2]`.
        std::string step{};
        std::vector<std::string> known_fields{};
    };

    bool enter_field(std::string_view name) override;
    bool is_present(bool current) override;
    std::size_t list_size(std::size_t current, bool is_fixed) override;
    void enter_item(std::size_t index) override;
    void leave() override;

    void transfer(bool& flag) override;
    void transfer(double& number) override;
    void transfer(std::string& text) override;
    void transfer(Vec3& vector) override;
    void transfer(EntityId& entity) override;
    void transfer_signed(std::int64_t& number, std::int64_t min, std::int64_t max) override;
    void transfer_unsigned(std::uint64_t& number, std::uint64_t max) override;
    void transfer_choice(std::size_t& index, std::span<const std::string_view> names) override;

    [[nodiscard]] const Json& here() const { return *open_.back().value; }
    /// Returns `fits`.
    bool expect(bool fits, std::string_view expectation);
    void fail(const std::string& complaint);

    const ReadRules& rules_;
    std::vector<Level> open_;
    std::optional<std::string> fault_;
};

}  // namespace graft::detail
