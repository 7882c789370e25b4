#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include <graft/compile.hpp>

#include "studio/edit/drafts.hpp"
#include "studio/edit/folder.hpp"
#include "studio/http/server.hpp"

namespace graft::edit {

/// Gives the game's types for the tree at an absolute path. It runs on the server's threads.
using FindTypes = std::function<std::optional<NodesFile>(const std::string& tree)>;

/// The editor's part on the server. It reads, checks and saves files for pages, which do the editing, and it
/// runs none of the game's code. page/edit/server.js describes its messages.
class Editor {
public:
    /// A page opens `first_file`, if that is not empty.
    Editor(Folder folder, FindTypes find_types, std::string first_file = {});

    [[nodiscard]] const Folder& folder() const { return folder_; }
    /// A browser keeps unsaved work by port, so a folder should have the same one at each start.
    [[nodiscard]] std::uint16_t usual_port() const;
    /// The editor must outlast the server that gets them.
    [[nodiscard]] http::Routes routes();
    [[nodiscard]] Compiler compiler_for(const std::string& tree) { return types_for(tree).compiler; }

private:
    struct Types {
        Compiler compiler;
        std::string version;
    };

    [[nodiscard]] Types types_for(const std::string& tree);
    [[nodiscard]] nlohmann::json list() const;
    [[nodiscard]] nlohmann::json read(const nlohmann::json& request);
    [[nodiscard]] nlohmann::json check(const nlohmann::json& request);
    [[nodiscard]] nlohmann::json save(const nlohmann::json& request);

    Folder folder_;
    FindTypes find_types_;
    std::string first_file_;
    std::mutex types_mutex_;
    /// By the path of their file.
    std::map<std::string, Types> types_;
    /// No other page may save between the look at a file and its replacement.
    std::mutex save_mutex_;
};

/// Makes the handler of a route that takes JSON and gives JSON.
[[nodiscard]] http::PostHandler json_handler(std::function<nlohmann::json(const nlohmann::json&)> answer);

}  // namespace graft::edit
