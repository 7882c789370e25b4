#include <optional>

#include "nodes/registration.hpp"

namespace graft::detail {

namespace {

/// Its children are pairs of a test and a branch, and perhaps a last branch. Which tests have answered is
/// in their statuses, so it needs no state of its own.
struct IfElse {
    Param<bool> reactive;

    Status tick(Children children) const {
        const bool retests = reactive.literal() && !children.is_committed();
        std::size_t index = 0;
        for (; index + 1 < children.size(); index += 2) {
            std::optional<Status> answer = children[index].status();
            if (!answer || answer == Status::Running || retests || children[index].is_retested()) {
                answer = children[index].tick();
            }
            if (answer == Status::Running) {
                halt_all_but(children, index);
                return Status::Running;
            }
            if (answer == Status::Success) {
                return take_branch(children, index + 1);
            }
        }
        return index < children.size() ? take_branch(children, index) : Status::Failure;
    }

    static Status take_branch(Children children, std::size_t branch) {
        halt_all_but(children, branch);
        return children[branch].tick();
    }

    static void halt_all_but(Children children, std::size_t spared) {
        for (std::size_t other = 0; other < children.size(); ++other) {
            if (other != spared && children[other].status() == Status::Running) {
                children[other].halt();
            }
        }
    }
};

}  // namespace

void add_if_else_node(BuiltinRegistry& registry) {
    registry.composite<IfElse>("IfElse")
        .describe(
            "Its children are a test, the branch for its success, and the branch for its failure; more pairs "
            "of a test and a branch may come before the last. It stays with the branch and returns its "
            "status, or fails if there is none to take.")
        .param("reactive", &IfElse::reactive,
               flag("Tick the tests on every tick, and halt the old branch before starting another."))
        .traits({.results_if = {{.param = "reactive", .results = {.retests = true}}},
                 .takes_abort = true,
                 .lets_agent_sleep = true});
}

}  // namespace graft::detail
