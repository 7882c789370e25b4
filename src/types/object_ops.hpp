#pragma once

#include <cstddef>
#include <cstring>

#include <graft/object_type.hpp>

namespace graft::detail {

/// An ObjectType, with what it leaves out filled in.
class ObjectOps {
public:
    constexpr explicit ObjectOps(const ObjectType& type)
        : size(type.size),
          alignment(type.alignment),
          trivial(type.copy == nullptr && type.move == nullptr && type.destroy == nullptr),
          is_empty(type.is_empty),
          type_(type) {}

    void construct(void* place) const {
        if (type_.construct != nullptr) {
            type_.construct(type_.user, place);
        } else {
            std::memset(place, 0, size);
        }
    }

    void copy_to(void* place, const void* source) const {
        if (type_.copy != nullptr) {
            type_.copy(type_.user, place, source);
        } else {
            std::memcpy(place, source, size);
        }
    }

    void move_to(void* place, void* source) const {
        if (type_.move != nullptr) {
            type_.move(type_.user, place, source);
        } else {
            copy_to(place, source);
        }
    }

    /// Returns a function that does what destroy() does, and may outlive this.
    [[nodiscard]] auto destructor() const {
        return [destroy = type_.destroy, user = type_.user](void* object) {
            if (destroy != nullptr) {
                destroy(user, object);
            }
        };
    }
    void destroy(void* object) const { destructor()(object); }

    void assign(void* object, const void* source) const {
        if (type_.assign != nullptr) [[likely]] {
            type_.assign(type_.user, object, source);
        } else if (object != source) {
            destroy(object);
            copy_to(object, source);
        }
    }

    [[nodiscard]] bool equal(const void* left, const void* right) const {
        return type_.equal != nullptr ? type_.equal(type_.user, left, right)
                                      : std::memcmp(left, right, size) == 0;
    }

    [[nodiscard]] bool has_serialize() const { return type_.serialize != nullptr; }
    void serialize(Archive& archive, void* object) const { type_.serialize(type_.user, archive, object); }

    std::size_t size;
    std::size_t alignment;
    /// It is copied by memcpy, and never destroyed.
    bool trivial;
    bool is_empty;

private:
    ObjectType type_;
};

template <class T>
inline constexpr ObjectOps state_ops{object_type<T, false>()};
template <class T>
inline constexpr ObjectOps value_ops{object_type<T, true>()};

}  // namespace graft::detail
