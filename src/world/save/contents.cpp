#include "world/save/contents.hpp"

#include "world/save/envelope.hpp"
#include "world/save/format_1.hpp"

namespace graft::detail {

SaveContents::SaveContents(std::span<const std::byte> save, Verdict& verdict) : rows_({}, verdict) {
    const Payload payload = unseal(save, verdict);
    Unpacker map{payload.bytes, verdict};
    Json& others = others_.json;
    for (std::uint64_t left = map.next(Unpacker::Kind::Map); left > 0; --left) {
        const Unpacker::Item name = map.next();
        if (!verdict.require(name.kind == Unpacker::Kind::Text && !others.contains(name.text()),
                             "its layout")) {
            return;
        }
        if (name.text() == "slots" || name.text() == "agent") {
            rows_ = map.take();
        } else {
            map.read(others[std::string{name.text()}]);
        }
    }
    if (!verdict.require(map.is_at_end(), "its encoding")) {
        return;
    }
    if (payload.format == 1) {
        upgraded_rows_ = upgrade_from_format_1(others, rows_);
        rows_ = Unpacker{upgraded_rows_, verdict};
    } else {
        names_.emplace(fields().at("field_names").texts());
    }
}

}  // namespace graft::detail
