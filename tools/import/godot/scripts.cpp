#include "import/godot/scripts.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <vector>

#include <graft/file_source.hpp>

#include "base/text.hpp"
#include "import/godot/engine_tasks.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

constexpr std::size_t longest_inheritance = 64;

bool is_library_class(const std::string& name) {
    static const std::set<std::string_view> names{"",           "Node",          "RefCounted",  "BTTask",
                                                  "BTAction",   "BTCondition",   "BTDecorator", "BTComposite",
                                                  "Composite",  "Decorator",     "Leaf",        "BeehaveNode",
                                                  "ActionLeaf", "ConditionLeaf", "BeehaveTree", "Blackboard"};
    return names.contains(name);
}

FileContents read_script(const Project& project, const std::string& written, const std::string& file) {
    const std::string path = project.locate(written, file);
    return path.ends_with(".gd") ? disk_files()->read(path) : FileContents::unreadable("");
}

}  // namespace

Scripts::Scripts(Project& project, Models& models, Report& report)
    : project_(project), models_(models), report_(report) {
    for (const auto& [name, model] : engine_tasks()) {
        std::ignore = type_names_.take(name);
    }
}

Script* Scripts::find(Value reference, const Section& user) {
    const Section* const declaration = user.file->declaration_of(reference, user);
    if (declaration == nullptr) {
        return nullptr;
    }
    const std::string file = user.file->path();
    if (declaration->tag == "ext_resource") {
        const std::string written = declaration->text_field("path");
        if (project_.locate(written, file).empty()) {
            report_.warn(declaration->location(),
                         detail::in_quotes(written) + " is outside the project, so it is not read");
        }
        return &at(written, file, 0);
    }
    const std::string id = declaration->text_field("id");
    const auto [place, is_new] = scripts_.try_emplace(file + "::" + id, Script{stem_of(file) + "::" + id});
    if (is_new) {
        read(place->second, declaration->property("script/source").string().value_or(""), file, 0);
    }
    return &place->second;
}

Script& Scripts::at(const std::string& written, const std::string& file, std::size_t depth) {
    const std::string path = project_.locate(written, file);
    const auto [place, is_new] = scripts_.try_emplace(path.empty() ? written : path, Script{written});
    if (is_new && depth < longest_inheritance) {
        read(place->second, read_script(project_, written, file).bytes(), path, depth);
    }
    return place->second;
}

void Scripts::read(Script& script, std::string_view code, const std::string& file, std::size_t depth) {
    project_.budget.spend_text({file}, code.size());
    ScriptOutline outline = outline_of(as_utf8(code));
    script.library_base = outline.base;
    const std::string base_path = is_library_class(outline.base)
                                      ? ""
                                      : Value{outline.base}.string().value_or(path_of_class(outline.base));
    if (!base_path.empty()) {
        const Script& base = at(base_path, file, depth + 1);
        script.library_base = is_library_class(base.outline.class_name) && !base.outline.class_name.empty()
                                  ? base.outline.class_name
                                  : base.library_base;
        outline.exports.insert(outline.exports.begin(), base.outline.exports.begin(),
                               base.outline.exports.end());
    }
    check_port_count({file}, outline.exports.size());
    script.outline = std::move(outline);
    script.is_read = !code.empty();
}

std::string Scripts::path_of_class(const std::string& name) {
    if (!paths_by_class_) {
        paths_by_class_.emplace();
        for (const std::string& path : project_.files_of(".gd")) {
            paths_by_class_->emplace(outline_of(read_script(project_, path, "").bytes()).class_name, path);
        }
    }
    const auto found = paths_by_class_->find(name);
    return found != paths_by_class_->end() ? found->second : "";
}

void Scripts::report_unread(const Location& location) const {
    std::vector<std::string> paths;
    for (const auto& [identity, script] : scripts_) {
        if (!script.type_name.empty() && !script.is_read) {
            paths.push_back(script.path);
        }
    }
    if (!paths.empty()) {
        report_.warn(location,
                     detail::in_quotes(paths[0]) +
                         (paths.size() > 1 ? " and " + std::to_string(paths.size() - 1) + " more" : "") +
                         " cannot be read as GDScript, so only the params and the variables that these trees "
                         "set are listed");
    }
}

void Scripts::adopt(Element& element, Script& script, const std::string& kind) {
    const bool is_first = script.type_name.empty();
    std::string wanted = script.outline.class_name;
    if (is_first) {
        const bool is_built_in = script.path.find("::") != std::string::npos;
        wanted = wanted.empty() ? pascal_case(is_built_in ? element.label : stem_of(script.path)) : wanted;
        wanted = wanted.empty() ? "Script" : wanted;
        script.type_name = type_names_.take(wanted);
        std::string description = script.outline.description;
        add_line(description, "From " + script.path);
        models_[script.type_name] = {kind, description, script.outline.exports};
    }
    element.type = script.type_name;
    element.kind = kind;
    element.is_custom = true;
    if (is_first && script.type_name != wanted) {
        report_.warn(element, "stands for " + detail::in_quotes(script.path) + ", since " +
                                  detail::in_quotes(wanted) + " is taken; make that the script's class_name");
    }
}

}  // namespace graft::importer::godot
