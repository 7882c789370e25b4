#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <graft/load_options.hpp>

#include "base/containers.hpp"
#include "engine/program/program.hpp"
#include "language/link/file_set.hpp"
#include "language/link/globals.hpp"

namespace graft::detail {

/// What compiling one file gave.
struct CompiledTree {
    /// After an error it has only nodes and keys, or is null if the files could not be expanded.
    std::shared_ptr<const Program> program;
    /// For each node, the JsonRef::index() in its file of what it was made from.
    Vector<std::uint32_t> places;
    /// False once anything in its attempt has an error.
    bool can_run = false;
};

/// What a world needs of its programs.
struct CompileTarget {
    std::size_t entity_size = 0;
    bool is_profiled = false;
};

/// One attempt to compile some trees together. It changes nothing outside itself.
class Compilation {
public:
    Compilation(TreeSchema& schema, CompileTarget target, FileSet::Reader reader, FileNames& names,
                const GlobalTable& globals);

    /// A program that stays as it is, and whose globals the new ones must agree with.
    void keep(const Program& program) { globals_.keep(program); }
    void keep_all() { globals_.keep_all(); }
    [[nodiscard]] CompiledTree compile(const std::string& path,
                                       std::span<const RequiredKey> required_keys = {},
                                       const Mounts& mounts = {});

    [[nodiscard]] const Problems& problems() const { return problems_; }
    [[nodiscard]] const FileMap& files() const { return files_.contents(); }
    /// `path` is one of the files of a program that can run.
    [[nodiscard]] const SourceTree& source(const std::string& path) { return *files_.open(path); }
    [[nodiscard]] GlobalTable take_globals() { return globals_.take(); }
    /// Nothing can be compiled afterwards.
    [[nodiscard]] DocumentMap take_documents() { return files_.take_documents(); }
    [[nodiscard]] Leftovers take_leftovers() { return files_.take_trees(); }

private:
    /// It stops early if memory runs short.
    [[nodiscard]] CompiledTree build(const std::string& path, std::span<const RequiredKey> required_keys,
                                     const Mounts& mounts);

    TreeSchema& schema_;
    const Catalog& catalog_;
    CompileTarget target_;
    MemoryCheck memory_;
    Problems problems_;
    FileSet files_;
    GlobalLinker globals_;
};

}  // namespace graft::detail
