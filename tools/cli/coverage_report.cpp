#include "coverage_report.hpp"

#include <filesystem>
#include <ostream>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "find_files.hpp"
#include "report.hpp"

namespace graft::cli {

CoverageReport::CoverageReport(const scenario::Coverage& coverage, const std::vector<std::string>& paths) {
    for (const scenario::Coverage::Part& part : coverage.parts()) {
        Share& share = part.is_transition ? transitions_ : nodes_;
        ++share.total;
        if (part.is_reached) {
            ++share.reached;
        } else {
            unreached_.push_back(part);
        }
    }
    std::vector<std::string> folders;
    folders.reserve(paths.size());
    for (const std::string& path : paths) {
        if (std::error_code error;
            std::filesystem::is_directory(detail::to_native(detail::disk_path(path)), error)) {
            folders.push_back(path);
        }
    }
    detail::Problems ignored;
    unused_trees_ = find_files(folders, ".tree.json", ignored);
    std::erase_if(unused_trees_, [&](const std::string& tree) { return coverage.has_run(tree); });
}

void CoverageReport::print(std::ostream& stream) const {
    for (const scenario::Coverage::Part& part : unreached_) {
        stream << detail::printable(detail::to_string(part.location)) << ": not reached: " << part.what
               << '\n';
    }
    for (const std::string& tree : unused_trees_) {
        stream << detail::printable(tree) << ":1:1: not reached: no scenario runs this tree\n";
    }
    stream << "reached " << nodes_.reached << " of " << count_of(nodes_.total, "node");
    if (transitions_.total > 0) {
        stream << " and " << transitions_.reached << " of " << count_of(transitions_.total, "transition");
    }
    stream << '\n';
}

nlohmann::json CoverageReport::to_json() const {
    nlohmann::json unreached = nlohmann::json::array();
    for (const scenario::Coverage::Part& part : unreached_) {
        unreached.emplace_back(place_json(part.location))
            .update({{"kind", part.is_transition ? "transition" : "node"}, {"message", part.what}});
    }
    return {{"nodes", {{"reached", nodes_.reached}, {"total", nodes_.total}}},
            {"transitions", {{"reached", transitions_.reached}, {"total", transitions_.total}}},
            {"unreached", std::move(unreached)},
            {"unused_trees", unused_trees_}};
}

}  // namespace graft::cli
