#include "world/library/recompilation.hpp"

namespace graft::detail {

Recompilation::Recompilation(TreeLibrary& library, std::set<TreeIndex> trees, FileMap& read)
    : library_(library),
      version_(library.version_),
      remaining_(std::move(trees)),
      read_(read),
      compilation_(library.schema_, library.target_, library.newest_reader(read), library.files_.names(),
                   library.globals_) {
    for (TreeIndex index = 0; index < library.size(); ++index) {
        if (!remaining_.contains(index)) {
            compilation_.keep(*library.program(index));
        }
    }
}

std::pair<TreeIndex, std::shared_ptr<const Program>> Recompilation::compile_next() {
    const TreeIndex index = remaining_.extract(remaining_.begin()).value();
    const TreeLibrary::Tree& tree = library_.trees_[index];
    CompiledTree compiled = compilation_.compile(tree.path, TreeLibrary::required_keys_of(tree),
                                                 library_.mounts_after_edit(index, read_));
    revision_.programs[index] = compiled.program;
    revision_.places[index] = std::move(compiled.places);
    return {index, compiled.can_run ? compiled.program : nullptr};
}

Revision Recompilation::finish() {
    while (!is_done()) {
        compile_next();
    }
    revision_.diagnostics = compilation_.problems().diagnostics();
    if (compilation_.problems().has_errors()) {
        revision_.outcome = ReloadOutcome::Refused;
        revision_.programs.clear();
    } else if (!revision_.programs.empty()) {
        revision_.outcome = ReloadOutcome::Applied;
        revision_.globals = compilation_.take_globals();
        revision_.files = compilation_.files();
        revision_.documents = compilation_.take_documents();
        revision_.leftovers = compilation_.take_leftovers();
    }
    return std::move(revision_);
}

Revising::Revising(TreeLibrary& library)
    : changed(library.files_.changed()),
      edited(library.trees_using(changed)),
      attempt(library, edited, read) {
    for (const std::string& name : changed) {
        read.emplace(name, library.files_.newest(name));
    }
}

}  // namespace graft::detail
