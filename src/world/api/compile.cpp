#include <algorithm>
#include <iterator>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/compile.hpp>
#include <graft/registry.hpp>

#include "base/known.hpp"
#include "base/threads.hpp"
#include "language/expr/type_checker.hpp"
#include "language/link/outline_builder.hpp"
#include "language/schema/nodes_file.hpp"
#include "world/api/compile_facts.hpp"
#include "world/api/listed_types.hpp"

namespace graft {

struct detail::CompilerCore {
    explicit CompilerCore(Catalog types, Diagnostics of_types = {})
        : catalog(std::move(types)), diagnostics(std::move(of_types)), schema(catalog) {}

    Catalog catalog;
    Diagnostics diagnostics;
    /// It fills its caches as it is used, hence the mutex. A FileSource may ask for an earlier outline.
    TreeSchema schema;
    RecursiveMutex mutex;
};

namespace {

bool holds_trees(const detail::KeyDeclaration& key) {
    return &key.initial.type() == &detail::tree_type() ||
           key.initial.type().item_type == &detail::tree_type();
}

void gather_keys(const detail::SourceNode& node, std::vector<detail::KeyDeclaration>& keys) {
    std::ranges::copy_if(node.keys, std::back_inserter(keys), holds_trees);
    for (const detail::SourceNode& child : node.children) {
        gather_keys(child, keys);
    }
}

void gather_keys(const detail::SourceTree& file, detail::CompileFacts& facts) {
    std::ranges::copy(file.globals, std::back_inserter(facts.globals));
    for (const auto* keys : {&file.blackboard, &file.shared, &file.globals}) {
        std::ranges::copy_if(*keys, std::back_inserter(facts.tree_keys), holds_trees);
    }
    gather_keys(file.root, facts.tree_keys);
}

}  // namespace

Compiler::Compiler(const RegistryBase& registry)
    : core_(std::make_shared<detail::CompilerCore>(detail::Access::core(registry))) {}

Compiler Compiler::without_game(const std::optional<NodesFile>& file) {
    detail::Problems problems;
    detail::Catalog types = detail::listed_types(file, problems);
    return Compiler{std::make_shared<detail::CompilerCore>(std::move(types), problems.diagnostics())};
}

const Diagnostics& Compiler::diagnostics() const noexcept {
    return core_->diagnostics;
}

std::string Compiler::vocabulary_json() const {
    detail::Json vocabulary = detail::write_all_types(core_->catalog);
    vocabulary["functions"] = detail::TypeChecker::function_signatures();
    return detail::to_text(vocabulary);
}

CompileResult Compiler::compile(std::string_view path, std::shared_ptr<FileSource> files) const {
    const std::scoped_lock lock{core_->mutex};
    const detail::AccountScope in_no_world{nullptr};
    detail::SafeSource source{std::move(files)};
    detail::FileNames names{source};
    const detail::GlobalTable no_globals;
    detail::Compilation compilation{
        core_->schema, {}, [&](const std::string& name) { return source.read(name); }, names, no_globals};

    auto facts = std::make_shared<detail::CompileFacts>();
    facts->compiler = core_;
    facts->path = names.name(path);
    facts->tree = compilation.compile(facts->path);
    facts->problems = compilation.problems();
    facts->diagnostics = facts->problems.diagnostics();
    if (facts->tree.can_run) {
        for (const detail::String& file : facts->tree.program->files) {
            gather_keys(compilation.source(file), *facts);
        }
    }
    facts->documents = compilation.take_documents();
    if (compilation.files().empty()) {
        // A mistake in the registry stopped it before it read the file, which still has an outline.
        detail::Problems ignored;
        if (auto document =
                detail::Document::parse(facts->path, source.read(facts->path)->bytes(), ignored)) {
            facts->documents.emplace(facts->path, std::move(document));
        }
    }
    return detail::Access::make<CompileResult>(std::move(facts));
}

const Diagnostics& CompileResult::diagnostics() const noexcept {
    return core_->diagnostics;
}

Outline CompileResult::outline() const {
    const std::scoped_lock lock{core_->compiler->mutex};
    if (!core_->outline) {
        const detail::CompiledTree& tree = core_->tree;
        core_->outline = detail::build_outline(
            {core_->path, tree.program.get(), tree.places, core_->documents, !tree.can_run},
            core_->compiler->schema);
    }
    return detail::known(core_->outline);
}

}  // namespace graft
