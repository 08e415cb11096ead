#include "planner/search/beam.h"

#include <algorithm>
#include <cmath>

#include "planner/heuristics/cost_model.h"
#include "support/hash.h"
#include "support/ranges.h"

namespace skua::search {
namespace {

using dynamics::Watch;
using heuristics::kDeadEnd;

/// The least score of a way that dies within the stride. Another action may yet save it.
constexpr double kDoomed = 1e10;
/// Too small to outweigh anything else.
constexpr double kTieBreak = 1e-6;
/// An action must bring at least this gain, or plans would dither.
constexpr double kPriceOfAction = 1e-3;
constexpr int kMostFutileActions = 2;
constexpr int kMostFutileRescues = 12;

}  // namespace

Beam::Beam(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon)
    : context_(context),
      task_(context.task),
      time_(time),
      horizon_(horizon),
      cost_never_falls_(heuristics::CostModel(context.ground).never_falls()),
      simulator_(std::make_unique<dynamics::Simulator>(task_, time, horizon, context.budget)),
      step_(time.delta),
      heuristic_(context),
      hazards_(task_),
      choice_(task_) {
  const ground::Task& task = context.ground;
  IdVector<ground::FluentId, bool> flows(task.fluents.size());
  for (const ground::Process& process : task.processes) {
    for (const ground::Rate& rate : process.rates) flows[rate.target] = true;
  }
  for (const ground::FluentId fluent : IdRange<ground::FluentId>(task.deciding_fluents)) {
    if (!flows[fluent]) settings_.push_back(fluent);
  }
  for (const ground::Operator& action : task.actions) {
    changes_flow_.add(std::ranges::any_of(action.effects, [&](const ground::Effect& effect) {
      return std::ranges::any_of(effect.updates, [&](const ground::NumericEffect& update) {
        return flows[update.target] && index(update.target) < task.deciding_fluents;
      });
    }));
  }
}

Beam::State Beam::snapshot() const {
  return {simulator_->state().words(), simulator_->state().words() + task_.layout.words};
}

heuristics::WaitHeuristic::View Beam::survey(const Sweep& sweep) {
  heuristics::Weighting weighting = sweep.weighting;
  weighting.unit_of_time = sweep.stride;
  heuristic_.set_weighting(weighting);
  return simulator_->reset() ? heuristic_.look(simulator_->state())
                             : heuristics::WaitHeuristic::View{kDeadEnd};
}

std::vector<dynamics::Step> Beam::steps_along(TrailId trail) const {
  std::vector<dynamics::Step> steps;
  for (; trail != TrailId::none; trail = trails_[index(trail)].before)
    steps.push_back(trails_[index(trail)].step);
  std::ranges::reverse(steps);
  return steps;
}

std::vector<std::vector<dynamics::Step>> Beam::leaders(std::size_t count) const {
  std::vector<std::vector<dynamics::Step>> leaders;
  for (std::size_t i = 0; !layers_.empty() && i < std::min(count, layers_.back().size()); ++i)
    leaders.push_back(steps_along(layers_.back()[i].past.trail));
  return leaders;
}

void Beam::note_goal(TrailId trail) {
  if (!simulator_->is_goal()) return;
  const double cost = dynamics::cost_so_far(*simulator_, 0);
  if (cost >= job_.bound - task_.source.cost_tolerance) return;
  job_.bound = cost;
  best_ = {{job_.prefix.begin(), job_.prefix.end()}, simulator_->time(), cost};
  append(best_->steps, steps_along(trail));
}

/// Scores the member, in whose state the simulator is.
void Beam::judge(Member& member, double cost_before) {
  const Sweep& sweep = job_.sweep;
  const double cost = dynamics::cost_so_far(*simulator_, 0);
  // A goal state is worth going on from only while that pays.
  if ((cost_never_falls_ && cost >= job_.bound - task_.source.cost_tolerance) ||
      (best_ && cost >= cost_before && simulator_->is_goal())) {
    member.score = kDeadEnd;
    was_too_dear_ = true;
    return;
  }
  const heuristics::WaitHeuristic::View view = heuristic_.look(simulator_->state());
  const double danger = hazards_.danger(simulator_->state());
  work_ += 4 * hazards_.size();
  if (view.effort == kDeadEnd) {
    member.score = kDoomed + danger;
    return;
  }
  member.effort = view.effort;
  member.operators_left = view.operators;
  member.longest_wait = view.longest_wait;
  member.score =
      (sweep.lookahead > 0 ? foresight_->effort_of(member.state.data(), view, sweep.lookahead * sweep.stride)
                           : view.effort) +
      (sweep.caution + 100 * kTieBreak) * danger + (sweep.cost_weight + kTieBreak) * (cost + view.cost) +
      kPriceOfAction * static_cast<double>(member.past.choices);
}

bool Beam::take(ground::ActionId action, Past& past) {
  if (!simulator_->make(dynamics::move_of(action))) return false;
  trails_.push_back({past.trail, {simulator_->time(), action}});
  past.trail = static_cast<TrailId>(trails_.size() - 1);
  return true;
}

/// Takes the steps that are no choice: those of the background, and the ends of actions whose time is up.
/// Returns when the next is due, or nothing at a dead end.
std::optional<double> Beam::take_due_steps(Past& past) {
  while (true) {
    std::optional<dynamics::Step> next = simulator_->next_forced_end();
    const bool is_background = past.background < job_.background.size() &&
                               (!next || job_.background[past.background].time <= next->time);
    if (is_background) next = job_.background[past.background];
    if (!next || next->time > simulator_->time() + pddl::kTimeTolerance) return next ? next->time : kDeadEnd;
    past.background += is_background ? 1 : 0;
    const bool is_applicable = simulator_->is_applicable(next->action);
    // An end of the background is out of date if its start has had to wait.
    if (!is_applicable && is_background &&
        task_.source.actions[next->action].role == ground::Operator::Role::end)
      continue;
    // A chosen action may yet make a forced end possible.
    if (!is_applicable && !is_background) return kDeadEnd;
    if (!is_applicable || !take(next->action, past)) return std::nullopt;
  }
}

std::vector<ground::ActionId> Beam::list_choices() {
  std::vector<ground::ActionId> actions;
  if (!job_.focus) {
    simulator_->find_applicable(actions);
  } else {
    std::ranges::copy_if(*job_.focus, std::back_inserter(actions),
                         [&](ground::ActionId action) { return simulator_->is_applicable(action); });
    work_ += 4 + job_.focus->size();
  }
  return actions;
}

/// Lets time pass from the simulator's state.
Beam::Branch Beam::hold(Past past, double until) {
  work_ += 40 + task_.layout.words;
  Branch branch{{}, {snapshot(), past, 2 * kDoomed}};
  const double cost_before = dynamics::cost_so_far(*simulator_, 0);
  bool is_chance = true;
  while (const std::optional<double> due = take_due_steps(past)) {
    note_goal(past.trail);
    if (simulator_->time() >= until - pddl::kTimeTolerance) {
      branch.end = {snapshot(), past};
      judge(branch.end, cost_before);
      break;
    }
    if (is_chance) branch.chances.push_back({snapshot(), past});
    const std::size_t open_before = job_.focus ? list_choices().size() : 0;
    if (!simulator_->wait_until(std::min(until, *due), Watch::thresholds)) break;
    // The many steps of a background are no reason to think again, unless they leave a new choice.
    const bool is_routine = job_.focus && simulator_->time() >= *due - pddl::kTimeTolerance;
    if (is_routine && !take_due_steps(past)) break;
    is_chance = !is_routine || list_choices().size() > open_before;
  }
  std::ranges::reverse(branch.chances);
  if (branch.end.score < kDoomed) ends_.push_back(branch.end);
  return branch;
}

/// Actions at one chance are epsilon apart, so states that differ only by that much flow count as one.
bool Beam::is_new(std::uint64_t origin) {
  const dynamics::StateView state = simulator_->state();
  std::uint64_t hash = mix_hash(origin, RangeHash{}(std::span(state.words(), task_.layout.fact_words)));
  for (const ground::FluentId fluent : settings_)
    hash = mix_hash(hash, dynamics::as_word(state.value(fluent)));
  return tried_.insert(hash).second;
}

void Beam::begin_chance(Branch& branch) {
  branch.origin = mix_hash(0, ++origins_);
  branch.best_score = branch.end.score;
  branch.futile_actions = 0;
  branch.useless = nullptr;
}

void Beam::branch_out(Branch& branch, double until, std::vector<Branch>& next) {
  if (branch.chances.empty()) return;
  const auto [state, before] = std::move(branch.chances.back());
  branch.chances.pop_back();
  std::vector<ground::ActionId> actions;
  simulator_->load(state.data());
  is_new(branch.origin);
  const bool needs_rescue = branch.end.score >= kDoomed && ends_.empty() && !was_too_dear_;
  if (branch.futile_actions < (needs_rescue ? kMostFutileRescues : kMostFutileActions))
    actions = list_choices();
  const auto useless = std::make_shared<std::vector<ground::ActionId>>();
  for (const ground::ActionId action : actions) {
    if (work() > work_limit_) break;
    useless->push_back(action);
    if (branch.useless && !needs_rescue && std::ranges::binary_search(*branch.useless, action)) continue;
    simulator_->load(state.data());
    work_ += 10 + task_.layout.words / 4;
    const std::uint64_t origin = branch.origin + (changes_flow_[action] ? mix_hash(1, index(action)) : 0);
    Past past = before;
    ++past.choices;
    if (!take(action, past) || simulator_->time() > until || !is_new(origin)) continue;
    Branch& child = next.emplace_back(hold(past, until));
    if (child.end.score < branch.end.score) useless->pop_back();
    child.origin = origin;
    child.best_score = std::min(branch.best_score, child.end.score);
    child.futile_actions =
        child.end.score < std::min(branch.best_score, 2 * kDoomed) ? 0 : branch.futile_actions + 1;
    child.useless = useless;
  }
  begin_chance(branch);
  next.push_back(std::move(branch));
}

template <class Item, class MemberOf>
void Beam::keep_best(std::vector<Item>& items, std::size_t width, const MemberOf& member_of) {
  std::ranges::stable_sort(items, {}, [&](const Item& item) { return member_of(item).score; });
  std::vector<const dynamics::Word*> states;
  for (const Item& item : items) {
    const bool is_needless = member_of(item).score >= kDoomed && states.size() >= width;
    if (!is_needless) states.push_back(member_of(item).state.data());
  }
  work_ += states.size() * (10 + task_.layout.words / 2);
  std::vector<Item> kept;
  for (const std::size_t place : choice_.choose(states, width)) kept.push_back(std::move(items[place]));
  items = std::move(kept);
}

Beam::Layer Beam::advance(const Layer& layer, double until, std::size_t width) {
  constexpr int kMostRounds = 200;
  heuristic_.calibrate();
  hazards_.calibrate();
  ends_.clear();
  tried_.clear();
  was_too_dear_ = false;
  std::vector<Branch> branches;
  for (const Member& member : layer) {
    simulator_->load(member.state.data());
    branches.push_back(hold(member.past, until));
    begin_chance(branches.back());
  }
  for (int round = 0; round < kMostRounds && !branches.empty(); ++round) {
    context_.budget.check();
    std::vector<Branch> next;
    for (Branch& branch : branches) branch_out(branch, until, next);
    std::erase_if(next, [](const Branch& branch) { return branch.chances.empty(); });
    keep_best(next, std::max<std::size_t>(2, width),
              [](const Branch& branch) -> const Member& { return branch.end; });
    branches = std::move(next);
  }
  keep_best(ends_, width, std::identity());
  return std::move(ends_);
}

bool Beam::start() {
  // In the discrete model, a stride below the step needs shorter Euler steps. The validator, which keeps the
  // user's step, then decides whether that has changed the outcome.
  if (const double step = std::min(time_.delta, job_.sweep.stride); step != step_) {
    work_ += simulator_->work();
    step_ = step;
    simulator_ = std::make_unique<dynamics::Simulator>(
        task_, pddl::TimeModel{time_.kind, step, time_.epsilon}, horizon_, context_.budget);
    work_ += foresight_ ? foresight_->work() : 0;
    foresight_.reset();
  }
  if (job_.sweep.lookahead > 0 && !foresight_)
    foresight_ = std::make_unique<Foresight>(context_, pddl::TimeModel{time_.kind, step_, time_.epsilon},
                                             horizon_, heuristic_, hazards_);
  return survey(job_.sweep).effort < kDeadEnd &&
         std::ranges::all_of(job_.prefix,
                             [&](const dynamics::Step& step) { return dynamics::take(*simulator_, step); }) &&
         (job_.from <= simulator_->time() + pddl::kTimeTolerance ||
          simulator_->wait_until(job_.from, Watch::nothing));
}

double Beam::share_done(double time) const {
  const auto operators = [](const Layer& layer) {
    return static_cast<double>(layer.front().operators_left) + 1;
  };
  return std::max(1 - operators(layers_.back()) / operators(layers_[1]),
                  (time - job_.from) / (job_.likely_end.value_or(expected_end_) - job_.from));
}

bool Beam::is_worth_going_on() {
  Progress& progress = progress_;
  constexpr std::size_t kLeastPatience = 64;
  constexpr std::size_t kLeastPatienceWithPlan = 8;
  const Member& leader = layers_.back().front();
  const bool is_nearer = leader.effort < progress.least_effort || leader.longest_wait < progress.least_wait ||
                         leader.operators_left < progress.fewest_operators;
  if (best_ ? best_->cost < progress.best_cost : is_nearer) {
    progress = {std::min(progress.least_effort, leader.effort),
                std::min(progress.least_wait, leader.longest_wait),
                std::min(progress.fewest_operators, leader.operators_left),
                best_ ? best_->cost : kDeadEnd,
                std::max(progress.layer, layers_.size()),
                work()};
  }
  if (best_)
    return job_.sweep.cost_weight > 0 && layers_.size() < progress.layer * 3 / 2 + kLeastPatienceWithPlan;
  return layers_.size() < 2 * progress.layer + kLeastPatience;
}

void Beam::begin(Job job) {
  job_ = std::move(job);
  work_limit_ = work() + job_.most_work;
  trails_.clear();
  best_.reset();
  layers_.clear();
  if (!start()) return;
  first_stride_ = std::floor(pddl::just_after(simulator_->time()) / job_.sweep.stride);
  layers_.push_back({{snapshot()}});
  progress_ = {.work = work()};
  setbacks_ = 0;
  wide_until_ = 0;
}

bool Beam::step() {
  if (layers_.empty()) return false;
  const std::size_t layers = layers_.size();
  if (!add_layer()) layers_.clear();
  const double reached = pddl::round_time((first_stride_ + static_cast<double>(layers)) * job_.sweep.stride);
  return !layers_.empty() &&
         (layers_.size() <= layers || reached < std::min(simulator_->horizon(), job_.until));
}

/// False if the sweep is given up.
bool Beam::add_layer() {
  constexpr std::size_t kLeastFutileLayers = 4;
  // One layer alone may take long, where each of many actions must be run for a long stride.
  if (work() >= work_limit_ ||
      (++progress_.futile_layers > kLeastFutileLayers && work() - progress_.work > job_.patience))
    return false;
  const double last = std::min(simulator_->horizon(), job_.until);
  const double until = std::min(
      last, pddl::round_time((first_stride_ + static_cast<double>(layers_.size())) * job_.sweep.stride));
  Layer next = advance(layers_.back(), until, job_.sweep.width << setbacks_);
  if (work() > work_limit_) return false;
  if (next.empty()) {
    if (best_ || was_too_dear_ || ++setbacks_ > job_.setbacks) return false;
    wide_until_ = std::max(wide_until_, layers_.size() + 2);
    layers_.resize(layers_.size() - std::min(layers_.size() - 1, std::size_t{2} << setbacks_));
    return true;
  }
  layers_.push_back(std::move(next));
  expected_end_ = until + std::max(job_.sweep.stride, layers_.back().front().longest_wait);
  if (const double first = layers_[1].front().effort; first > 0 && layers_.back().front().score < kDoomed)
    least_share_left_ = std::min(least_share_left_, layers_.back().front().effort / first);
  if (until == last) return true;
  const auto spent = static_cast<double>(work() + job_.most_work - work_limit_);
  const double expected = (job_.grace + share_done(until)) * static_cast<double>(job_.most_work);
  if (layers_.size() > wide_until_) setbacks_ = 0;
  return is_worth_going_on() && (job_.until != kDeadEnd || spent <= expected);
}

}  // namespace skua::search
