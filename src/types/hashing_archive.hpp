#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <graft/detail/name_hash.hpp>

#include "base/generator.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {

/// Hashes the values that `serialize` functions show it, alike on every platform.
class HashingArchive final : public BasicArchive {
public:
    template <class... Numbers>
    void add(Numbers... numbers) {
        ((hash_ = combine(hash_, static_cast<std::uint64_t>(numbers))), ...);
    }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    bool enter_field(std::string_view /*name*/) override { return true; }
    bool is_present(bool current) override {
        add(current);
        return current;
    }
    std::size_t list_size(std::size_t current, bool /*is_fixed*/) override {
        add(current);
        return current;
    }
    void enter_item(std::size_t /*index*/) override {}
    void leave() override {}

    void transfer(bool& flag) override { add(flag); }
    // Processors differ in the sign and payload that they give a NaN.
    void transfer(double& number) override {
        add(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
    }
    void transfer(std::string& text) override { add(name_hash(text)); }
    void transfer(Vec3& vector) override {
        for (double* part : {&vector.x, &vector.y, &vector.z}) {
            transfer(*part);
        }
    }
    void transfer(EntityId& entity) override { add(entity); }
    void transfer_signed(std::int64_t& number, std::int64_t /*min*/, std::int64_t /*max*/) override {
        add(number);
    }
    void transfer_unsigned(std::uint64_t& number, std::uint64_t /*max*/) override { add(number); }
    void transfer_choice(std::size_t& index, std::span<const std::string_view> /*names*/) override {
        add(index);
    }

    std::uint64_t hash_ = 0;
};

}  // namespace graft::detail
