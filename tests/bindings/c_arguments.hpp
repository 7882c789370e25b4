// Arguments for any function of the C API: good, null, stale, of another kind, or out of range.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <memory>
#include <type_traits>
#include <vector>

#include "bindings/c_rig.hpp"
#include "support/random_trees.hpp"

namespace graft::testing {

class CArguments {
public:
    explicit CArguments(Dice& dice) : dice_(dice) {}

    /// Mostly the newest of a pool, which is the likeliest to be good.
    template <class T>
    T pick(const std::vector<T>& pool) {
        return dice_.one_in(4) ? pool[dice_.below(pool.size())] : pool.back();
    }

    graft_registry* make(std::type_identity<graft_registry*> /*tag*/) { return handle(registries); }
    graft_world* make(std::type_identity<graft_world*> /*tag*/) { return handle(worlds); }
    graft_context* make(std::type_identity<graft_context*> /*tag*/) { return handle(contexts); }
    bool make(std::type_identity<bool> /*tag*/) { return dice_.one_in(2); }
    double make(std::type_identity<double> /*tag*/) {
        return dice_.one_of({0.1, 0.1, 0.5, 2.0, 0.0, -1.0, 1e300, HUGE_VAL, std::nan("")});
    }
    std::int32_t make(std::type_identity<std::int32_t> /*tag*/) {
        return static_cast<std::int32_t>(dice_.one_in(2) ? dice_.below(3) : dice_.below(14)) -
               (dice_.one_in(20) ? 5 : 0);
    }
    std::uint32_t make(std::type_identity<std::uint32_t> /*tag*/) {
        if (dice_.one_in(3)) {
            return pick(snapshots);
        }
        return dice_.one_in(6) ? 2 : pick(trees);
    }
    /// An agent, an entity, a group or an index.
    std::uint64_t make(std::type_identity<std::uint64_t> /*tag*/) {
        return dice_.one_in(2) ? pick(agents) : dice_.one_of<std::uint64_t>({0, 0, 1, 2, UINT64_MAX});
    }
    const char* make(std::type_identity<const char*> /*tag*/) {
        return dice_.one_of<const char*>({"n", "n", "n", "word", "list", "kit", "Hit", "Hit", "Hit",
                                          "a.tree.json", "b.tree.json", "int", "[1]", "", "\xff\xc0",
                                          nullptr});
    }

    const graft_value* make(std::type_identity<const graft_value*> /*tag*/) { return maybe(value(2)); }
    const graft_ticket* make(std::type_identity<const graft_ticket*> /*tag*/) { return maybe(pick(tickets)); }
    const graft_event* make(std::type_identity<const graft_event*> /*tag*/) {
        const graft_event_field* const field = maybe(graft_event_field{of<const char*>(), value(1)});
        return maybe(graft_event{dice_.one_in(4) ? of<const char*>() : "Hit", field, dice_.below(2)});
    }
    const graft_layout* make(std::type_identity<const graft_layout*> /*tag*/) {
        const graft_field* const field = maybe(graft_field{of<const char*>(), dice_.below(2) * 4, 4,
                                                           of<std::int32_t>(), dice_.below(2), nullptr});
        return maybe_sized(
            graft_layout{0, 8, nullptr, field, 1, nullptr, dice_.one_in(9) ? 1U : 0U, dice_.one_in(9)});
    }
    const graft_node_type* make(std::type_identity<const graft_node_type*> /*tag*/) {
        graft_param param =
            c_param(of<const char*>(), dice_.one_in(2) ? "int" : of<const char*>(), of<std::int32_t>());
        param.default_value = dice_.one_in(2) ? graft_value{} : value(1);
        graft_node_type type{};
        type.name = of<const char*>();
        type.description = of<const char*>();
        type.params = maybe_sized(param);
        type.param_count = dice_.below(2);
        type.kind = of<std::int32_t>();
        type.traits = dice_.one_in(4) ? of<const char*>() : nullptr;
        type.state = dice_.one_in(4) ? of<const graft_layout*>() : nullptr;
        type.tick = [](const graft_call* /*call*/) -> graft_status { return GRAFT_SUCCESS; };
        return maybe_sized(type);
    }
    const graft_load_options* make(std::type_identity<const graft_load_options*> /*tag*/) {
        return maybe_sized(graft_load_options{0,
                                              {dice_.one_in(9) ? "{\xff" : nullptr, 2},
                                              maybe(graft_required_key{"n", of<const char*>()}),
                                              dice_.below(2)});
    }
    const graft_spawn_options* make(std::type_identity<const graft_spawn_options*> /*tag*/) {
        return maybe_sized(graft_spawn_options{0, dice_.below(3), dice_.bits(), dice_.one_in(2)});
    }
    const graft_load_save_options* make(std::type_identity<const graft_load_save_options*> /*tag*/) {
        graft_load_save_options options{};
        options.user = this;
        if (dice_.one_in(4)) {
            options.remap_tree = [](void* user, const char* /*saved*/) {
                return static_cast<CArguments*>(user)->of<const char*>();
            };
        }
        return maybe_sized(options);
    }

    /// The place for a result.
    template <class T>
        requires(!std::is_const_v<T>)
    T* make(std::type_identity<T*> /*tag*/) {
        if constexpr (requires(T info) { info.status; }) {
            return maybe_sized(T{});
        } else {
            return maybe(T{});
        }
    }

    template <class T>
    T of() {
        return make(std::type_identity<T>{});
    }

    template <class T>
    T* maybe(T object) {
        const auto kept = std::make_shared<T>(object);
        kept_.push_back(kept);
        return dice_.one_in(30) ? nullptr : kept.get();
    }
    template <class T>
    T* maybe_sized(T object) {
        object.size = dice_.one_in(30) ? dice_.below(sizeof object) : sizeof object;
        return maybe(object);
    }

    std::vector<graft_registry*> registries{nullptr};
    std::vector<graft_world*> worlds{nullptr};
    std::vector<graft_context*> contexts{nullptr};
    std::vector<graft_tree> trees{0};
    std::vector<graft_snapshot> snapshots{0};
    std::vector<graft_agent> agents{0};
    std::vector<graft_ticket> tickets{{}};

private:
    template <class Handle>
    Handle* handle(const std::vector<Handle*>& pool) {
        if (dice_.one_in(40)) {
            return static_cast<Handle*>(
                dice_.one_of<void*>({pick(registries), pick(worlds), pick(contexts), this}));
        }
        return dice_.one_in(3) ? pick(pool) : pool.back();
    }

    graft_value value(int depth) {
        graft_value made{of<std::int32_t>(), dice_.one_in(3) ? of<const char*>() : nullptr, {.integer = 1}};
        if (made.kind == GRAFT_STRING || made.kind == GRAFT_JSON) {
            made.as.text = {of<const char*>(), 0};
        } else if (made.kind == GRAFT_OBJECT) {
            made.as.object = {maybe(std::uint64_t{}), dice_.one_of<std::size_t>({8, 8, 3})};
        } else if (made.kind == GRAFT_LIST) {
            made.as.list = {depth > 0 ? maybe(value(depth - 1)) : nullptr, dice_.below(2)};
        }
        return made;
    }

    Dice& dice_;
    std::deque<std::shared_ptr<void>> kept_;
};

}  // namespace graft::testing
