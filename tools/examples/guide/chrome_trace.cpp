// Writes a few ticks as ticks.trace.json, which Perfetto and chrome://tracing show.
#include <chrono>
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <memory>
#include <mutex>
#include <ostream>
#include <string_view>
#include <thread>

#include <graft/graft.hpp>
#include <graft/profiler.hpp>

namespace {

void write_json_text(std::ostream& out, std::string_view text) {
    out << '"';
    for (const char byte : text) {
        if (byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ') {
            out << "\\u" << std::hex << std::setw(4) << std::setfill('0') << int{byte} << std::dec;
        } else {
            out << byte;
        }
    }
    out << '"';
}

class ChromeTrace : public graft::Profiler {
public:
    explicit ChromeTrace(const char* path) : file_(path) { file_ << std::fixed << '['; }
    ~ChromeTrace() override { file_ << "\n]\n"; }

    std::uint64_t begin(const graft::Zone& /*zone*/) noexcept override { return nanoseconds(); }
    void end(const graft::Zone& zone, std::uint64_t begun) noexcept override {
        write_event(zone.name(), begun, nanoseconds() - begun);
    }

    int events = 0;

private:
    [[nodiscard]] std::uint64_t nanoseconds() const {
        return static_cast<std::uint64_t>(
            std::chrono::nanoseconds{std::chrono::steady_clock::now() - start_}.count());
    }

    void write_event(const char* name, std::uint64_t begun, std::uint64_t length) {
        const std::scoped_lock lock{mutex_};
        const std::size_t thread = std::hash<std::thread::id>{}(std::this_thread::get_id()) % 1'000'000;
        file_ << (events++ > 0 ? ",\n" : "\n") << R"({"ph": "X", "pid": 1, "tid": )" << thread
              << R"(, "ts": )" << static_cast<double>(begun) / 1000 << R"(, "dur": )"
              << static_cast<double>(length) / 1000 << R"(, "name": )";
        write_json_text(file_, name);
        file_ << '}';
    }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    std::ofstream file_;
};

}  // namespace

int main() {
    graft::Registry<> registry;
    registry.action("FindPath", [] { std::this_thread::yield(); });

    const auto trace = std::make_shared<ChromeTrace>("ticks.trace.json");
    graft::World world{registry, {.profiler = trace}};
    const auto tree = world.load_text("guard.tree.json", R"({"root": {"type": "FindPath"}})");
    world.spawn(*tree, {});
    world.spawn(*tree, {});
    for (int frame = 0; frame < 10; ++frame) {
        world.tick(1.0 / 60);
    }
    return trace->events == 40 ? 0 : 1;
}
