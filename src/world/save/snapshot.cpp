#include "world/save/snapshot.hpp"

#include <algorithm>
#include <cstring>

#include "engine/program/block.hpp"

namespace graft::detail {

namespace {

Lanes paced_lanes(const PageSchedule& page) {
    return page.throttled | page.rescheduled | page.paused | page.scaled;
}

}  // namespace

void SnapshotData::take(const Population& population, const TreeLibrary& library) {
    layout_token_ = nullptr;
    destroy_objects();
    mail_.clear();
    if (catalog_ != library.shared_catalog()) {
        groups_ = {};
        shared_keys_ = {};
        catalog_ = library.shared_catalog();
    }
    now_ = population.now;
    global_changes_ = population.global_changes;
    cadence_ = population.cadence;
    groups_ = population.groups;
    shared_keys_ = population.shared_keys;
    take_pages(population.agents);
    take_blocks(population);
    take_objects(population, library);
    layout_token_ = population.layout_token;
}

void SnapshotData::take_blocks(const Population& population) {
    marks_.clear();
    std::size_t taken = 0;
    for (const TreePool& tree_pool : population.tree_pools) {
        marks_.push_back(tree_pool.pool.mark());
        for (std::size_t chunk = 0; chunk < tree_pool.pool.mark().chunks; ++chunk) {
            const std::span<std::byte> used = tree_pool.pool.used_part(chunk);
            // With an allocator of its own, a vector would insert these one at a time.
            blocks_.resize(std::max(blocks_.size(), taken + used.size()));
            std::ranges::copy(used, blocks_.data() + taken);
            taken += used.size();
        }
    }
    blocks_.resize(taken);
}

void SnapshotData::take_pages(const AgentTable& agents) {
    slot_count_ = agents.slot_count();
    free_slots_ = agents.free_slots();
    skips_ = agents.skips();
    pages_.resize(agents.page_count());
    paces_.clear();
    mail_counts_.clear();
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        AgentPage& page = agents.page(index);
        pages_[index] = static_cast<const PageSchedule&>(page);
        for_each_lane(paced_lanes(page), [&](unsigned lane) { paces_.push_back(page.paces[lane]); });
        for_each_lane(page.has_mail, [&](unsigned lane) {
            mail_counts_.push_back(static_cast<std::uint16_t>(page.mailbox(lane).size()));
            mail_.post_all(page.mailbox(lane));
        });
    }
}

void SnapshotData::take_objects(const Population& population, const TreeLibrary& library) {
    objects_.clear();
    written_globals_.clear();
    std::size_t units = 0;
    const auto note = [&](const ObjectOps& ops, void* home) {
        objects_.push_back({&ops, home, units});
        units += units_for(ops.size);
    };
    for (const auto& [hash, global] : library.globals()) {
        if (global.ref.is_written(nullptr)) {
            note(*global.ref.type->ops, global.ref.global);
            written_globals_.push_back(global.ref);
        }
    }
    if (population.has_objects()) {
        population.agents.for_each([&](Agent agent) {
            for_each_object(
                population.program_of(agent), agent.block(),
                [&](const ObjectOps& ops, std::uint32_t offset) { note(ops, agent.block() + offset); });
        });
    }
    object_storage_.resize(units);
    for (const Object& object : objects_) {
        object.ops->copy_to(&object_storage_[object.unit], object.home);
        ++live_objects_;
    }
}

void SnapshotData::destroy_objects() {
    for (; live_objects_ > 0; --live_objects_) {
        const Object& object = objects_[live_objects_ - 1];
        object.ops->destroy(&object_storage_[object.unit]);
    }
}

void SnapshotData::restore(Population& population, const GlobalTable& globals) const {
    population.destroy_blocks();
    population.now = now_;
    population.global_changes = global_changes_;
    population.cadence = cadence_;
    population.groups = groups_;
    population.shared_keys = shared_keys_;
    population.entities.clear();
    population.broadcasts.clear();
    restore_pages(population.agents);

    const std::byte* bytes = blocks_.data();
    for (std::size_t tree = 0; tree < population.tree_pools.size(); ++tree) {
        BlockPool& pool = population.tree_pools[tree].pool;
        pool.go_back_to(tree < marks_.size() ? marks_[tree] : BlockPool::Mark{});
        for (std::size_t chunk = 0; chunk < pool.mark().chunks; ++chunk) {
            const std::span<std::byte> used = pool.used_part(chunk);
            std::memcpy(used.data(), bytes, used.size());
            bytes += used.size();
        }
    }
    globals.rewind();
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        const Object& object = objects_[index];
        if (index < written_globals_.size()) {
            written_globals_[index].write(nullptr, &object_storage_[object.unit]);
        } else {
            object.ops->copy_to(object.home, &object_storage_[object.unit]);
        }
    }
}

void SnapshotData::restore_pages(AgentTable& agents) const {
    agents.reshape(slot_count_, free_slots_);
    agents.set_skips(skips_);
    auto pace = paces_.begin();
    auto mail_count = mail_counts_.begin();
    auto letter = mail_.letters().begin();
    for (std::size_t index = 0; index < pages_.size(); ++index) {
        AgentPage& page = agents.page(index);
        for_each_lane(page.has_mail, [&](unsigned lane) { page.clear_mail(lane); });
        static_cast<PageSchedule&>(page) = pages_[index];
        for_each_lane(paced_lanes(page), [&](unsigned lane) { page.pace(lane) = *pace++; });
        for_each_lane(std::exchange(page.has_mail, 0), [&](unsigned lane) {
            for (const auto end = letter + *mail_count++; letter != end; ++letter) {
                page.mailbox_to_fill(lane).post(letter->event, mail_.fields_of(*letter), letter->first_seen);
            }
        });
    }
}

std::size_t SnapshotData::size() const {
    const auto bytes_of = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
    return bytes_of(free_slots_, skips_, pages_, paces_, mail_counts_, mail_.letters(), mail_.fields(),
                    groups_.all(), blocks_, object_storage_);
}

}  // namespace graft::detail
