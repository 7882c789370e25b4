// What stands for the rest of disk/ in a build without GRAFT_DISK.
#include <graft/detail/access.hpp>
#include <graft/file_source.hpp>
#include <graft/save.hpp>

#include "base/containers.hpp"

namespace graft {

namespace {

class NoDisk : public FileSource {
public:
    FileContents read(const std::string& /*path*/) override {
        return FileContents::unreadable("Graft was built without a disk; give the world a FileSource");
    }
};

SaveResult refusal_without_disk() {
    return detail::Access::make<SaveResult>(
        detail::SaveFacts{Error::Unsupported, "Graft was built without a disk"});
}

}  // namespace

std::shared_ptr<FileSource> disk_files() {
    return detail::make_accounted<NoDisk>();
}

SaveResult write_save_file(std::string_view /*path*/, std::span<const std::byte> /*save*/) {
    return refusal_without_disk();
}

SaveResult read_save_file(std::string_view /*path*/) {
    return refusal_without_disk();
}

}  // namespace graft
