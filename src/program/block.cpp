#include "program/block.hpp"

#include <algorithm>

namespace graft::detail {

void construct_lasting(const Program& program, std::byte* block) {
    const BlockLayout& layout = program.layout;
    std::copy(layout.image.data() + layout.lasting_begin, layout.image.data() + layout.image.size(),
              block + layout.lasting_begin);
    for (const BlockLayout::Object& object : layout.objects) {
        object.ops->copy_to(block + object.offset, object.initial.get());
    }
}

void destroy_lasting(const Program& program, std::byte* block) {
    for (const BlockLayout::Object& object : program.layout.objects) {
        object.ops->destroy(block + object.offset);
    }
}

void destroy_block(const Program& program, std::byte* block) {
    if (program.layout.has_complex_state) {
        for_each_running(program, block, [&](NodeIndex index) {
            const Node& node = program.nodes[index];
            if (node.type->state.ops != nullptr) {
                node.type->state.ops->destroy(block + node.layout.state);
            }
        });
    }
    destroy_lasting(program, block);
}

}  // namespace graft::detail
