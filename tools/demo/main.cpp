// Guards run trees/guard.tree.json while a copy of it is edited on disk, first well and then badly.
// The exit status is 0 only if the first edit kept their actions running and the second was refused.
#include <cmath>
#include <exception>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>

#include <guard_tree.hpp>

#include "screen.hpp"
#include "stage.hpp"
#include "tree_copy.hpp"

namespace demo {
namespace {

void require(bool holds, const std::string& complaint) {
    if (!holds) {
        throw std::runtime_error(complaint);
    }
}

std::string percent(double fraction) {
    return std::to_string(std::lround(fraction * 100)) + "%";
}

void save_good_edit(TreeCopy& file, Stage& stage, Screen& screen) {
    screen.say(Style::Bold, "2. The file is edited on disk: Patrol's speed 2 -> 4, Detect's range 3 -> 5.");
    const Guard& guard = stage.level().guards.front();
    const Guard before = guard;
    file.save({{R"("speed": 2)", R"("speed": 4)"}, {R"("range": 3)", R"("range": 5)"}});
    const graft::ReloadReport report = stage.await_reload();
    require(report.outcome() == graft::ReloadOutcome::Applied,
            "the good edit was not applied:\n" + report.diagnostics().to_string());
    screen.say(Style::Green, "   " + report.summary());
    require(!report.kept().empty() && guard.progress >= before.progress,
            "the good edit did not keep the running actions");
    require(guard.speed > before.speed, "the running action did not see its new speed");
    screen.say(Style::Green, std::string{"   "} + guard.letter + " was " + percent(before.progress) +
                                 " through its lap, and goes on from " + percent(guard.progress) +
                                 " at the new speed.");
}

void save_broken_edit(TreeCopy& file, Stage& stage, Screen& screen) {
    screen.say(Style::Bold, R"(4. In mid-chase, a typo is saved: "Chase" -> "Chsae".)");
    file.save({{R"("Chase")", R"("Chsae")"}});
    const graft::ReloadReport report = stage.await_reload();
    require(report.outcome() == graft::ReloadOutcome::Refused, "the broken edit was not refused");
    screen.say(Style::Red, "   " + report.summary());
    for (const graft::Diagnostic& diagnostic : report.diagnostics()) {
        screen.say(Style::Red, diagnostic.to_string());
    }
}

void tell_story() {
    TreeCopy file{"guard.tree.json", guard_tree};
    Screen screen;
    Stage stage{file.path(), screen};
    const Level& level = stage.level();

    screen.say(Style::Bold,
               "1. Guards run " + file.path() + ". The intruder @ hides from their sight (dots).");
    stage.play_for(3);
    screen.still(level);

    save_good_edit(file, stage, screen);
    stage.play_for(0.5);
    screen.still(level);

    stage.play_until("a chase", [&] { return level.guards_running("Chase") > 0; });
    screen.say(Style::Bold, "3. Seeing further, they spot the intruder. Chase interrupts Patrol.");
    stage.play_for(1);

    save_broken_edit(file, stage, screen);
    stage.play_for(0.5);
    screen.still(level);

    stage.play_until("the escape", [&] { return level.intruder.escaped; });
    screen.say(Style::Bold, "5. Play goes on with the last good tree: they search, then return to patrol.");
    stage.play_until("the guards' return",
                     [&] { return level.guards_running("Patrol") == std::ssize(level.guards); });
    stage.play_for(0.5);
}

}  // namespace
}  // namespace demo

int main() {
    try {
        demo::tell_story();
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "graft-demo: " << error.what() << '\n';
        return 1;
    }
}
