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
    explicit InlineFiles(const Scenario& scenario)
        : scenario_path_(scenario.document->path()), files_(scenario.files) {}

    FileContents read(const std::string& path) override;
    void change(const Files& changes);
    [[nodiscard]] const Files& files() const { return files_; }
    void replace(Files files) { files_ = std::move(files); }

    /// Gives each diagnostic a path from the working directory or, for a tree that is written as an object,
    /// its place in the scenario.
    [[nodiscard]] Diagnostics relocate(const Diagnostics& diagnostics) const;

private:
    std::string scenario_path_;
    Files files_;
    std::shared_ptr<FileSource> disk_ = disk_files();
};

}  // namespace graft::scenario
