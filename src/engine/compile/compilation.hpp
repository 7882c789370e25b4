#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "engine/program/program.hpp"
#include "language/link/file_set.hpp"
#include "language/link/globals.hpp"

namespace graft::detail {

/// One attempt to compile some trees together. It changes nothing outside itself.
class Compilation {
public:
    Compilation(TreeSchema& schema, std::size_t entity_size, FileSet::Reader reader,
                const GlobalTable& globals);

    /// A program that stays as it is, and whose globals the new ones must agree with.
    void keep(const Program& program) { globals_.keep(program); }
    /// Null once anything in this attempt has an error.
    [[nodiscard]] std::shared_ptr<const Program> compile(const std::string& path);

    [[nodiscard]] const Problems& problems() const { return problems_; }
    [[nodiscard]] const FileMap& files() const { return files_.contents(); }
    /// `path` is one of the files of a program that compiled.
    [[nodiscard]] const SourceTree& source(const std::string& path) { return *files_.open(path); }
    [[nodiscard]] GlobalTable take_globals() { return globals_.take(); }

private:
    [[nodiscard]] std::shared_ptr<const Program> build(const std::string& path);

    const Catalog& catalog_;
    std::size_t entity_size_;
    Problems problems_;
    FileSet files_;
    GlobalLinker globals_;
};

}  // namespace graft::detail
