// The ways in which editors save, on real files, with each look made by hand.
#include "world/library/change_detector.hpp"

#include <filesystem>
#include <fstream>
#include <random>

#include "disk/disk_paths.hpp"
#include "support/rig.hpp"

namespace graft::testing {

namespace {

namespace fs = std::filesystem;

class PolledFolder {
public:
    PolledFolder() { REQUIRE(fs::create_directory(folder_)); }
    PolledFolder(const PolledFolder&) = delete;
    PolledFolder& operator=(const PolledFolder&) = delete;
    ~PolledFolder() {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    [[nodiscard]] fs::path path(std::string_view name) const { return folder_ / detail::to_native(name); }
    void write(std::string_view name, std::string_view text) const {
        std::ofstream{path(name), std::ios::binary} << text;
    }

    void set_files(const Lines& names) {
        detail::FileMap files;
        for (const std::string& name : names) {
            const std::string file = detail::from_native(path(name));
            files[file] = source_.read(file);
        }
        detector_.set_files(files);
    }

    /// Looks once, and returns the contents of each file that is reported, or why it is unreadable.
    Lines look() {
        detector_.look();
        Lines changes;
        for (const auto& [file, contents] : detector_.take_changes()) {
            changes.emplace_back(*contents ? contents->bytes() : contents->reason());
        }
        return changes;
    }

    /// A change is reported by the second look, and by no other.
    Lines settle() {
        CHECK(look().empty());
        Lines changes = look();
        CHECK(look().empty());
        return changes;
    }

private:
    fs::path folder_ = fs::temp_directory_path() / ("graft-test-" + std::to_string(std::random_device{}()));
    detail::SafeSource source_{nullptr};
    detail::ChangeDetector detector_{source_};
};

}  // namespace

TEST_CASE("a save is reported once and whole, however the editor makes it") {
    PolledFolder folder;
    folder.write("a", "old");
    folder.set_files({"a"});
    SUBCASE("write, then rename") {
        folder.write("a.tmp", "new");
        CHECK(folder.look().empty());
        fs::rename(folder.path("a.tmp"), folder.path("a"));
    }
    SUBCASE("truncate, then write in parts") {
        for (const char* part : {"", "n", "ne"}) {
            folder.write("a", part);
            CHECK(folder.look().empty());
        }
        folder.write("a", "new");
    }
    SUBCASE("delete, then create") {
        fs::remove(folder.path("a"));
        CHECK(folder.look().empty());
        folder.write("a", "new");
    }
    SUBCASE("twice, with one size and one timestamp") {
        folder.write("a", "mid");
        const fs::file_time_type stamp = fs::last_write_time(folder.path("a"));
        CHECK(folder.settle() == Lines{"mid"});
        folder.write("a", "new");
        fs::last_write_time(folder.path("a"), stamp);
    }
    CHECK(folder.settle() == Lines{"new"});
}

TEST_CASE("a save of the same text is no change") {
    PolledFolder folder;
    folder.write("a", "old");
    folder.set_files({"a"});
    folder.write("a", "");
    CHECK(folder.look().empty());
    folder.write("a", "old");
    CHECK(folder.settle().empty());
}

TEST_CASE("files saved one after another are reported together") {
    PolledFolder folder;
    const Lines names{"a", "b", "c"};
    for (const std::string& name : names) {
        folder.write(name, "old");
    }
    folder.set_files(names);
    folder.write("a", "1");
    CHECK(folder.look().empty());
    folder.write("b", "2");
    CHECK(folder.settle() == Lines{"1", "2"});
}

TEST_CASE("a missing file with a non-ASCII path is reported when it appears, and when it goes") {
    PolledFolder folder;
    const std::string name = "守卫/wächter.tree.json";
    folder.set_files({name});
    CHECK(folder.settle().empty());
    fs::create_directory(folder.path(name).parent_path());
    folder.write(name, "here");
    CHECK(folder.settle() == Lines{"here"});
    fs::remove(folder.path(name));
    CHECK(folder.settle() == Lines{"no such file"});
}

TEST_CASE("a change that the world has read for itself is not reported") {
    PolledFolder folder;
    folder.write("a", "old");
    folder.set_files({"a"});
    folder.write("a", "new");
    CHECK(folder.look().empty());
    folder.set_files({"a"});
    CHECK(folder.settle().empty());
}

}  // namespace graft::testing
