#include "types/heap_list.hpp"

#include <algorithm>
#include <new>
#include <vector>

#include "base/containers.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {
namespace {

/// Each item is an object of its own, which no copy of the list shares.
using HeapList = Vector<Value>;

HeapList& list_at(void* object) {
    return *static_cast<HeapList*>(object);
}

const HeapList& list_at(const void* object) {
    return *static_cast<const HeapList*>(object);
}

}  // namespace

ListType heap_list_of(const ValueType& item) {
    ObjectType type = object_type<HeapList, false>();
    type.user = const_cast<ValueType*>(&item);
    type.copy = [](void* /*user*/, void* place, const void* source) {
        HeapList& copy = *::new (place) HeapList;
        for (const Value& each : list_at(source)) {
            copy.emplace_back(each.type(), each.data());
        }
    };
    type.equal = [](void* /*user*/, const void* left, const void* right) {
        return std::ranges::equal(list_at(left), list_at(right),
                                  [](const Value& one, const Value& other) { return one.equals(other); });
    };
    type.serialize = [](void* user, Archive& archive, void* object) {
        const ValueType& item_type = *static_cast<const ValueType*>(user);
        HeapList& list = list_at(object);
        const auto resize = [&](std::size_t size) {
            while (list.size() < size) {
                list.emplace_back(item_type);
            }
            list.resize(size);
        };
        BasicArchive::transfer_list(archive, list.size(), resize, [&](std::size_t index) {
            item_type.ops->serialize(archive, list[index].data());
        });
    };
    return {type,
            {ValueKind::Custom},
            [](const void* list) { return list_at(list).size(); },
            [](const void* list, std::size_t index) -> const void* { return list_at(list)[index].data(); },
            [](void* list, const void* added, const ValueType& item_type) {
                list_at(list).emplace_back(item_type, added);
            }};
}

}  // namespace graft::detail
