// Makes every allocation from the nth on fail, for each n, while a world is saved. It is a program of its own
// because it replaces operator new.
#include <cstdlib>
#include <iostream>
#include <limits>
#include <new>

#include <graft/graft.hpp>

namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
std::size_t allocations_left = unlimited;

constexpr const char* tree_text = R"({
  "blackboard": { "motto": { "type": "string", "default": "long enough to live on the heap" } },
  "globals": { "home": { "type": "vec3" } },
  "root": { "type": "Cooldown", "params": { "seconds": 1 }, "child": { "type": "WaitTime", "params": { "seconds": 9 } } } })";

}  // namespace

void* operator new(std::size_t size) {
    if (allocations_left == 0) {
        throw std::bad_alloc{};
    }
    --allocations_left;
    return std::malloc(size);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

int main() {
    graft::World<> world{graft::Registry<>{}};
    const graft::TreeId tree = *world.load_text("wait.tree.json", tree_text);
    for (std::uint64_t entity = 1; entity < 20; ++entity) {
        world.spawn(tree, graft::EntityId{entity});
    }
    world.tick(0.1);
    const graft::SaveResult whole = world.save();

    for (std::size_t allowed = 0;; ++allowed) {
        allocations_left = allowed;
        const graft::SaveResult save = world.save();
        allocations_left = unlimited;
        if (save.error() != graft::Error::OutOfMemory) {
            std::cout << "refused " << allowed << " times, and then: " << save.message() << '\n';
            return allowed > 0 && whole && save.bytes() == whole.bytes() ? 0 : 1;
        }
    }
}
