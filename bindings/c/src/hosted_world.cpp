#include "hosted_world.hpp"

#include <atomic>
#include <string>

#include "arguments.hpp"
#include "base/text.hpp"
#include "reports.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

class GameFiles : public FileSource {
public:
    explicit GameFiles(HostedWorld& host) : host_(host) {}

    FileContents read(const std::string& path) override {
        const Visit visit{host_, Visit::Kind::Closed};
        graft_bytes given{};
        const bool is_read = host_.options.read_file(host_.options.user, path.c_str(), &given);
        std::string bytes =
            given.data != nullptr ? std::string{static_cast<const char*>(given.data), given.size} : "";
        return is_read ? FileContents::of(std::move(bytes))
                       : FileContents::unreadable(bytes.empty() ? "no such file" : detail::printable(bytes));
    }

private:
    HostedWorld& host_;
};

WorldOptions options_for(HostedWorld& host) {
    const graft_world_options& given = host.options;
    require(given.poll_milliseconds >= 0, "poll_milliseconds", "is negative");
    WorldOptions options{.hot_reload = given.hot_reload};
    if (given.poll_milliseconds > 0) {
        options.poll_interval = std::chrono::milliseconds{given.poll_milliseconds};
    }
    if (given.read_file != nullptr) {
        options.files = std::make_shared<GameFiles>(host);
    }
    if (given.on_log != nullptr) {
        options.on_log = [&host](LogLevel level, std::string_view line) {
            const Visit visit{host, Visit::Kind::Closed};
            host.options.on_log(host.options.user, static_cast<graft_level>(level),
                                std::string{line}.c_str());
        };
    }
    if (given.on_reload != nullptr) {
        options.on_reload = [&host](const ReloadReport& report) {
            const Visit visit{host, Visit::Kind::Callback};
            Arena arena;
            host.options.on_reload(host.options.user, &describe(report, arena));
        };
    }
    return options;
}

}  // namespace

std::uint32_t next_number() {
    static std::atomic<std::uint32_t> last = 0;
    const std::uint32_t number = ++last;
    return number != 0 ? number : ++last;
}

graft_tree TreeNumbers::number_of(TreeId tree) {
    const std::scoped_lock lock{mutex_};
    const auto [entry, is_new] = numbers_.try_emplace(tree);
    if (is_new) {
        entry->second = next_number();
        trees_[entry->second] = tree;
    }
    return entry->second;
}

TreeId TreeNumbers::tree_of(graft_tree number) const {
    const std::scoped_lock lock{mutex_};
    const auto found = trees_.find(number);
    if (found == trees_.end()) {
        throw Refusal{GRAFT_UNKNOWN_TREE, std::string{Result{Error::UnknownTree}.message()}};
    }
    return found->second;
}

void TreeNumbers::forget(graft_tree number) {
    const std::scoped_lock lock{mutex_};
    numbers_.erase(trees_.at(number));
    trees_.erase(number);
}

HostedWorld::HostedWorld(Types own_types, const graft_world_options& given, graft_world* own_handle)
    : handle(own_handle),
      options(given),
      types(std::move(own_types)),
      world(types.registry, options_for(*this)) {
    if (options.on_removed != nullptr) {
        world.on_removed([this](AgentId agent, EntityId entity) {
            const Visit visit{*this, Visit::Kind::Callback};
            options.on_removed(options.user, agent.bits(), static_cast<graft_entity>(entity));
        });
    }
}

HostedWorld::~HostedWorld() {
    debugger.reset();
}

}  // namespace graft::c
