#pragma once

#include <memory>
#include <string>
#include <utility>

#include <graft/diagnostics.hpp>
#include <graft/file_source.hpp>

#include "disk/disk_paths.hpp"
#include "scenario/scenario.hpp"

namespace graft::scenario {

/// The files that a scenario spells out, then the disk.
class InlineFiles : public FileSource {
public:
    InlineFiles(const Scenario& scenario, std::shared_ptr<FileSource> disk)
        : scenario_(*scenario.document), files_(scenario.files), disk_(std::move(disk)) {}

    FileContents read(const std::string& path) override;
    /// It stays relative to the scenario.
    std::string resolve(const std::string& path) override;
    void change(const Files& changes);
    [[nodiscard]] const Files& files() const { return files_; }
    void replace(Files files) { files_ = std::move(files); }

    /// The path from the working directory, whether or not the scenario has a text in its place.
    [[nodiscard]] std::string disk_path(const std::string& path) const;
    /// A name for the text that read() gives, the same in each scenario that reads that text.
    [[nodiscard]] std::string identify(const std::string& path) const;

    /// Gives a path from the working directory or, for a tree that is written as an object, the place in the
    /// scenario.
    [[nodiscard]] Location relocate(Location location) const;
    [[nodiscard]] Diagnostics relocate(const Diagnostics& diagnostics) const;

private:
    const detail::Document& scenario_;
    Files files_;
    std::shared_ptr<FileSource> disk_;
};

}  // namespace graft::scenario
