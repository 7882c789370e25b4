#include "stance.hpp"

namespace modules {

namespace {

struct Secret {
    int value = 0;

    void serialize(graft::Archive& archive) { archive.field("value", value); }
    bool operator==(const Secret&) const = default;
};

}  // namespace

void add_value_types(graft::Registry<>& registry) {
    registry.value_type<Stance>("stance");
    registry.value_type<Secret>("secret");
}

}  // namespace modules
