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

void destroy_block(const Program& program, std::byte* block) {
    for_each_object(program, block,
                    [&](const ObjectOps& ops, std::uint32_t offset) { ops.destroy(block + offset); });
}

}  // namespace graft::detail
