#include "import/godot/reader.hpp"

#include "import/godot/beehave_reader.hpp"
#include "import/godot/limbo_reader.hpp"

namespace graft::importer::godot {

Source read(const InputFiles& inputs, Report& report) {
    constexpr const char* no_tree = "this file holds no tree of LimboAI or Beehave";
    Source source;
    Project project{inputs};
    Scripts scripts{project, source.models, report};
    LimboReader limbo{source, project, scripts, report};
    BeehaveReader beehave{source, project, scripts, report};
    for (const InputFile& input : inputs) {
        const TextFile& file = project.open(input);
        const bool has_limbo = limbo.add_trees_of(file);
        const bool has_beehave = file.is_scene() && beehave.add_trees_of(file, input.was_found || has_limbo);
        if (!has_limbo && !has_beehave && !input.was_found) {
            throw Refusal{{input.path}, no_tree};
        }
    }
    const std::optional<std::size_t> main = first_top_tree(source);
    if (!main) {
        throw Refusal{
            {inputs[0].path},
            source.trees.empty() ? no_tree : "the tree in this file is empty, or the file is cut off"};
    }
    source.main = *main;
    scripts.report_unread(source.trees[*main].location);
    return source;
}

}  // namespace graft::importer::godot
