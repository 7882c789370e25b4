#include "world/save/packer.hpp"

#include <limits>

#include <nlohmann/json.hpp>

#include "language/schema/value_json.hpp"
#include "support/rig.hpp"
#include "world/save/object_unpacker.hpp"

namespace graft::testing {
namespace {

struct Nothing {
    void serialize(Archive& /*archive*/) {}
};

struct Luggage {
    std::vector<std::int64_t> wholes{0, 127, 128, 255, 256, 65'536, 1LL << 32U, -1, -32, -33, -(1LL << 62U)};
    std::vector<double> reals{0.5, 0.1, 1e300, -std::numeric_limits<double>::infinity()};
    std::vector<std::string> texts{"", std::string(31, 'a'), std::string(70'000, 'b')};
    std::vector<std::optional<Vec3>> places = std::vector<std::optional<Vec3>>(17, Vec3{1, 2, 3});
    std::optional<Nothing> present = Nothing{};
    std::optional<bool> absent;
    Nothing nothing;
    std::vector<Luggage> inside;

    void serialize(Archive& archive) {
        archive.field("wholes", wholes);
        archive.field("reals", reals);
        archive.field("inside", inside);
        archive.field("texts", texts);
        archive.field("places", places);
        archive.field("present", present);
        archive.field("absent", absent);
        archive.field("nothing", nothing);
    }
};

TEST_CASE("a packed object reads back as the JSON that it would have given") {
    Luggage luggage;
    luggage.inside.resize(2);
    detail::Packer packer;
    packer.open_list();
    packer.add(detail::state_ops<Luggage>, &luggage);
    packer.add(true);
    packer.close();
    const detail::Json expected{detail::object_to_json(detail::state_ops<Luggage>, &luggage), true};
    CHECK((detail::Json::from_msgpack(packer.bytes()) == expected));
    detail::Verdict verdict;
    CHECK((detail::UnpackedJson{detail::Unpacker{packer.bytes(), verdict}}.json == expected));
}

TEST_CASE("an object that is packed with codes for its fields unpacks as it was") {
    Luggage luggage;
    luggage.inside.resize(2);
    luggage.inside[1].wholes = {5};
    luggage.absent = true;
    detail::FieldNames names;
    for (int index = 0; index < 90; ++index) {  // Some codes then have two characters.
        std::ignore = names.code_for(std::to_string(index));
    }
    detail::Packer packer;
    packer.use_codes(&names);
    packer.open_list();
    packer.add(detail::state_ops<Luggage>, &luggage);
    packer.close();

    detail::Verdict verdict;
    detail::Unpacker list{packer.bytes(), verdict};
    list.next();
    const detail::ReadRules rules;
    Luggage unpacked;
    CHECK(detail::ObjectUnpacker{&names, rules}
              .read(list.take(), detail::state_ops<Luggage>, &unpacked)
              .value_or("") == "");
    CHECK((detail::object_to_json(detail::state_ops<Luggage>, &unpacked) ==
           detail::object_to_json(detail::state_ops<Luggage>, &luggage)));
}

}  // namespace
}  // namespace graft::testing
