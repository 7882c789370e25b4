// RandomSelector and PrioritySelector. A child is "tried" while its status is failure.
#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/program/engine.hpp"
#include "engine/program/watch.hpp"
#include "nodes/registration.hpp"
#include "nodes/remembered_child.hpp"

namespace graft::detail {

namespace {

using Pick = std::optional<std::size_t>;

/// One tick of a picker.
class Picking {
public:
    explicit Picking(Context& context)
        : op_(Access::op(context)),
          run_(execution_of(context)),
          branches_(run_.program->branches_of(instruction_of(op_))),
          retests_(node_of(context).abort.self) {}

    /// `pick` chooses from weights(). Afterwards, winner() is the child that did not fail, if any.
    template <class Picker>
    Status tick(Pick running, bool fallback, const Picker& pick) {
        Pick chosen = running;
        if (running && recheck_tried(chosen)) {
            return Status::Success;
        }
        for (chosen = chosen ? chosen : pick(); chosen; chosen = fallback ? pick() : std::nullopt) {
            if (const Status status = tick_branch(run_, branches_[*chosen]); status != Status::Failure) {
                winner_ = chosen;
                return status;
            }
        }
        return Status::Failure;
    }

    /// Reads the weight of each untried child. It is 0 for a child that cannot be picked.
    std::vector<double>& weights() {
        run_.weights.clear();
        for (const Branch& branch : branches_) {
            double weight = 0;
            if (!is_tried(branch)) {
                weight = branch.weight != nullptr ? evaluate(*branch.weight, op_, run_).real : 1;
            }
            run_.weights.push_back(weight > 0 ? weight : 0);
        }
        return run_.weights;
    }

    [[nodiscard]] Pick winner() const { return winner_; }

private:
    [[nodiscard]] bool is_tried(const Branch& branch) const {
        return cursor_at(run_.block, branch.cursor) == Cursor::Failed;
    }

    /// True if a tried predicate now succeeds. A watch that fires changes `chosen`.
    bool recheck_tried(Pick& chosen) {
        for (std::size_t index = 0; index < branches_.size(); ++index) {
            const Branch& branch = branches_[index];
            if (!is_tried(branch)) {
                continue;
            }
            const Node& child = run_.program->nodes[branch.node];
            if (child.is_predicate && retests_ && tick_branch(run_, branch) == Status::Success) {
                winner_ = index;
                return true;
            }
            if (watch_fires(run_, child)) {
                halt_children(run_, instruction_of(op_));
                chosen = index;
                break;
            }
        }
        return false;
    }

    const Op& op_;
    Execution& run_;
    std::span<const Branch> branches_;
    bool retests_;
    Pick winner_;
};

struct RandomSelector : Calm {
    Param<bool> fallback;
    Param<bool> no_repeat;

    using Memory = RememberedChild;

    Status tick(Context& context, Children children, Memory& last) const {
        Picking picking{context};
        const Status status = picking.tick(children.running(), fallback.literal(),
                                           [&] { return draw_from(picking.weights(), last.get(), context); });
        if (no_repeat.literal() && picking.winner()) {
            last.set(picking.winner());
        }
        return status;
    }

    void reloaded(Memory& last, const ChildMap& children) const {
        last.follow(children, no_repeat.literal());
    }

    static Pick draw_from(std::vector<double>& weights, Pick avoid, Context& context) {
        const auto candidates = std::ranges::count_if(weights, [](double weight) { return weight > 0; });
        if (candidates == 0) {
            return std::nullopt;
        }
        if (avoid && *avoid < weights.size() && candidates > 1) {
            weights[*avoid] = 0;
        }
        double total = 0;
        for (const double weight : weights) {
            total += weight;
        }
        const double threshold = context.random() * total;
        double sum = 0;
        Pick last_candidate;
        for (std::size_t index = 0; index < weights.size(); ++index) {
            sum += weights[index];
            last_candidate = weights[index] > 0 ? index : last_candidate;
            if (sum > threshold || std::isinf(sum)) {
                break;
            }
        }
        return last_candidate;
    }
};

struct PrioritySelector : Calm {
    static Status tick(Context& context, Children children) {
        Picking picking{context};
        return picking.tick(children.running(), true, [&]() -> Pick {
            const std::vector<double>& weights = picking.weights();
            const auto highest = std::ranges::max_element(weights);
            if (highest == weights.end() || *highest == 0) {
                return std::nullopt;
            }
            return static_cast<std::size_t>(highest - weights.begin());
        });
    }
};

}  // namespace

void add_picker_nodes(Catalog& catalog) {
    add_builtin<NodeKind::Composite, RandomSelector>(catalog, "RandomSelector", Role::Picker)
        .describe(
            "Picks a child at random, by weight, stays with it, and succeeds, fails or runs as it does. A "
            "child whose weight is 0 or less, or NaN, is not picked; with none left, it fails.")
        .param("fallback", &RandomSelector::fallback,
               flag("After a failure, pick again at once among the children not yet tried."))
        .param("no_repeat", &RandomSelector::no_repeat,
               flag("Avoid the child that last succeeded or ran, unless no other is left."));
    add_builtin<NodeKind::Composite, PrioritySelector>(catalog, "PrioritySelector", Role::Picker)
        .describe(
            "Tries its children from the highest weight down, the first among equals. Runs while one runs, "
            "and succeeds as soon as one succeeds. A child whose weight is 0 or less, or NaN, is not tried; "
            "with none left, it fails.");
}

}  // namespace graft::detail
