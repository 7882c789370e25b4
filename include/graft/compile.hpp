// Checking and outlining trees without a world, for editors and build steps.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <graft/diagnostics.hpp>
#include <graft/file_source.hpp>
#include <graft/fwd.hpp>
#include <graft/outline.hpp>

namespace graft {

namespace detail {
struct CompileFacts;
struct CompilerCore;
}  // namespace detail

/// What a world would say of a tree, and what is in it. It is cheap to copy, outlasts its compiler, and may
/// be read from any thread.
class CompileResult {
public:
    /// Whether it has no errors.
    explicit operator bool() const noexcept { return !diagnostics().has_errors(); }
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept;
    /// It covers a file with errors too. It is built at the first call.
    [[nodiscard]] Outline outline() const;

private:
    friend struct detail::Access;
    explicit CompileResult(std::shared_ptr<detail::CompileFacts> core) : core_(std::move(core)) {}

    std::shared_ptr<detail::CompileFacts> core_;
};

/// A game's graft.nodes.json.
struct NodesFile {
    /// Diagnostics name it so.
    std::string path;
    FileContents contents;

    friend bool operator==(const NodesFile&, const NodesFile&) = default;
};

/// Keep one for as long as the registry is the same: it remembers what it has worked out about the types, but
/// nothing about files. It compiles one tree at a time, whichever threads call it.
class Compiler {
public:
    /// It takes a copy of the registry, so register everything first.
    explicit Compiler(const RegistryBase& registry);
    /// For a tool that runs none of the game's code: it knows the built-ins, and the types that the file
    /// lists. Without a file, it takes an unknown type for one of the game's leaves or services.
    [[nodiscard]] static Compiler without_game(const std::optional<NodesFile>& file);

    /// These are the problems of that file. After an error, it may lack some of the types.
    [[nodiscard]] const Diagnostics& diagnostics() const noexcept;
    /// All that a tree may name, for an editor's palette and forms. docs/compiling.md lists the fields.
    [[nodiscard]] std::string vocabulary_json() const;

    /// Reads and compiles a tree and its subtrees, as World::load() does in a new world. `files` is the disk
    /// if null.
    [[nodiscard]] CompileResult compile(std::string_view path, std::shared_ptr<FileSource> files = {}) const;

private:
    explicit Compiler(std::shared_ptr<detail::CompilerCore> core) : core_(std::move(core)) {}

    std::shared_ptr<detail::CompilerCore> core_;
};

}  // namespace graft
