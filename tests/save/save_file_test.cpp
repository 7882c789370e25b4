#include <atomic>
#include <csignal>
#include <cstddef>
#include <filesystem>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <graft/save.hpp>

#include "support/scratch_folder.hpp"

namespace graft::testing {
namespace {

struct SaveSlot {
    ScratchFolder folder;
    std::string path = folder.path("слот.save");
    std::vector<std::byte> early = std::vector<std::byte>(100, std::byte{1});
    std::vector<std::byte> late = std::vector<std::byte>(200'000, std::byte{2});

    [[nodiscard]] std::string write(const std::string& name, const std::vector<std::byte>& save) const {
        return std::string{write_save_file(folder.path(name), save).message()};
    }
    [[nodiscard]] bool holds(const std::string& name, const std::vector<std::byte>& save) const {
        return read_save_file(folder.path(name)).bytes() == save;
    }
    [[nodiscard]] std::ptrdiff_t entries() const {
        return std::distance(std::filesystem::directory_iterator{folder.native()}, {});
    }
    /// Writes and reads the slot many times. Gives how many calls failed, or read neither save.
    [[nodiscard]] int faults_in_race(const std::vector<std::byte>& save) const {
        int faults = 0;
        for (int round = 0; round < 25; ++round) {
            faults += write_save_file(path, save) ? 0 : 1;
            const std::vector<std::byte> found = read_save_file(path).bytes();
            faults += found == early || found == late ? 0 : 1;
        }
        return faults;
    }
};

TEST_CASE_FIXTURE(SaveSlot, "a save file is replaced whole, and never by nothing") {
    CHECK(read_save_file(path).message().starts_with("cannot read the save: "));
    CHECK(read_save_file(path).error() == Error::FileFailed);
    CHECK(write("слот.save", late) == "");
    CHECK(write("слот.save", {}) == "there is no save to write");
    CHECK(holds("слот.save", late));
    CHECK(write("слот.save", early) == "");
    CHECK(holds("слот.save", early));
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(SaveSlot, "a save needs its folder, and is no folder itself") {
    CHECK(write("no/slot.save", early).starts_with("cannot write the save: "));
    std::filesystem::create_directory(folder.native("folder"));
    CHECK(write("folder", early).starts_with("cannot write the save: "));
    CHECK(read_save_file(folder.path("folder")).error() == Error::FileFailed);
    CHECK(write_save_file("", early).error() == Error::FileFailed);
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(SaveSlot, "threads that write and read one save file see only whole saves") {
    std::atomic<int> faults = 0;
    std::thread other{[&] { faults += faults_in_race(early); }};
    faults += faults_in_race(late);
    other.join();
    CHECK(faults == 0);
    CHECK(entries() == 1);
}

#ifndef _WIN32

TEST_CASE_FIXTURE(SaveSlot, "processes that write and read one save file see only whole saves") {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        _exit(faults_in_race(early));
    }
    CHECK(faults_in_race(late) == 0);
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(SaveSlot, "a write that runs out of room leaves the old save, and nothing else") {
    REQUIRE(write("slot.save", early) == "");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit little{.rlim_cur = 1000, .rlim_max = before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &little);
    const std::string message = write("slot.save", late);
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);

    CHECK(message.starts_with("cannot write the save: "));
    CHECK(holds("slot.save", early));
    CHECK(entries() == 1);
}

TEST_CASE_FIXTURE(SaveSlot, "a save goes through a chain of links, even to a file that is not there yet") {
    namespace fs = std::filesystem;
    fs::create_directories(folder.native("cloud/links"));
    fs::create_directory_symlink("cloud/links", folder.native("shortcut"));
    fs::create_symlink("../real.save", folder.native("cloud/links/relative"));
    fs::create_symlink(folder.native("shortcut/relative"), folder.native("slot.save"));
    for (const std::vector<std::byte>& save : {early, late}) {
        CHECK(write("slot.save", save) == "");
        CHECK(holds("cloud/real.save", save));
        CHECK(holds("slot.save", save));
    }
    CHECK(fs::is_symlink(folder.native("slot.save")));
    CHECK(fs::is_symlink(folder.native("cloud/links/relative")));
    CHECK(entries() == 3);
}

TEST_CASE_FIXTURE(SaveSlot, "a loop of links and a pipe are refused, and stay") {
    std::filesystem::create_symlink("loop", folder.native("loop"));
    REQUIRE(mkfifo(folder.native("pipe").c_str(), 0600) == 0);
    for (const char* name : {"loop", "pipe"}) {
        CHECK(write(name, early).starts_with("cannot write the save: "));
        CHECK(read_save_file(folder.path(name)).error() == Error::FileFailed);
    }
    CHECK(std::filesystem::is_symlink(folder.native("loop")));
    CHECK(std::filesystem::is_fifo(folder.native("pipe")));
    CHECK(entries() == 2);
}

TEST_CASE_FIXTURE(SaveSlot, "a new save file follows the umask, and a replaced one keeps its mode") {
    namespace fs = std::filesystem;
    const mode_t before = umask(027);
    CHECK(write("slot.save", early) == "");
    CHECK(fs::status(folder.native("slot.save")).permissions() == fs::perms{0640});
    for (const fs::perms mode : {fs::perms{0600}, fs::perms{0666}, fs::perms{0444}}) {
        fs::permissions(folder.native("slot.save"), mode);
        CHECK(write("slot.save", late) == "");
        CHECK(fs::status(folder.native("slot.save")).permissions() == mode);
    }
    umask(before);
}

TEST_CASE_FIXTURE(SaveSlot, "a save file may have the longest name there is") {
    const std::string name(255, 'a');
    CHECK(write(name, early) == "");
    CHECK(holds(name, early));
}

#endif

}  // namespace
}  // namespace graft::testing
