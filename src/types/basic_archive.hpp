#pragma once

#include <graft/archive.hpp>

namespace graft::detail {

/// The base of the library's archives. A game cannot derive its own, so Archive is free to grow.
class BasicArchive : public Archive {
public:
    /// Does what Archive::value() does for a std::vector. `resize(count)` is called before `item(index)`.
    template <class Resize, class Item>
    static void transfer_list(Archive& archive, std::size_t size, const Resize& resize, const Item& item) {
        size = archive.list_size(size, false);
        resize(size);
        for (std::size_t index = 0; index < size; ++index) {
            archive.enter_item(index);
            item(index);
            archive.leave();
        }
    }
};

}  // namespace graft::detail
