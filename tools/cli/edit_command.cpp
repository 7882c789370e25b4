#include <filesystem>
#include <iostream>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "commands.hpp"
#include "debug_serving.hpp"
#include "disk/disk_paths.hpp"
#include "edit_trial.hpp"
#include "scenario/game_types.hpp"
#include "studio/debug/studio.hpp"

namespace graft::cli {

namespace {

using detail::Json;

/// The editor, with a place to try one tree at a time.
class Workshop {
public:
    Workshop(edit::Folder folder, std::string first_file, const http::Address& address)
        : editor_(
              std::move(folder),
              [](const std::string& tree) {
                  return scenario::read_nodes_file(scenario::nearest_nodes_file(tree));
              },
              std::move(first_file)) {
        const std::scoped_lock lock{mutex_};
        studio_ = std::make_unique<debug::Studio>(
            debug::Options{.port = address.port,
                           .agent_name = [this](AgentId agent) { return trial_->name_of(agent); },
                           .secret = address.secret},
            routes(), editor_.usual_port());
    }
    Workshop(const Workshop&) = delete;
    Workshop& operator=(const Workshop&) = delete;
    ~Workshop() {
        const std::scoped_lock lock{mutex_};
        trial_.reset();
        is_closing_ = true;
    }

    [[nodiscard]] const http::Server& server() const { return studio_->server; }

    void play() {
        const std::scoped_lock lock{mutex_};
        if (trial_) {
            trial_->play();
        }
    }

private:
    http::Routes routes() {
        http::Routes routes = editor_.routes();
        routes.post["/edit/trial"] = edit::json_handler([this](const Json& request) {
            const std::scoped_lock lock{mutex_};
            Json reply = is_closing_ ? Json::object() : obey(request);
            reply["tree"] = trial_ ? trial_->tree() : "";
            return reply;
        });
        return routes;
    }

    Json obey(const Json& request) {
        const std::string verb = request.at("do");
        if (verb == "start") {
            auto drafts = request.at("drafts").get<edit::Drafts>();
            if (!trial_.emplace(editor_, studio_->session, request.at("tree").get<std::string>())
                     .follow(std::move(drafts))) {
                trial_.reset();
                return {{"fault", "the tree has errors"}};
            }
        } else if (verb == "stop") {
            trial_.reset();
        } else if (verb == "follow" && trial_) {
            trial_->follow(request.at("drafts").get<edit::Drafts>());
        } else if (verb == "keep" && trial_) {
            detail::Problems problems;
            const std::string test = trial_->to_test(problems);
            const Diagnostics faults = problems.diagnostics();
            const auto* const error = std::ranges::find(faults, Severity::Error, &Diagnostic::severity);
            return error == faults.end() ? Json{{"test", test}} : Json{{"fault", error->message()}};
        }
        return Json::object();
    }

    edit::Editor editor_;
    /// The server's threads and the main one take turns with the trial.
    std::mutex mutex_;
    std::optional<Trial> trial_;
    bool is_closing_ = false;
    std::unique_ptr<debug::Studio> studio_;
};

}  // namespace

ExitStatus edit_command(const std::string& path, std::uint16_t port) {
    const std::string real = detail::real_path(path);
    const bool is_folder = edit::Folder{real}.exists();
    edit::Folder folder{is_folder ? real : detail::path_beside(real, "./")};
    const std::string first = is_folder ? "" : folder.name_of(real).value_or("");
    if (!is_folder && !first.ends_with(".tree.json")) {
        scenario::Audience{std::cerr}.tell(
            detail::one_error({path}, "this is neither a folder nor a *.tree.json file in one"));
        return BadInput;
    }
    Workshop workshop{std::move(folder), first, address_for(port)};
    return serve_until_interrupted(workshop.server(), port, [&] { workshop.play(); });
}

}  // namespace graft::cli
