// The relaxation lets one plank go into every house, so its estimate rises whenever anything is built, and
// best-first search shuffles stocks instead. Here it only says which action should reach a subgoal. That
// action's condition is pursued in turn and the action is taken, in the real task. What has been got for a
// step is hidden from the relaxation until the step is taken, so nothing is spent twice.
//
// It keeps no alternatives. A choice that has failed becomes dearer, a dead end for want of fuel sends it
// back to refill sooner, and a run that stalls begins again with other prices.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "planner/heuristics/cost_model.h"
#include "planner/heuristics/subgoaling.h"
#include "planner/numeric/finder.h"
#include "planner/numeric/relaxation.h"
#include "planner/numeric/stocks.h"
#include "planner/numeric/trail.h"
#include "support/random.h"

namespace skua::numeric {
namespace {

using ground::ActionId;
using heuristics::NodeId;
using heuristics::SubgoalGraph;
using Kind = SubgoalGraph::Subgoal::Kind;

class Pursuit final : public Finder {
 public:
  Pursuit(const heuristics::Context& context, std::uint64_t seed)
      : task_(context.ground),
        budget_(context.budget),
        graph_(context.search_cache->get<SubgoalGraph>(context.task, context.budget)),
        stocks_(context.search_cache->get<Stocks>(context.task, context.budget)),
        relaxation_(*graph_, heuristics::Subgoaling::Mode::additive, context.delta),
        trail_(context),
        visible_(*graph_->code, context.task.layout),
        random_(seed),
        leaves_(graph_->nodes.size()),
        marks_(graph_->nodes.size()),
        supplies_(task_.fluents.size()),
        goals_(goals_of(*graph_)),
        weights_(task_.actions.size(), 1),
        prices_(task_.actions.size()),
        blames_(task_.actions.size(), 1),
        work_of_estimate_(work_of_estimate(*graph_)),
        work_of_look_(2 + context.task.layout.words / 32) {
    for (const SubgoalGraph::Literal& literal : graph_->literals) leaves_[literal.node].literal = &literal;
    for (const heuristics::QuantityId id : graph_->quantities.ids()) {
      const SubgoalGraph::Quantity& quantity = graph_->quantities[id];
      const ground::Expression& term = graph_->formulas[quantity.expression];
      if (term.kind == ground::Expression::Kind::fluent)
        supplies_[term.fluent][quantity.sign > 0 ? 1 : 0] = id;
      for (const auto& [level, node] : quantity.thresholds) {
        leaves_[node].level = level;
        if (term.kind == ground::Expression::Kind::fluent && quantity.sign > 0)
          leaves_[node].fluent = term.fluent;
      }
    }
    weigh_by_metric();
    begin_run();
  }

  std::optional<Actions> step() override {
    if (trail_.is_goal()) {
      Actions plan = trail_.actions();
      begin_run();
      return plan;
    }
    is_estimated_ = false;
    if (!consult(graph_->goal)) {
      escape_dead_end();
    } else {
      note_progress();
      trail_.mark(last_alive_);
      if (halts_.empty() || halts_.back() < last_alive_.length) halts_.push_back(last_alive_.length);
      pursue_a_goal();
    }
    if (!trail_.is_goal() && (++stalls_ > patience() || trail_.actions().size() > kLongestPlan)) begin_run();
    return std::nullopt;
  }

  Work work() const override { return work_ + trail_.work(); }

 private:
  /// The action that a condition is pursued for, and how often that is to be taken.
  struct Purpose {
    std::optional<ActionId> action = std::nullopt;
    double times = 1;
  };
  struct Leaf {
    const SubgoalGraph::Literal* literal = nullptr;
    double level = 0;
    std::optional<ground::FluentId> fluent = std::nullopt;  ///< If the threshold is its least value.
  };
  struct Marks {
    int turns = 0;    ///< As a goal, in this run.
    int urgency = 0;  ///< As a part of a condition.
  };

  static constexpr std::size_t kDeepest = 300;
  static constexpr std::size_t kLongestPlan = 100'000;
  static constexpr int kMostFailures = 3;
  static constexpr double kMostTimes = 10'000;
  static constexpr float kDearest = 1e6;

  /// Every second run has twice as much, every fourth four times, and so on.
  std::size_t patience() const { return (8 + goals_.size()) * (runs_ & (0 - runs_)); }
  std::size_t most_estimates() const { return 200 + 50 * runs_; }

  void weigh_by_metric() {
    constexpr double kWorthOfMetric = 4;  // For the mean action, beside 1 for being a step.
    if (!task_.cost) return;
    const heuristics::CostModel costs(task_);
    const auto cost_of = [&](ActionId action) {
      const double cost = costs.least_of(action);
      return std::isfinite(cost) ? std::max(0.0, cost) : 0;
    };
    double total = 0;
    for (const ActionId action : task_.actions.ids()) total += cost_of(action);
    if (!(total > 0 && std::isfinite(total))) return;
    for (const ActionId action : task_.actions.ids())
      weights_[action] += static_cast<float>(kWorthOfMetric * cost_of(action) / total *
                                             static_cast<double>(task_.actions.size()));
  }

  void begin_run() {
    // Schemas differ in price more than their instances, so that a whole way of doing things may change.
    const double noise = runs_++ == 0 ? 0 : random_.between(0, 1.5);
    std::map<std::uint32_t, double> of_schemas;
    for (const ActionId action : prices_.ids()) {
      const auto [schema, is_new] = of_schemas.try_emplace(task_.actions[action].schema);
      if (is_new) schema->second = random_.between(0, noise);
      // The cheap way may be the wrong one, so every second run ignores the metric.
      const float weight = runs_ % 2 == 1 ? weights_[action] : 1;
      blames_[action] = std::pow(blames_[action], 0.8F);
      prices_[action] = weight * blames_[action] *
                        static_cast<float>(std::exp(schema->second + random_.between(0, noise / 4)));
    }
    work_ += 8 * prices_.size();
    has_new_prices_ = true;
    last_alive_ = trail_.start();
    trail_.go_back(last_alive_);
    look();
    fewest_unmet_ = SIZE_MAX;
    lowest_cost_ = HUGE_VALF;
    stalls_ = 0;
    halts_.clear();
    for (const NodeId goal : goals_) marks_[goal].turns = 0;
    present_goal_.reset();
  }

  void note_progress() {
    const std::size_t unmet = count_unmet(goals_);
    const float cost = relaxation_.cost_of(graph_->goal);
    if (unmet < fewest_unmet_ || cost < lowest_cost_) stalls_ = 0;
    fewest_unmet_ = std::min(fewest_unmet_, unmet);
    lowest_cost_ = std::min(lowest_cost_, cost);
  }

  /// The cheapest of those that have had fewest turns, so that a goal that the others undo is left to the
  /// end.
  std::optional<NodeId> choose_goal() {
    const double noise = runs_ > 1 || stalls_ > 0 ? 1 : 0;
    const std::optional<NodeId> chosen = best_unmet(goals_, [&](NodeId goal) {
      return std::pair(-marks_[goal].turns, -relaxation_.cost_of(goal) * std::exp(random_.between(0, noise)));
    });
    if (chosen) ++marks_[*chosen].turns;
    return chosen;
  }

  /// A threshold gets one batch of steps at a time, so that a failure loses little.
  void pursue_a_goal() {
    if (!present_goal_ || holds(*present_goal_)) present_goal_ = choose_goal();
    // The relaxation takes some conditions for true that are not.
    if (!present_goal_) return begin_run();
    const NodeId goal = *present_goal_;
    estimates_left_ = most_estimates();
    reserve_for(goals_);
    const std::size_t unmet = count_unmet(goals_);
    const bool has_gained =
        graph_->nodes[goal].kind == Kind::threshold ? advance(goal, {}) : achieve(goal, {});
    // It has traded one goal for another.
    if (holds(goal) && trail_.actions().size() > last_alive_.length && count_unmet(goals_) >= unmet)
      raise_price(trail_.actions().back(), 1.3);
    release_to(0);
    if (has_gained) return;
    present_goal_.reset();
    if (!consult(graph_->goal)) return escape_dead_end();
    for (const ActionId action : std::span(trail_.actions()).subspan(last_alive_.length))
      raise_price(action, random_.between(1, 1.3));
    trail_.go_back(last_alive_);
    look();
  }

  /// Goes back to before the action after which the relaxation could no longer reach the goal.
  void escape_dead_end() {
    const Actions taken(trail_.actions().begin() + static_cast<std::ptrdiff_t>(last_alive_.length),
                        trail_.actions().end());
    const auto go_to = [&](std::size_t length) {
      trail_.go_back(last_alive_);
      for (const ActionId action : std::span(taken).first(length)) trail_.take(action);
      look();
    };
    std::size_t alive = 0;
    for (std::size_t dead = taken.size(); alive + 1 < dead;) {
      const std::size_t middle = (alive + dead) / 2;
      go_to(middle);
      (consult(graph_->goal) ? alive : dead) = middle;
    }
    if (taken.empty()) return begin_run();
    go_to(alive + 1);
    const ActionId culprit = taken[alive];
    const std::optional<heuristics::QuantityId> lacking = find_lack(culprit);
    go_to(0);
    if (lacking && refill_earlier(*lacking)) return;
    blames_[culprit] = std::min(kDearest, 4 * blames_[culprit]);
    raise_price(culprit, 4);
  }

  /// A fluent that the action has just spent, and with more of which this would be no dead end.
  std::optional<heuristics::QuantityId> find_lack(ActionId culprit) {
    for (const ground::Effect& effect : task_.actions[culprit].effects) {
      for (const ground::NumericEffect& update : effect.updates) {
        const dynamics::Register place = visible_.code().register_of(update.target);
        const double before = trail_.state_at(trail_.start()).value(update.target);
        const std::optional<heuristics::QuantityId> quantity =
            supplies_[update.target][before > visible_[place] ? 1 : 0];
        if (!quantity || !pddl::is_additive(update.update)) continue;
        visible_.set(place, before);
        is_estimated_ = false;
        const bool is_alive = consult(graph_->goal);
        look();
        if (is_alive) return quantity;
      }
    }
    return std::nullopt;
  }

  /// Goes back to the latest halt from which it can get more of the quantity, and gets it. If it finds none
  /// it stays where it is.
  bool refill_earlier(heuristics::QuantityId quantity) {
    std::vector<const SubgoalGraph::Achiever*> refills;
    for (const SubgoalGraph::Achiever& achiever : graph_->achievers) {
      const auto changes = achiever.net_effects.in(graph_->net_effects);
      if (graph_->sources[achiever.source].kind == SubgoalGraph::SourceKind::action &&
          std::ranges::count(changes, quantity, &SubgoalGraph::NetEffect::quantity) > 0)
        refills.push_back(&achiever);
    }
    work_ += work_of_estimate_;
    if (refills.empty()) return false;
    const Actions taken = trail_.actions();
    const auto go_to = [&](std::size_t length) {
      trail_.go_back(trail_.start());
      for (const ActionId action : std::span(taken).first(length)) trail_.take(action);
      trail_.mark(last_alive_);
      look();
    };
    for (std::size_t back = 1; back <= halts_.size(); back += 1 + back / 4) {
      go_to(halts_[halts_.size() - back]);
      if (!refill(quantity, refills)) continue;
      halts_.resize(halts_.size() - back + 1);
      present_goal_.reset();
      return true;
    }
    go_to(taken.size());
    return false;
  }

  /// By the nearest of a few of the achievers.
  bool refill(heuristics::QuantityId quantity, std::span<const SubgoalGraph::Achiever* const> refills) {
    constexpr std::size_t kMostTried = 8;
    const NodeId threshold = graph_->quantities[quantity].thresholds.front().node;
    const double before = value_of(threshold);
    const SubgoalGraph::Achiever* nearest = nullptr;
    float least = HUGE_VALF;
    for (std::size_t i = 0; i < std::min(kMostTried, refills.size()); ++i) {
      const SubgoalGraph::Achiever* each =
          refills[refills.size() > kMostTried ? random_.below(refills.size()) : i];
      is_estimated_ = false;
      if (!consult(each->condition) || relaxation_.cost_of(each->condition) >= least) continue;
      least = relaxation_.cost_of(each->condition);
      nearest = each;
    }
    is_estimated_ = false;
    estimates_left_ = most_estimates();
    if (nearest == nullptr || !achieve(nearest->condition, {})) return false;
    repeat(static_cast<ActionId>(nearest->source), nearest->condition, threshold, HUGE_VAL,
           static_cast<double>(std::size_t{1} << random_.below(7)));
    return value_of(threshold) > before && consult(graph_->goal);
  }

  void raise_price(ActionId action, double factor) {
    prices_[action] = std::min(kDearest, prices_[action] * static_cast<float>(factor));
    has_new_prices_ = true;
    is_estimated_ = false;
  }

  /// After any change to the state or to what is reserved.
  void look() {
    work_ += work_of_look_ + reserved_.size();
    visible_.load(trail_.state().words());
    for (const auto& [stock, amount] : reserved_) {
      const dynamics::Register place = visible_.code().register_of(stock);
      visible_.set(place, visible_[place] - amount);
    }
    is_estimated_ = false;
  }

  /// Whether the relaxation reaches the node. While nothing changes, an estimate serves for all that it
  /// needs.
  bool consult(NodeId node) {
    if (is_estimated_) return true;
    budget_.check();
    if (std::exchange(has_new_prices_, false)) relaxation_.weigh(prices_, 0);
    work_ += work_of_estimate_;
    estimates_left_ -= std::min<std::size_t>(estimates_left_, 1);
    is_estimated_ =
        relaxation_.estimate(node, {graph_->task.layout, visible_.words()}) < heuristics::kDeadEnd;
    return is_estimated_;
  }

  double value_of(NodeId threshold) {
    const SubgoalGraph::Quantity& quantity = graph_->quantities[graph_->nodes[threshold].quantity];
    return quantity.sign * visible_.evaluate(quantity.term);
  }

  bool holds(NodeId id) {
    ++work_;
    const SubgoalGraph::Subgoal& node = graph_->nodes[id];
    if (node.kind == Kind::threshold) return value_of(id) >= leaves_[id].level;
    if (node.kind == Kind::fact)
      return visible_.holds(leaves_[id].literal->fact) == leaves_[id].literal->positive;
    const auto is_met = [&](NodeId child) { return holds(child); };
    return node.kind == Kind::all ? std::ranges::all_of(node.children.in(graph_->node_lists), is_met)
                                  : std::ranges::any_of(node.children.in(graph_->node_lists), is_met);
  }

  std::size_t count_unmet(std::span<const NodeId> nodes) {
    return static_cast<std::size_t>(std::ranges::count_if(nodes, [&](NodeId node) { return !holds(node); }));
  }

  template <class Rank>
  std::optional<NodeId> best_unmet(std::span<const NodeId> nodes, const Rank& rank_of) {
    std::optional<NodeId> best;
    decltype(rank_of(NodeId{})) highest{};
    for (const NodeId node : nodes) {
      if (holds(node)) continue;
      if (const auto rank = rank_of(node); !best || rank > highest) {
        best = node;
        highest = rank;
      }
    }
    return best;
  }

  std::optional<ground::FluentId> stock_of(NodeId node) const {
    const std::optional<ground::FluentId> fluent = leaves_[node].fluent;
    return fluent && stocks_->sign_of(*fluent) > 0 ? fluent : std::nullopt;
  }

  /// Hides what there is of a stock, up to this amount.
  void reserve(NodeId node, double most) {
    const std::optional<ground::FluentId> stock = stock_of(node);
    if (!stock || !(std::min(most, value_of(node)) > 0)) return;
    reserved_.emplace_back(*stock, std::min(most, value_of(node)));
    look();
  }

  void reserve_for(std::span<const NodeId> parts) {
    for (const NodeId part : parts) {
      if (stock_of(part) && holds(part)) reserve(part, leaves_[part].level);
    }
  }

  void release_to(std::size_t count) {
    reserved_.resize(count);
    look();
  }

  /// How much more of the threshold's fluent the further takings of the action will use.
  double further_need(NodeId threshold, Purpose purpose) const {
    if (!purpose.action || purpose.times <= 1) return 0;
    double used = 0;
    for (const ground::Effect& effect : task_.actions[*purpose.action].effects) {
      for (const auto& [target, update, value] : effect.updates) {
        if (target == leaves_[threshold].fluent && pddl::is_additive(update))
          used -= pddl::apply(update, 0, task_.formulas.constant_value(value).value_or(0));
      }
    }
    return std::max(0.0, used) * (purpose.times - 1);
  }

  bool achieve(NodeId id, Purpose purpose) {
    const SubgoalGraph::Subgoal& node = graph_->nodes[id];
    if (node.kind == Kind::all) return achieve_all(node.children.in(graph_->node_lists), id, purpose);
    for (int failures = 0; !holds(id);) {
      if (estimates_left_ == 0 || failures == kMostFailures || !consult(id)) return false;
      const bool has_gained =
          node.kind == Kind::any ? achieve(relaxation_.cheapest_child_of(id), purpose) : advance(id, purpose);
      failures += has_gained ? 0 : 1;
      is_estimated_ = false;
    }
    return true;
  }

  /// Stocks come first, since they keep. A part that has undone another comes sooner from then on.
  bool achieve_all(std::span<const NodeId> parts, NodeId whole, Purpose purpose) {
    std::optional<NodeId> last;
    for (std::size_t rounds = 3 * parts.size(); !holds(whole); --rounds) {
      if (rounds == 0 || estimates_left_ == 0) return false;
      const bool has_choice = count_unmet(parts) > 1;
      if (has_choice && !consult(whole)) return false;
      const NodeId next =
          best_unmet(parts, [&](NodeId part) {
            return std::tuple(stock_of(part).has_value(), marks_[part].urgency, relaxation_.cost_of(part));
          }).value_or(whole);
      const std::size_t reserved = reserved_.size();
      reserve_for(parts);
      const bool is_achieved = achieve(next, purpose);
      release_to(reserved);
      if (!is_achieved) return false;
      if (last && !holds(*last))
        marks_[next].urgency = std::max(marks_[next].urgency, marks_[*last].urgency + 1);
      last = next;
    }
    return true;
  }

  double times_to_close(double gap, NodeId threshold, const SubgoalGraph::Achiever& achiever) const {
    for (const SubgoalGraph::NetEffect& change : achiever.net_effects.in(graph_->net_effects)) {
      if (change.quantity == graph_->nodes[threshold].quantity &&
          change.kind == SubgoalGraph::NetEffect::Kind::constant)
        return std::clamp(std::ceil(gap / change.amount), 1.0, kMostTimes);
    }
    return 1;
  }

  /// Brings a fact or a threshold nearer by its best achiever.
  bool advance(NodeId id, Purpose purpose) {
    const bool is_fact = graph_->nodes[id].kind == Kind::fact;
    const double wanted = is_fact ? 0 : leaves_[id].level + further_need(id, purpose);
    const double before = is_fact ? 0 : value_of(id);
    const std::size_t reserved = reserved_.size();
    reserve(id, HUGE_VAL);
    if (depth_ == kDeepest || !consult(id)) {
      release_to(reserved);
      return false;
    }
    const SubgoalGraph::Achiever& achiever = graph_->achievers[relaxation_.achiever_of(id)];
    Purpose means{.times = is_fact ? 1 : times_to_close(wanted - before, id, achiever)};
    if (graph_->sources[achiever.source].kind == SubgoalGraph::SourceKind::action)
      means.action = static_cast<ActionId>(achiever.source);
    ++depth_;
    const bool is_ready = achieve(achiever.condition, means);
    --depth_;
    release_to(reserved);
    if (holds(id)) return true;
    if (!means.action) return false;
    if (is_ready && take(*means.action) && !is_fact) repeat(*means.action, achiever.condition, id, wanted);
    if (holds(id) || (is_ready && !is_fact && value_of(id) > before)) return true;
    raise_price(*means.action, random_.between(1.2, 2));
    return false;
  }

  bool take(ActionId action) {
    const bool is_taken = trail_.take(action);
    look();
    return is_taken;
  }

  void repeat(ActionId action, NodeId condition, NodeId threshold, double wanted, double most = kMostTimes) {
    double before = -HUGE_VAL;
    for (double times = 0; times < most && holds(condition); ++times) {
      const double value = value_of(threshold);
      if (!(value < wanted && value > before) || trail_.actions().size() > kLongestPlan || !take(action))
        return;
      before = value;
    }
  }

  const ground::Task& task_;
  const Budget& budget_;
  std::shared_ptr<const SubgoalGraph> graph_;
  std::shared_ptr<const Stocks> stocks_;
  heuristics::Subgoaling relaxation_;
  Trail trail_;
  dynamics::Machine visible_;  ///< The state without what is reserved.
  Random random_;
  IdVector<NodeId, Leaf> leaves_;
  IdVector<NodeId, Marks> marks_;
  /// For each fluent, the quantities that rise as it falls and as it rises.
  IdVector<ground::FluentId, std::array<std::optional<heuristics::QuantityId>, 2>> supplies_;
  std::span<const NodeId> goals_;
  IdVector<ActionId, float> weights_;
  IdVector<ActionId, float> prices_;
  IdVector<ActionId, float> blames_;  ///< For dead ends. They outlast a run, and fade.
  std::vector<std::pair<ground::FluentId, double>> reserved_;
  bool has_new_prices_ = false;
  bool is_estimated_ = false;
  std::size_t estimates_left_ = 0;
  std::size_t depth_ = 0;

  std::size_t runs_ = 0;
  Trail::Mark last_alive_;
  std::vector<std::size_t> halts_;  ///< The lengths of the trail at which it has turned to a goal.
  std::optional<NodeId> present_goal_;
  std::size_t fewest_unmet_ = 0;
  float lowest_cost_ = 0;
  std::size_t stalls_ = 0;

  Work work_of_estimate_;
  Work work_of_look_;
  Work work_ = 0;
};

}  // namespace

std::unique_ptr<Finder> make_pursuit(const heuristics::Context& context, std::uint64_t seed) {
  return std::make_unique<Pursuit>(context, seed);
}

}  // namespace skua::numeric
