#include "engine/program/block.hpp"

#include <algorithm>

namespace graft::detail {

void construct_lasting(const Program& program, std::byte* block) {
    const BlockLayout& layout = program.layout;
    std::copy(layout.image.data() + layout.lasting_begin, layout.image.data() + layout.image.size(),
              block + layout.lasting_begin);
    construct_objects(program, block);
}

void construct_objects(const Program& program, std::byte* block) {
    for (const BlockLayout::Object& object : program.layout.objects) {
        object.ops->copy_to(block + object.offset, object.initial.get());
    }
}

void destroy_lasting(const Program& program, std::byte* block) {
    for (const BlockLayout::Object& object : program.layout.objects) {
        object.ops->destroy(block + object.offset);
    }
}

bool is_committed(const Program& program, std::byte* block, Cursor cursor) {
    if (!is_running(cursor)) {
        return false;
    }
    const Node& node = program.nodes[node_of(cursor)];
    return node.type->traits.commits ? is_active(child_cursors(block, node).front())
                                     : has_committed_child(program, block, node);
}

bool has_committed_child(const Program& program, std::byte* block, const Node& parent) {
    return parent.may_commit && std::ranges::any_of(child_cursors(block, parent), [&](Cursor child) {
               return is_committed(program, block, child);
           });
}

void destroy_block(const Program& program, std::byte* block) {
    for_each_object(program, block,
                    [&](const ObjectOps& ops, std::uint32_t offset) { ops.destroy(block + offset); });
}

}  // namespace graft::detail
