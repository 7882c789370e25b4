// Saves that cannot be loaded or written.
#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "support/exceptions.hpp"
#include "support/rig.hpp"
#include "world/save/agent_row.hpp"
#include "world/save/envelope.hpp"

namespace graft::testing {
namespace {

detail::Json contents_of(const SaveResult& save) {
    detail::Verdict verdict;
    return detail::Json::from_msgpack(detail::unseal(save.bytes(), verdict).bytes);
}

std::vector<std::byte> sealed(const detail::Json& contents) {
    std::string payload;
    detail::Json::to_msgpack(contents, payload);
    return detail::seal(payload);
}

using Bytes = std::vector<std::byte>;

/// A world that has moved on since `save`.
struct SavedEarlier : Rig {
    SavedEarlier() {
        start(R"({"globals": {"alarm": {"type": "int"}}, "root": {"type": "Run"}})");
        world().spawn(tree, EntityId{2});
        save = world().save().bytes();
        tick();
        keys().set("alarm", 3);
        hash = world().state_hash();
    }

    void check_unchanged() {
        CHECK(world().state_hash() == hash);
        CHECK(tick() == "Run Run");
    }

    Bytes save;
    std::uint64_t hash = 0;
};

TEST_CASE_FIXTURE(SavedEarlier, "every truncation is refused") {
    CHECK(world().load_save({}).message() == "the save is empty");
    for (std::size_t size = 1; size < save.size(); ++size) {
        const Bytes cut(save.begin(), save.begin() + static_cast<std::ptrdiff_t>(size));
        CHECK(world().load_save(cut).message().starts_with("the save is truncated"));
    }
    check_unchanged();
}

TEST_CASE_FIXTURE(SavedEarlier, "a change to any byte is refused, and so is one byte more") {
    for (std::byte& byte : save) {
        for (const std::byte flip : {std::byte{0x01}, std::byte{0x80}, std::byte{0xff}}) {
            byte ^= flip;
            CHECK(world().load_save(save).message() != "");
            byte ^= flip;
        }
    }
    save.emplace_back();
    CHECK(world().load_save(save).message() == "the save is corrupt: its length is not valid");
    check_unchanged();
}

TEST_CASE_FIXTURE(SavedEarlier, "a newer format, another kind of save and another kind of file are named") {
    CHECK(world().load_agent(save, EntityId{3}).message() == "this is a save of a world; use load_save");
    CHECK(world().load_save(world().save_agent(agent).bytes()).message() ==
          "this is a save of one agent; use load_agent");
    CHECK(world().load_save(std::as_bytes(std::span{"{}"})).message() == "this is not a Graft save");
    CHECK(world().load_agent(save, EntityId{3}).error() == Error::BadSave);
    save[8] = std::byte{3};
    CHECK(world().load_save(save).error() == Error::NewerSave);
    CHECK(world().load_save(save).message() ==
          "the save is too new: it has format 3, and this release reads up to format 2");
    check_unchanged();
}

TEST_CASE_FIXTURE(SavedEarlier, "a save whose tree does not load is refused with that tree's errors") {
    Rig other;
    other.world().spawn(*other.world().load_text("lost.tree.json", tree_of(R"({"type": "Run"})")),
                        EntityId{1});
    const LoadSaveResult loaded = world().load_save(other.world().save().bytes());
    CHECK(loaded.message() == R"(the save needs the tree "lost.tree.json", which does not load)");
    CHECK(loaded.error() == Error::BrokenTree);
    CHECK(contains(loaded.diagnostics().to_string(), "no such file"));
    check_unchanged();
}

TEST_CASE_FIXTURE(SavedEarlier,
                  "an exception halfway through a save or a load refuses it" * needs_exceptions()) {
    const auto only_the_first = [](EntityId id) {
        return id == EntityId{1} ? id : throw std::runtime_error{"who?"};
    };
    CHECK(world().save(only_the_first).error() == Error::Threw);
    CHECK(world().save(only_the_first).message() == "it stopped at an exception: who?");
    CHECK(world().load_save(save, only_the_first).message() == "it stopped at an exception: who?");
    check_unchanged();
}

TEST_CASE_FIXTURE(Rig, "a save that contradicts itself is refused, though its checksum is right") {
    start(tree_of(R"({"type": "StateMachine", "states": [{"name": "only", "enter": {"type": "Act"},
        "child": {"type": "Run"}, "exit": {"type": "Run"}}]})"));
    tick();
    detail::Json contents = contents_of(world().save());
    SUBCASE("a part of a state has no label") {
        contents["trees"][0]["nodes"][2].erase("label");
    }
    SUBCASE("a node's hash is not a whole number") {
        contents["trees"][0]["nodes"][0]["hash"] = 1e308;
    }
    SUBCASE("an exit is running") {
        detail::Json& row = contents["slots"][0];
        row[row.size() - 2] = detail::label_of(detail::Entry::Running, 4);
    }
    SUBCASE("an agent's slot is free") {
        contents["free_slots"].push_back(0);
    }
    CHECK(world().load_save(sealed(contents)).message().starts_with("the save is corrupt"));
    CHECK(tick() == "Run");
}

TEST_CASE_FIXTURE(SavedEarlier, "fields that a later release adds to a save are no reason to refuse it") {
    detail::Json contents = contents_of(world().save());
    for (const std::string object : {"", "/globals/0", "/trees/0", "/trees/0/nodes/0", "/slots/0/6"}) {
        contents.at(detail::Json::json_pointer{object})["later"] = {1, "two"};
    }
    CHECK(world().load_save(sealed(contents)).message() == "");
    check_unchanged();
}

}  // namespace
}  // namespace graft::testing
