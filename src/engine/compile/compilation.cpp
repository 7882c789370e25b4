#include "engine/compile/compilation.hpp"

#include "base/exceptions.hpp"
#include "engine/compile/layout.hpp"
#include "engine/compile/lowering.hpp"
#include "language/link/expansion.hpp"
#include "language/link/required_keys.hpp"
#include "language/lint/lint.hpp"

namespace graft::detail {

Compilation::Compilation(TreeSchema& schema, std::size_t entity_size, FileSet::Reader reader,
                         FileNames& names, const GlobalTable& globals)
    : catalog_(schema.catalog()),
      entity_size_(entity_size),
      files_(std::move(reader), names, schema, problems_),
      globals_(globals, problems_) {}

CompiledTree Compilation::compile(const std::string& path, std::span<const RequiredKey> required_keys,
                                  const Mounts& mounts) {
    const std::vector<std::string> mistakes = catalog_.mistakes();
    for (const std::string& mistake : mistakes) {
        problems_.error({path}, "in the game's registry, " + mistake);
    }
    try {
        return mistakes.empty() ? build(path, required_keys, mounts) : CompiledTree{};
    } catch (...) {
        // From a constructor of the game's, or for want of memory.
        problems_.error({path}, "loading stopped at an exception: " + current_exception_text());
        return {};
    }
}

CompiledTree Compilation::build(const std::string& path, std::span<const RequiredKey> required_keys,
                                const Mounts& mounts) {
    const SourceTree* top = files_.open(path);
    if (top == nullptr) {
        return {};
    }
    auto program = std::make_shared<Program>();
    begin_layout(*program, entity_size_);
    const std::vector<const SourceNode*> sources =
        expand(*top, mounts, files_, catalog_, globals_, *program, program->layout, problems_);
    check_required_keys(*program, *top, required_keys, catalog_, problems_);
    CompiledTree compiled{program, {}};
    compiled.places.reserve(sources.size());
    for (const SourceNode* source : sources) {
        compiled.places.push_back(source->json.index());
    }
    if (problems_.has_errors()) {
        return compiled;
    }
    lint(*program, sources, catalog_, problems_);
    if (!finish_layout(*program)) {
        problems_.error({path}, "one agent of this tree would need more than the limit of 1 GiB");
        return compiled;
    }
    lower(*program);
    compiled.can_run = true;
    return compiled;
}

}  // namespace graft::detail
