#include "world/save/contents.hpp"

#include "world/save/envelope.hpp"
#include "world/save/format_1.hpp"

namespace graft::detail {

SaveContents::SaveContents(std::span<const std::byte> save) {
    const Payload payload = unseal(save);
    Unpacker map{payload.bytes};
    Json& others = others_.json;
    for (std::uint64_t left = map.next(Unpacker::Kind::Map); left > 0; --left) {
        const Unpacker::Item name = map.next();
        require_sound(name.kind == Unpacker::Kind::Text && !others.contains(name.text()), "its layout");
        if (name.text() == "slots" || name.text() == "agent") {
            rows_ = map.take();
        } else {
            map.read(others[std::string{name.text()}]);
        }
    }
    require_sound(map.is_at_end(), "its encoding");
    if (payload.format == 1) {
        upgraded_rows_ = upgrade_from_format_1(others, rows_);
        rows_ = Unpacker{upgraded_rows_};
    } else {
        names_.emplace(others.at("field_names").get<std::vector<std::string>>());
    }
}

}  // namespace graft::detail
