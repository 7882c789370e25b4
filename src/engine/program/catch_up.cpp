#include "engine/program/catch_up.hpp"

#include <utility>

#include "engine/program/execution.hpp"

namespace graft::detail {

CatchUp::CatchUp(Execution& run, std::span<const RoutineCall> made, Status status, std::exception_ptr thrown)
    : run_(run), made_(made), last_status_(status), thrown_(std::move(thrown)) {
    for (std::size_t index = run_.overwrites.size(); index-- > 0;) {
        write(run_.overwrites[index].key, run_.overwrites[index].before);
    }
    run_.catch_up = this;
}

CatchUp::~CatchUp() {
    finish();  // Only a quiet node that breaks its promise leaves this to do.
}

std::optional<Status> CatchUp::result_of(Position position) {
    const RoutineCall call = made_.front();
    if (call.position() != position) {
        return std::nullopt;
    }
    made_ = made_.subspan(1);
    if (!made_.empty()) {
        return call.is_service() ? Status::Success : call.status();
    }
    finish();
    if (thrown_) {
        std::rethrow_exception(thrown_);
    }
    return last_status_;
}

void CatchUp::finish() {
    for (const Overwrite& overwrite : run_.overwrites) {
        run_.notice_write(overwrite.key, overwrite.after.data());
        write(overwrite.key, overwrite.after);
    }
    run_.overwrites.clear();
    run_.catch_up = nullptr;
}

void CatchUp::write(const KeyRef& key, const NamedValue& value) const {
    if (key.shared_name != 0) {
        run_.groups->write(run_.groups->of_member(run_.slot()), key, value.data(), 0, *run_.host);
    } else {
        key.write(run_.block, value.data());
    }
}

void Execution::notice_change(const KeyRef& key, const void* value) {
    const void* const current = value_of_key(key, block, key.shared_name != 0 ? groups->of(slot()) : nullptr);
    if (key.is_changed_by(value, current, block)) {
        stays_awake = true;
        if (is_in_routine) {
            overwrites.push_back({key, {0, *key.type, current}, {0, *key.type, value}});
        }
    }
}

}  // namespace graft::detail
