#include <cmath>
#include <random>

#include <doctest/doctest.h>

#include "game/game_trees.hpp"
#include "language/expr/powers.hpp"

namespace graft::testing::terse {

namespace {

const std::string route_keys =
    R"("route": {"type": "int[]", "default": [3, 5, 8]}, "n": {"type": "int"}, "sum": {"type": "int"})";
const std::string summing =
    around("ForEach", assign("sum", "sum + n"), R"("list": {"key": "route"}, "item": {"key": "n"})");

TEST_CASE("the game reads and writes a list as a std::vector, and a param takes one") {
    Rig rig;
    std::vector<Vec3> seen;
    rig.registry.action(
        "Follow", [&](const std::vector<Vec3>& path) { seen = path; }, param<std::vector<Vec3>>("path"));
    rig.start(tree_of(leaf("Follow", R"("path": {"key": "path"})"),
                      R"("path": {"type": "vec3[]", "default": [[1, 2, 3]]})"));
    CHECK(rig.keys().get<std::vector<Vec3>>("path") == std::vector<Vec3>{{1, 2, 3}});
    REQUIRE(rig.keys().set("path", std::vector<Vec3>{{4, 0, 0}, {5, 0, 0}}));
    rig.tick();
    CHECK(seen == std::vector<Vec3>{{4, 0, 0}, {5, 0, 0}});
    CHECK(rig.keys().set("path", std::vector<bool>{true}).error() == Error::WrongType);
}

TEST_CASE("ForEach goes on through its own copy, across a save and a reload") {
    Rig rig;
    rig.start(tree_of(summing, route_keys));
    rig.tick();
    rig.keys().set_json("route", "[]");
    save_and_load(rig);
    rig.tick();
    REQUIRE(rig.edit(tree_of(around("ForceSuccess", summing), route_keys)));
    rig.tick();
    CHECK(rig.status() == Status::Success);
    CHECK(rig.keys().get<int>("sum") == 16);
}

TEST_CASE("an index out of range gives the type's default, and is logged") {
    Rig rig;
    rig.start(tree_of(assign("sum", "route[n] + count(route)"), route_keys));
    rig.tick();
    CHECK(rig.keys().get<int>("sum") == 6);
    for (const int index : {-1, 3}) {
        rig.keys().set("n", index);
        rig.tick();
        CHECK(rig.keys().get<int>("sum") == 3);
    }
    CHECK(contains(rig.log.at(0), "past the ends of a list"));
}

TEST_CASE("mistakes with lists are load errors") {
    check_files({
        {tree_of(run, R"("a": {"type": @"int[][]"})"), {"unknown key type"}},
        {tree_of(run, R"("a": {"type": "int[]", "default": @[1, true]})"), {"[1]"}},
        {tree_of(around("ForEach", act, R"("list": {"key": @"n"}, "item": {"key": "n"})"), route_keys),
         {"must be an int[]"}},
    });
    CHECK(contains(diagnostics_of(tree_of(assign("n", "route[0.5]"), route_keys)), "error"));
    CHECK(contains(diagnostics_of(tree_of(assign("n", "count(n)"), route_keys)), "list"));
}

double value_of(const std::string& expression) {
    Rig rig;
    rig.start(tree_of(assign("x", expression), R"("x": {"type": "float"})"));
    rig.tick();
    return rig.keys().get<double>("x").value_or(-1);
}

TEST_CASE("sqrt, pow and exp are exact where the result is a double") {
    const std::vector<std::pair<std::string, double>> table{{"sqrt(6.25)", 2.5},
                                                            {"pow(2, 10)", 1024},
                                                            {"pow(10, 22)", 1e22},
                                                            {"pow(3, 33)", 5559060566555523.0},
                                                            {"pow(-2, 3)", -8},
                                                            {"pow(4, -0.5)", 0.5},
                                                            {"pow(81, 0.25)", 3},
                                                            {"pow(0, 0)", 1},
                                                            {"pow(0, 2)", 0},
                                                            {"pow(2, -1074)", 0x1p-1074},
                                                            {"exp(0)", 1},
                                                            {"lerp(2, 6, 0.25)", 3},
                                                            {"lerp(2, 6, 2)", 10},
                                                            {"curve(-5, 0, 1, 2, 3)", 1},
                                                            {"curve(1, 0, 1, 2, 3)", 2},
                                                            {"curve(3, 0, 1, 2, 3, 4, 0)", 1.5},
                                                            {"curve(9, 0, 1, 2, 3)", 3}};
    for (const auto& row : table) {
        CHECK_MESSAGE(value_of(row.first) == row.second, row.first);
    }
}

TEST_CASE("pow and exp are within one step of the C library's") {
    std::mt19937_64 engine{1};
    const auto between = [&](double low, double high) {
        return low + ((high - low) * static_cast<double>(engine() >> 11U) * 0x1p-53);
    };
    const auto is_close = [](double own, double theirs) {
        return own == theirs || std::nextafter(own, theirs) == theirs;
    };
    int too_far = 0;
    for (int count = 0; count < 20'000; ++count) {
        const double base = between(0, count % 2 == 0 ? 2 : 1000);
        const double exponent = between(-90, 90);
        too_far += is_close(detail::portable_pow(base, exponent), std::pow(base, exponent)) ? 0 : 1;
        too_far += is_close(detail::portable_exp(8 * exponent), std::exp(8 * exponent)) ? 0 : 1;
    }
    CHECK(too_far == 0);
}

}  // namespace

}  // namespace graft::testing::terse
