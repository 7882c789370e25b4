#include "studio/edit/editor.hpp"

#include <memory>
#include <utility>

#include "studio/http/json_text.hpp"

namespace graft::edit {

namespace {

using nlohmann::json;

/// It has room for a file at the limit of 16 MiB, however much of it must be escaped.
constexpr std::size_t most_request_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_file_bytes = std::size_t{16} << 20U;

bool is_utf8(std::string_view bytes) {
    try {
        return !json(bytes).dump().empty();
    } catch (const json::type_error&) {
        return false;
    }
}

/// A file that cannot go to a page byte for byte does not go at all.
json file_json(const DiskFile& file) {
    json out{{"version", file.version}, {"isReadOnly", file.is_read_only}};
    if (!file.contents) {
        out["fault"] = file.contents.reason();
    } else if (!is_utf8(file.contents.bytes())) {
        out["fault"] = "it is not in UTF-8; save it so in a text editor";
    } else {
        out["text"] = file.contents.bytes();
    }
    return out;
}

json place_json(const Location& location, const std::string& message) {
    return {
        {"file", location.file}, {"line", location.line}, {"column", location.column}, {"message", message}};
}

json diagnostics_json(const Diagnostics& diagnostics) {
    json list = json::array();
    for (const Diagnostic& diagnostic : diagnostics) {
        json& out = list.emplace_back(place_json(diagnostic.location(), diagnostic.message()));
        out["severity"] = diagnostic.severity() == Severity::Error ? "error" : "warning";
        out["name"] = diagnostic.name();
        out["source"] = diagnostic.source_line();
        out["notes"] = json::array();
        for (const Note& note : diagnostic.notes()) {
            out["notes"].push_back(place_json(note.location(), note.message()));
        }
        if (const std::optional<Fix>& fix = diagnostic.fix()) {
            out["fix"] = {{"title", fix->title}, {"patch", http::read_json(fix->patch)}};
        }
    }
    return list;
}

/// Says why a page's text may not replace the file, or nothing.
std::string obstacle_to_saving(const DiskFile& file, const json& draft) {
    const auto& text = draft.at("text").get_ref<const std::string&>();
    if (!file.contents && !file.version.empty()) {
        return std::string{file.contents.reason()};
    }
    if (draft.at("version") != file.version) {
        return "it has changed on disk";
    }
    if (text.empty() || text.size() > most_file_bytes) {
        return text.empty() ? "it would be empty" : "it would be larger than the limit of 16 MiB";
    }
    return file.is_read_only ? "it is read-only" : "";
}

}  // namespace

http::PostHandler json_handler(std::function<json(const json&)> answer) {
    return [answer = std::move(answer)](const std::string& body) -> http::Response {
        static const http::Response refusal{400, "that is not a request of the editor"};
        const json request = http::read_json(body);
        try {
            return request.is_discarded()
                       ? refusal
                       : http::Response{200, http::write_json(answer(request)), "application/json"};
        } catch (const json::exception&) {
            return refusal;
        }
    };
}

Editor::Editor(Folder folder, FindTypes find_types, std::string first_file)
    : folder_(std::move(folder)), find_types_(std::move(find_types)), first_file_(std::move(first_file)) {}

std::uint16_t Editor::usual_port() const {
    // These are below the ports that systems hand out, and above all that browsers refuse.
    constexpr std::size_t first = 20'000;
    constexpr std::size_t count = 10'000;
    return static_cast<std::uint16_t>(first + (std::hash<std::string>{}(folder_.path()) % count));
}

http::Routes Editor::routes() {
    http::Routes routes{.body_bytes = most_request_bytes};
    routes.post["/edit/list"] = json_handler([this](const json& /*request*/) { return list(); });
    routes.post["/edit/read"] = json_handler([this](const json& request) { return read(request); });
    routes.post["/edit/check"] = json_handler([this](const json& request) { return check(request); });
    routes.post["/edit/save"] = json_handler([this](const json& request) { return save(request); });
    routes.post["/edit/find"] = json_handler([this](const json& request) {
        return json{{"name", folder_.name_of_loaded(request.at("path").get<std::string>()).value_or("")}};
    });
    return routes;
}

Editor::Types Editor::types_for(const std::string& tree) {
    const std::optional<NodesFile> file =
        find_types_(folder_.path() + '/' + folder_.name_of(tree).value_or("none"));
    const std::string path = file ? file->path : "";
    const std::string version = path + ' ' + version_of(file ? file->contents.bytes() : "");
    const std::scoped_lock lock{types_mutex_};
    auto known = types_.find(path);
    if (known == types_.end() || known->second.version != version) {
        known = types_.insert_or_assign(path, Types{Compiler::without_game(file), version}).first;
    }
    return known->second;
}

json Editor::list() const {
    const Listing listing = folder_.list();
    return {{"path", folder_.path()},
            {"exists", folder_.exists()},
            {"first", first_file_},
            {"names", listing.names},
            {"isCutShort", listing.is_cut_short}};
}

json Editor::read(const json& request) {
    json reply{{"files", json::object()}};
    for (const auto& [name, known] : request.at("versions").items()) {
        if (const DiskFile file = folder_.read(name); known != file.version) {
            reply["files"][name] = file_json(file);
        }
    }
    if (const Types types = types_for(request.at("tree")); request.at("typesVersion") != types.version) {
        reply["typesVersion"] = types.version;
        reply["vocabulary"] = types.compiler.vocabulary_json();
    }
    return reply;
}

json Editor::check(const json& request) {
    const std::string tree = request.at("tree");
    const std::string caller = request.at("caller");
    const Compiler compiler = compiler_for(caller);
    if (compiler.diagnostics().has_errors()) {
        return diagnostics_json(compiler.diagnostics());
    }
    const auto files = std::make_shared<DraftFiles>(folder_, request.at("drafts").get<Drafts>());
    // A subtree's guard or wait is right or wrong only where it is used.
    const CompileResult result = compiler.compile(caller, files);
    return diagnostics_json(
        (files->has_read(files->resolve(tree)) ? result : compiler.compile(tree, files)).diagnostics());
}

json Editor::save(const json& request) {
    const std::scoped_lock lock{save_mutex_};
    json reply{{"versions", json::object()}};
    // An edit may span files, so none is written while one is known to be in the way.
    for (const auto& [name, draft] : request.at("files").items()) {
        if (const std::string fault = obstacle_to_saving(folder_.read(name), draft); !fault.empty()) {
            reply["refusal"] = {{"name", name}, {"fault", fault}};
            return reply;
        }
    }
    for (const auto& [name, draft] : request.at("files").items()) {
        const auto& text = draft.at("text").get_ref<const std::string&>();
        if (const std::string fault = folder_.write(name, text); !fault.empty()) {
            reply["refusal"] = {{"name", name}, {"fault", fault}};
            return reply;
        }
        reply["versions"][name] = version_of(text);
    }
    return reply;
}

}  // namespace graft::edit
