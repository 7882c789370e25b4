#include "engine/compile/layout.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <ranges>

#include <graft/detail/sleep.hpp>

#include "engine/program/block.hpp"
#include "engine/program/routine.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t largest_block = std::size_t{1} << 30U;

bool gains_from_routines(const Program& program) {
    const auto can_be_left_out = [](const Node& node) {
        return node.type->kind == NodeKind::Service ||
               (!node.is_flow() && node.type->kind != NodeKind::Action && node.type->traits.lets_agent_sleep);
    };
    const auto can_be_repeated = [](const Node& node) {
        return node.can_be_repeated() || node.is_volatile_test() || node.type->kind == NodeKind::Service;
    };
    return std::ranges::any_of(program.nodes, can_be_left_out) &&
           std::ranges::any_of(program.nodes, can_be_repeated);
}

void place_lasting(Program& program) {
    BlockLayout& layout = program.layout;
    if (gains_from_routines(program)) {
        layout.routine = layout.reserve(sizeof(Routine), alignof(Routine));
    }
    for (NodeIndex index = 0; index < program.nodes.size(); ++index) {
        Node& node = program.nodes[index];
        if (node.type->memory.ops != nullptr || node.type->kind == NodeKind::Service ||
            node.guard_length > 0) {
            program.nodes_that_remember.push_back(index);
        }
        if (const ObjectOps* memory = node.type->memory.ops) {
            node.layout.memory = layout.reserve(memory->size, memory->alignment);
        }
        if (node.type->kind == NodeKind::Service) {
            node.layout.service_timer = layout.reserve(sizeof(ServiceTimer), alignof(ServiceTimer));
        }
    }
    // In tree order, so that the guards below any node are side by side.
    for (Node& node : program.nodes) {
        node.layout.guards_begin = layout.reserve(node.guard_length > 0 ? 1 : 0, 1);
    }
    for (Node& node : program.nodes) {
        node.layout.guards_end = node.end < program.nodes.size() ? program.nodes[node.end].layout.guards_begin
                                                                 : layout.reserve(0, 1);
    }
}

/// Places the state of a node and its descendants from the layout's current end.
void place_running(Program& program, Node& node) {
    BlockLayout& layout = program.layout;
    const ObjectOps* state = node.type->state.ops;
    if (node.type->can_sleep) {
        // Its Sleep lies just before its State.
        const std::size_t alignment = std::max(alignof(Sleep), state != nullptr ? state->alignment : 1);
        layout.reserve(sizeof(Sleep), 1);
        node.layout.state = layout.reserve(0, alignment);
    }
    if (state != nullptr) {
        node.layout.state = layout.reserve(state->size, state->alignment);
        layout.has_complex_state = layout.has_complex_state || !state->trivial;
    }
    if (!node.is_flow()) {
        node.layout.child_cursors = layout.reserve(node.children.size() * sizeof(Cursor), alignof(Cursor));
    }
    for (const NodeIndex index : node.children) {
        Node& child = program.nodes[index];
        child.layout.cursor = node.is_flow()
                                  ? node.layout.cursor
                                  : node.layout.child_cursors + (child.rank * std::uint32_t{sizeof(Cursor)});
    }
    // Behind a gate, a child starts before its sibling is halted. A transition's `do` may run beside a state.
    const auto shares_room = [&](NodeIndex child) {
        return node.runs_one_child() && !program.nodes[child].has_gate &&
               node.is_machine() == program.nodes[child].is_state();
    };
    const std::size_t begin = layout.size;
    std::size_t end = begin;
    for (const NodeIndex child : node.children | std::views::filter(shares_room)) {
        layout.size = begin;
        place_running(program, program.nodes[child]);
        end = std::max(end, layout.size);
    }
    layout.size = end;
    for (const NodeIndex child : node.children | std::views::filter(std::not_fn(shares_room))) {
        place_running(program, program.nodes[child]);
    }
}

void set_initial(BlockLayout& layout, std::uint32_t offset, const ObjectOps& ops, const void* value) {
    if (ops.trivial) {
        std::memcpy(&layout.image[offset], value, ops.size);
    } else {
        layout.objects.push_back({offset, &ops, make_object(ops, value)});
    }
}

void build_image(Program& program, std::size_t size) {
    BlockLayout& layout = program.layout;
    layout.image.resize(size);
    for (const KeySlot& key : program.keys.slots) {
        if (!key.global) {
            set_initial(layout, key.ref.offset, *key.ref.type->ops, key.initial.data());
        }
    }
    for (const Node& node : program.nodes) {
        if (const ObjectOps* memory = node.type->memory.ops) {
            set_initial(layout, node.layout.memory, *memory, make_object(*memory).get());
        }
        if (node.type->kind == NodeKind::Service) {
            const ServiceTimer timer;
            set_initial(layout, node.layout.service_timer, state_ops<ServiceTimer>, &timer);
        }
    }
}

}  // namespace

void begin_layout(Program& program, std::size_t entity_size) {
    program.layout.size = program.layout.lasting_begin = entity_offset + entity_size;
}

bool finish_layout(Program& program) {
    BlockLayout& layout = program.layout;
    place_lasting(program);
    const std::size_t lasting_end = layout.size;
    program.nodes.front().layout.cursor = offsetof(BlockHeader, root);
    place_running(program, program.nodes.front());
    layout.size = align_up(layout.size, layout.alignment);
    if (layout.size > largest_block) {
        return false;
    }
    build_image(program, lasting_end);
    return true;
}

}  // namespace graft::detail
