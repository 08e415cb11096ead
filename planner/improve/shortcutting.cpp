// After plan-neighbourhood graph search (Nakhost and Mueller, ICAPS 2010). With numbers, another way seldom
// reaches exactly a state of the plan. So a state with the same facts counts too, if the rest of the plan
// works from there.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "planner/improve/method.h"
#include "support/hash.h"

namespace skua::improve {
namespace {

using dynamics::Word;

class Shortcutting final : public Method {
 public:
  void run(Incumbent& incumbent, Work slice, Work limit) override {
    if (!simulator_)
      simulator_.emplace(incumbent.context.task, incumbent.time, incumbent.horizon, incumbent.context.budget);
    const Work until = std::min(limit, incumbent.work() + slice);
    index_plan(incumbent, *simulator_);
    while (incumbent.work() < until) {
      // Each pass over the plan looks twice as far.
      if (next_ > incumbent.best().steps.size()) {
        next_ = 0;
        states_per_search_ = std::min(2 * states_per_search_, kMostStates);
      }
      search_from(incumbent, *simulator_, next_, limit) ? index_plan(incumbent, *simulator_) : void(++next_);
    }
  }

 private:
  static constexpr std::size_t kMostStates = 1 << 17;

  struct Node {
    std::size_t parent;
    ground::ActionId action;
    std::size_t depth;
  };

  static std::uint64_t hash_of(const Word* state, std::size_t words) {
    return RangeHash{}(std::span(state, words));
  }

  void index_plan(Incumbent& incumbent, dynamics::Simulator& simulator) {
    const dynamics::StateLayout& layout = incumbent.context.task.layout;
    by_key_.clear();
    by_facts_.clear();
    costs_.clear();
    for (std::size_t i = 0; i <= incumbent.best().steps.size(); ++i) {
      const Word* state = incumbent.replayer.state_after(i);
      by_key_[hash_of(state, layout.key_words)] = i;
      by_facts_[hash_of(state, layout.fact_words)] = i;
      simulator.load(state);
      costs_.push_back(cost_so_far(simulator, i));
    }
    incumbent.other_work += costs_.size() * (20 + layout.words);
  }

  /// Tries the plan that goes by `node` from the state at `start` to the one at `end`.
  bool try_way(Incumbent& incumbent, std::size_t start, std::size_t node, std::size_t end) {
    const std::vector<WantedStep>& old = incumbent.replayer.skeleton();
    std::vector<WantedStep> skeleton(old.begin(), old.begin() + static_cast<std::ptrdiff_t>(start));
    for (; node > 0; node = nodes_[node].parent)
      skeleton.insert(skeleton.begin() + static_cast<std::ptrdiff_t>(start),
                      WantedStep{{0, nodes_[node].action}});
    skeleton.insert(skeleton.end(), old.begin() + static_cast<std::ptrdiff_t>(end), old.end());
    for (std::size_t i = 0; i < skeleton.size(); ++i) skeleton[i].time = static_cast<double>(i + 1);
    return incumbent.propose(incumbent.replayer.play(std::move(skeleton), {}, 0));
  }

  /// The simulator is in the state of the last node.
  bool try_to_rejoin(Incumbent& incumbent, dynamics::Simulator& simulator, std::size_t start, double cost) {
    const dynamics::StateLayout& layout = incumbent.context.task.layout;
    const auto is_ahead = [&](std::size_t end) {
      return end >= start && cost < costs_[end] - incumbent.context.ground.cost_tolerance;
    };
    const std::size_t node = nodes_.size() - 1;
    if (simulator.is_goal() && is_ahead(costs_.size() - 1))
      return try_way(incumbent, start, node, costs_.size() - 1);
    const auto same = by_key_.find(hash_of(simulator.state().words(), layout.key_words));
    if (same != by_key_.end()) return is_ahead(same->second) && try_way(incumbent, start, node, same->second);
    const auto alike = by_facts_.find(hash_of(simulator.state().words(), layout.fact_words));
    // Most of these fail, so only a few are tried.
    return alike != by_facts_.end() && is_ahead(alike->second) && 16 * guesses_++ < states_per_search_ &&
           try_way(incumbent, start, node, alike->second);
  }

  /// Breadth-first, since the cheapest-first order would lose itself among free actions.
  bool search_from(Incumbent& incumbent, dynamics::Simulator& simulator, std::size_t start, Work limit) {
    const dynamics::StateLayout& layout = incumbent.context.task.layout;
    const Word* root = incumbent.replayer.state_after(start);
    std::vector<Word> states(root, root + layout.words);
    std::unordered_set<std::uint64_t> seen{hash_of(root, layout.key_words)};
    std::vector<ground::ActionId> actions;
    nodes_.assign(1, {});
    guesses_ = 0;
    const std::size_t most = std::min(states_per_search_, 16 * kMostStates / layout.words);
    for (std::size_t parent = 0; parent < nodes_.size() && nodes_.size() < most && incumbent.work() < limit;
         ++parent) {
      incumbent.context.budget.check();
      simulator.load(&states[parent * layout.words]);
      simulator.find_applicable(actions);
      incumbent.other_work +=
          20 + incumbent.context.task.actions.size() / 8 + actions.size() * (15 + layout.words / 2);
      for (const ground::ActionId action : actions) {
        simulator.load(&states[parent * layout.words]);
        if (!simulator.make(dynamics::move_of(action))) continue;
        nodes_.push_back({parent, action, nodes_[parent].depth + 1});
        if (try_to_rejoin(incumbent, simulator, start, cost_so_far(simulator, start + nodes_.back().depth)))
          return true;
        const Word* state = simulator.state().words();
        seen.insert(hash_of(state, layout.key_words)).second
            ? void(states.insert(states.end(), state, state + layout.words))
            : nodes_.pop_back();
      }
    }
    return false;
  }

  std::optional<dynamics::Simulator> simulator_;
  std::size_t next_ = 0;
  std::size_t states_per_search_ = 64;
  /// The last place in the plan with each state, and with each set of facts.
  std::unordered_map<std::uint64_t, std::size_t> by_key_;
  std::unordered_map<std::uint64_t, std::size_t> by_facts_;
  std::vector<double> costs_;
  std::vector<Node> nodes_;
  std::size_t guesses_ = 0;
};

}  // namespace

std::unique_ptr<Method> make_shortcutting() {
  return std::make_unique<Shortcutting>();
}

}  // namespace skua::improve
