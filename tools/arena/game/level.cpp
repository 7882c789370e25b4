#include "level.hpp"

#include <array>
#include <cmath>
#include <random>
#include <string>
#include <string_view>

namespace arena {
namespace {

// clang-format off
constexpr std::array<std::string_view, 20> floor_plan{
    "############################################",
    "#........#.........#........################",
    "#........#.........#........###..........###",
    "#........#..#####..#........##............##",
    "#...##...#.........#...##...#..............#",
    "#...##...#.............##...#..............#",
    "#...........................#...#......#...#",
    "#...........................#..............#",
    "#.......#....###............#..............#",
    "#.......#....###......###...G..............#",
    "######.......###............G..............#",
    "#............###............#..............#",
    "#...........................#..............#",
    "#....................#####..#...#......#...#",
    "#......#....................#..............#",
    "#......#....................#..............#",
    "#......#...##..##.....##....##............##",
    "#......#....................###..........###",
    "#......#....................################",
    "############################################",
};
// clang-format on

/// The rectangle with these opposite corners.
Route round_between(Vec3 first, Vec3 third) {
    return {{first, {third.x, first.y}, third, {first.x, third.y}}};
}

bool is_walkable(const Route& route) {
    Vec3 from = route.back();
    for (const Vec3 to : route) {
        if (!level_map().is_clear(from, to)) {
            return false;
        }
        from = to;
    }
    return true;
}

}  // namespace

const Map& level_map() {
    static const Map map{floor_plan};
    return map;
}

Scene opening_scene() {
    Scene scene;
    scene.player.position = {3.5, 16.5};
    scene.keys = {{1.9, 1.9}, {26.5, 1.9}, {26.5, 17.5}};
    scene.enemies = {
        {.name = "The Warden",
         .breed = Breed::Boss,
         .route = round_between({38.5, 10}, {33.5, 11.5}),
         .radius = 0.85},
        {"West sentry", Breed::Sentry, round_between({2.5, 2.5}, {7.2, 7.5})},
        {"North sentry", Breed::Sentry, round_between({17.7, 1.8}, {10.8, 5})},
        {"East sentry", Breed::Sentry, round_between({26.2, 7.2}, {21.5, 2.5})},
        {"Gate sentry", Breed::Sentry, round_between({20.5, 11.5}, {26.5, 8.2})},
        {"South sentry", Breed::Sentry, round_between({18.2, 18}, {9.5, 14.8})},
        {"Yard hound", Breed::Hound, round_between({17.5, 13.2}, {11.2, 6.5})},
        {"Kennel hound", Breed::Hound, round_between({25.2, 15}, {20.5, 18})},
    };
    scene.cast_size = scene.enemies.size();
    return scene;
}

Scene village_scene() {
    Scene scene = opening_scene();
    scene.enemies.front().name = "The Champion";
    scene.enemies.front().breed = Breed::Champion;
    std::erase_if(scene.enemies, [](const Enemy& enemy) { return enemy.breed == Breed::Hound; });
    for (Enemy& guard : std::span{scene.enemies}.subspan(1)) {
        guard.breed = Breed::Squad;
    }
    scene.enemies.push_back({"Slinger", Breed::Slinger, round_between({39, 15.5}, {39, 15.5})});
    scene.enemies.push_back({"Villager", Breed::Villager, round_between({2.5, 13.5}, {5.5, 15})});
    scene.cast_size = scene.enemies.size();
    scene.objects = {{"well", "drink", {4.6, 11.8}, {"village/well.tree.json"}},
                     {"table", "food", {4.9, 17.9}, {"village/table.tree.json"}},
                     {"bed", "rest", {1.7, 17.9}, {"village/bed.tree.json"}}};
    return scene;
}

Enemy crowd_member(std::size_t number) {
    // The standard fixes this engine's output, but not that of its distributions.
    std::mt19937_64 engine{number};
    const auto between = [&](double low, double high) {
        return std::lerp(low, high, static_cast<double>(engine() >> 11) * 0x1p-53);
    };
    const auto side = [&] { return between(1, 4) * (engine() % 2 == 0 ? 1 : -1); };

    Route route;
    do {
        const Vec3 corner{between(1, level_map().width() - 1), between(1, level_map().height() - 1)};
        route = round_between(corner, corner + Vec3{side(), side()});
    } while (!is_walkable(route));
    return {.name = "Crowd " + std::to_string(number),
            .breed = number % 4 == 0 ? Breed::Hound : Breed::Sentry,
            .route = route,
            // Each stops at a distance of its own, so that those who chase do not end up on one spot.
            .radius = between(0.1, 1.4)};
}

}  // namespace arena
