// A world within a budget of memory.
#include <atomic>
#include <cstddef>
#include <iostream>
#include <memory>
#include <new>

#include <graft/graft.hpp>

namespace {

class AiBudget : public graft::Allocator {
public:
    void* allocate(std::size_t bytes, std::size_t alignment) noexcept override {
        if (used_.fetch_add(bytes) + bytes > 1'000'000) {
            used_ -= bytes;
            return nullptr;
        }
        return ::operator new(bytes, std::align_val_t{alignment});
    }
    void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept override {
        used_ -= bytes;
        ::operator delete(memory, std::align_val_t{alignment});
    }

private:
    std::atomic<std::size_t> used_ = 0;
};

}  // namespace

int main() {
    const graft::Registry<> registry;
    graft::World world{registry, {.allocator = std::make_shared<AiBudget>()}};
    const auto idle = world.load_text("idle.tree.json", R"({"root": {"type": "AlwaysRunning"}})");
    while (world.spawn(*idle, {})) {
    }

    const graft::MemoryReport report = world.memory();
    for (const graft::TreeMemory& tree : report.trees()) {
        std::cout << tree.path() << ": " << tree.compiled_bytes() << " bytes, and " << tree.agent_bytes()
                  << " for " << tree.agent_count() << " agents\n";
    }
    return world.agent_count() > 10'000 && report.total_bytes() <= 1'000'000 ? 0 : 1;
}
