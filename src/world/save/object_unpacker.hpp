#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/schema/value_json.hpp"
#include "types/basic_archive.hpp"
#include "world/save/unpacker.hpp"

namespace graft::detail {

/// Fills objects straight from a save's bytes. It leaves whatever does not fit to the reader of JSON, which
/// can say why.
class ObjectUnpacker final : public BasicArchive {
public:
    /// Both must outlive it. Without `names`, the keys of maps are the fields' own names.
    ObjectUnpacker(const FieldNames* names, const ReadRules& rules) : names_(names), rules_(rules) {}

    /// These two do what object_from_json() and value_from_json() do. The value must be one that
    /// Unpacker::take() gave.
    [[nodiscard]] std::optional<std::string> read(Unpacker value, const ObjectOps& ops, void* object);
    [[nodiscard]] std::optional<std::string> read(Unpacker value, const ValueType& type, void* object);

private:
    using Kind = Unpacker::Kind;

    /// A value that is being read.
    struct Level {
        Unpacker::Item head;
        Unpacker contents;
        /// The next item or field is here, and so many lie before it.
        Unpacker next;
        std::uint64_t passed = 0;
    };

    void enter(Unpacker value);
    /// Returns `holds`, and notes a misfit if that is false.
    bool expect(bool holds);
    [[nodiscard]] const Unpacker::Item& here() const { return open_.back().head; }
    void take_number(const Unpacker::Item& item, double& number);

    bool enter_field(std::string_view name) override;
    bool is_present(bool current) override;
    std::size_t list_size(std::size_t current, bool is_fixed) override;
    void enter_item(std::size_t index) override;
    void leave() override { open_.pop_back(); }
    void transfer(bool& flag) override;
    void transfer(double& number) override { take_number(here(), number); }
    void transfer(std::string& text) override;
    void transfer(Vec3& vector) override;
    void transfer(EntityId& entity) override;
    void transfer_signed(std::int64_t& number, std::int64_t min, std::int64_t max) override;
    void transfer_unsigned(std::uint64_t& number, std::uint64_t max) override;
    void transfer_choice(std::size_t& index, std::span<const std::string_view> names) override;

    const FieldNames* names_;
    const ReadRules& rules_;
    std::vector<Level> open_;
    bool fits_ = true;
};

}  // namespace graft::detail
