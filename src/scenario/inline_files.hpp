#pragma once

#include <memory>
#include <string>
#include <utility>

#include <graft/diagnostics.hpp>
#include <graft/file_source.hpp>

#include "scenario/scenario.hpp"

namespace graft::scenario {

/// The files that a scenario spells out, then the disk.
class InlineFiles : public FileSource {
public:
    explicit InlineFiles(Files files) : files_(std::move(files)) {}

    FileContents read(const std::string& path) override;
    void change(const Files& changes);

    /// Moves each diagnostic of a tree that is written as an object to its place in the scenario.
    [[nodiscard]] Diagnostics relocate(const Diagnostics& diagnostics) const;

private:
    Files files_;
    std::shared_ptr<FileSource> disk_ = disk_files();
};

}  // namespace graft::scenario
