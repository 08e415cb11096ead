#include "planner/timeline/annealing.h"

#include <algorithm>

namespace skua::timeline {
namespace {

/// The first plans are built from nothing: by deadline, by cost, and by time.
const std::array<Dispatch::Policy, 5> kFirstPolicies{{
    {.weights = {.time = 0.3, .effort = 0.1, .pulls = true}, .urgency = 1},
    {.weights = {.time = 1, .effort = 0.1, .is_just_in_time = true}, .urgency = 0.1, .keeps_way_back = true},
    {.weights = {.time = 0.03, .effort = 0.1}, .urgency = 0.02, .alternatives = 1, .further_tries = 1},
    {.weights = {.time = 1, .effort = 0.5, .lateness = 0.7, .pulls = true},
     .urgency = 0,
     .alternatives = 2,
     .further_tries = 2},
    {.weights = {.time = 0.1, .effort = 0.3},
     .urgency = 0.3,
     .alternatives = 1,
     .further_tries = 1,
     .keeps_way_back = true},
}};

}  // namespace

Annealing::Annealing(const Task& task, std::uint64_t seed, const Budget& budget)
    : task_(task),
      random_(seed),
      builder_(task, budget),
      dispatch_(builder_, random_),
      ruin_(task, dispatch_, random_) {
  const auto is_gain = [](const Influence& each) { return !(each.amount > 0); };
  may_gain_ = task.cost_per_time < 0 || std::ranges::any_of(task.influences[task.cost], is_gain);
}

Dispatch::Policy Annealing::draw_policy() {
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, random_.between(0, 1));
  };
  return {.weights = {.time = between(0.02, 1.5),
                      .effort = between(0.05, 1),
                      .bulk = random_.chance(0.25) ? between(0.3, 30) : 0,
                      .lateness = random_.chance(0.4) ? random_.between(0.3, 1) : 0,
                      .is_just_in_time = random_.chance(0.5),
                      .pulls = random_.chance(0.5),
                      .draws_rates = !task_.controls.empty() && random_.chance(best_.faults == 0 ? 0.7 : 0.4),
                      .noise = between(0.01, 0.5)},
          .urgency = between(0.01, 1.5),
          .alternatives = random_.one_of({0, 1, 2}),
          .further_tries = random_.one_of({0, 1, 3}),
          .keeps_way_back = random_.chance(current_.faults > 0 ? 0.6 : 0.2)};
}

/// Each kind of move gets a share of the work, which is larger if it has gained of late.
Ruin::Kind Annealing::draw_kind() {
  const double gain = std::ranges::max(records_, {}, &Record::gain).gain;
  const auto chance_of = [&](Ruin::Kind kind) {
    const bool applies = kind != Ruin::Kind::save || !builder_.suppliers.of(task_.saves).empty();
    return applies ? (0.3 + records_[kind].gain / gain) / records_[kind].work : 0;
  };
  double sum = 0;
  for (const Ruin::Kind kind : records_.ids()) sum += chance_of(kind);
  double left = random_.between(0, sum);
  for (const Ruin::Kind kind : records_.ids()) {
    if ((left -= chance_of(kind)) < 0) return kind;
  }
  return Ruin::Kind::cut;
}

/// Until there is a plan: goes back from where the last got stuck, further the longer that does not help, and
/// in the end starts again.
void Annealing::choose_retreat() {
  const Work stuck_for = work() - advanced_at_;
  const bool is_stale = stuck_for > (advanced_at_ - restarted_at_) + kWorkPerSecond / 50 * restarts_ / 2 &&
                        candidates_ > best_found_at_ + 3 + restarts_;
  if (restarts_ == 0 || is_stale ||
      (restarts_ < kFirstPolicies.size() && advanced_at_ - restarted_at_ < kWorkPerSecond / 100))
    return restart();
  kind_ = random_.chance(0.75) ? Ruin::Kind::cut : draw_kind();
  const double depth = static_cast<double>(candidates_ - best_found_at_);
  script_ = ruin_.retreat(current_.steps, current_.stuck_at, *kind_, 4 + 4 * depth);
  if (script_.is_restart && random_.chance(0.5)) policy_ = draw_policy();
}

void Annealing::restart() {
  script_ = {.items = {}, .is_restart = true};
  policy_ = restarts_ < kFirstPolicies.size() ? kFirstPolicies[restarts_] : draw_policy();
  ++restarts_;
  restarted_at_ = advanced_at_ = work();
  if (best_.faults == 0) return;
  dispatch_.patience += dispatch_.patience / 4;
  best_found_at_ = candidates_;
  best_ = current_ = {};
}

void Annealing::choose_move() {
  threshold_ = current_.rank;
  if (restarts_ < kFirstPolicies.size() &&
      work() - restarted_at_ < 20 * (advanced_at_ - restarted_at_) + kWorkPerSecond / 20 &&
      work() < kWorkPerSecond)
    return restart();
  const std::size_t stretch = 200 + 20 * best_.steps.size();
  const std::size_t since_best = candidates_ - best_found_at_;
  if (since_best % stretch == 0) current_ = best_;
  // Every other stretch in vain begins from nothing, since the best may be far from any better plan.
  if (since_best % (2 * stretch) == stretch) {
    threshold_ = HUGE_VAL;
    return restart();
  }
  // Each stretch cools from the heat at which about a tenth of one goal's cost can be lost.
  const auto keys = static_cast<double>(std::ranges::count_if(
      current_.steps, [](const Step& step) { return step.role != Step::Role::connector; }));
  const double heat =
      std::pow(0.05, static_cast<double>(since_best % stretch) / static_cast<double>(stretch)) * 0.1 /
      (keys / 2 + 3);
  threshold_ = current_.rank - std::abs(current_.rank) * heat * std::log(1 - random_.between(0, 1));
  kind_ = draw_kind();
  script_ = ruin_.vary(current_.steps, *kind_);
  if (script_.is_restart && random_.chance(0.6)) policy_ = draw_policy();
}

void Annealing::begin(bool may_venture) {
  began_at_ = work();
  kind_.reset();
  policy_ = current_.policy;
  threshold_ = HUGE_VAL;
  is_lesson_ = lesson_.has_value();
  if (lesson_) {
    script_ = *std::exchange(lesson_, std::nullopt);
  } else {
    ++candidates_;
    best_.faults == 0 ? choose_move() : choose_retreat();
  }
  const bool ventures = may_venture && !task_.controls.empty() && best_.faults == 0 && !is_lesson_;
  venture_below_ = ventures ? current_.cost + random_.between(0, 0.6) * std::abs(current_.cost) : -HUGE_VAL;
  Dispatch::Policy used = policy_;
  if (kind_ && !script_.is_restart) {
    used = draw_policy();
    used.alternatives = random_.chance(0.2) ? 1 : 0;
    used.urgency *= best_.faults == 0 ? random_.one_of({0.0, 0.1, 1.0}) : 1;
  }
  if (kind_) used.weights.noise = std::max(used.weights.noise, 0.02);
  used.weights.seed = random_.below(SIZE_MAX);
  dispatch_.begin(used);
  is_taken_anew_ = IdVector<GoalId, bool>(task_.goals.size());

  // What the script begins with as the present plan does need not be built again.
  Steps front;
  for (next_item_ = 0;
       next_item_ < script_.items.size() && script_.items[next_item_].kind == Script::Item::Kind::repeat;
       ++next_item_) {
    const std::size_t count = front.size();
    front.insert(front.end(), script_.items[next_item_].steps.begin(), script_.items[next_item_].steps.end());
    if (front.size() <= current_.steps.size() &&
        std::ranges::equal(std::span(front).subspan(count),
                           std::span(current_.steps).subspan(count, front.size() - count), is_same_step))
      continue;
    front.resize(count);
    break;
  }
  builder_.schedule.restore(front, common_front(builder_.schedule.steps(), front));
  builder_.schedule.dynamics.work += 200 + 20 * current_.steps.size();
  is_building_ = true;
}

bool Annealing::follow(const Script::Item& item) {
  Schedule& schedule = builder_.schedule;
  const std::size_t count = schedule.steps().size();
  if (item.kind == Script::Item::Kind::repeat) {
    const Step& key = item.steps.back();
    if (key.goal && is_taken_anew_[*key.goal]) return true;
    // Its goal is then reached in another way, or left for later.
    if (!builder_.repeat(item.steps)) schedule.truncate(count);
    // What a supply is for is still to come.
    return key.role == Step::Role::supply || dispatch_.settle();
  }
  if (!dispatch_.settle()) return false;
  if (item.kind == Script::Item::Kind::save) {
    const std::vector<Supplier>& savers = builder_.suppliers.of(task_.saves);
    return builder_.employ(savers[random_.below(savers.size())].rule, std::nullopt);
  }
  builder_.weights.shunned = script_.shunned;
  const std::optional<GoalId> goal =
      item.kind == Script::Item::Kind::pull ? dispatch_.take_next(false) : std::optional(item.goal);
  const bool is_taken = item.kind == Script::Item::Kind::pull ? goal.has_value() : dispatch_.take(item.goal);
  builder_.weights.shunned.clear();
  if (is_taken) is_taken_anew_[*goal] = true;
  return true;
}

bool Annealing::is_hopeless() {
  return threshold_ < HUGE_VAL && !may_gain_ &&
         builder_.schedule.cost() > std::max(threshold_, venture_below_);
}

/// Steps that end sooner or take less leave room for the moves that shorten a plan.
double Annealing::rank_of(double cost) const {
  double ends = 0;
  double busy = 0;
  double count = 0;
  for (const Step& step : builder_.schedule.steps()) {
    busy += step.duration + 0.05 * task_.usual_duration;
    if (step.role == Step::Role::connector || task_.actions[step.action].kind == Action::Kind::probe)
      continue;
    ends += step.time_of(kEnd);
    ++count;
  }
  const double per_time = std::max(0.0, task_.cost_per_time);
  return cost + 0.2 * per_time * ends / std::max(1.0, count) +
         (0.03 * per_time + 0.002 * task_.usual_price) * busy;
}

std::optional<Steps> Annealing::conclude() {
  Plan plan{builder_.schedule.steps(), dispatch_.given_up(), 0};
  plan.policy = policy_;
  if (!plan.stuck_at && dispatch_.finish()) {
    plan.steps = builder_.schedule.steps();
    plan.cost = builder_.schedule.cost();
    plan.rank = rank_of(plan.cost);
  } else if (best_.faults > 0) {
    builder_.schedule.restore(plan.steps, common_front(builder_.schedule.steps(), plan.steps));
    plan.faults = 1 + dispatch_.count_open();
    if (plan.stuck_at) dispatch_.hasten(*plan.stuck_at);
  } else {
    return std::nullopt;
  }
  if (kind_ && plan.faults == 0 && plan.rank < current_.rank - 1e-6 * std::abs(current_.rank))
    records_[*kind_].gain += 1;
  const double noise = 1e-6 * std::abs(plan.cost) + 1e-9;
  const bool is_leaner = plan.cost < best_.cost + noise && plan.steps.size() < best_.steps.size();
  const bool is_best =
      plan.faults < best_.faults || (plan.faults == 0 && (plan.cost < best_.cost - noise || is_leaner));
  if (is_best) {
    if (best_.faults > 0) advanced_at_ = work();
    best_before_ = std::exchange(best_, plan);
    best_found_at_ = candidates_;
  }
  const bool is_accepted =
      plan.faults > 0
          ? plan.faults <= current_.faults || (plan.faults <= best_.faults + 2 && random_.chance(0.2))
          : plan.rank <= threshold_ && (!is_lesson_ || plan.rank < current_.rank);
  const bool is_returned =
      plan.faults == 0 &&
      (is_best || (plan.cost < venture_below_ && std::abs(plan.cost - current_.cost) > noise));
  if (is_returned) std::tie(last_returned_, is_last_best_) = std::tie(plan.steps, is_best);
  if (is_best || is_accepted) current_ = std::move(plan);
  return is_returned ? std::optional(last_returned_) : std::nullopt;
}

std::optional<Steps> Annealing::step(bool may_venture) {
  if (!is_building_) begin(may_venture);
  builder_.schedule.dynamics.work += 10;
  const bool has_script = next_item_ < script_.items.size();
  const bool is_sound = has_script ? follow(script_.items[next_item_++]) : dispatch_.settle();
  const bool is_done = is_sound && ((!has_script && !dispatch_.take_next()) || dispatch_.given_up());
  if (is_sound && !is_done && !is_hopeless()) return std::nullopt;
  is_building_ = false;
  std::optional<Steps> found = is_done ? conclude() : std::nullopt;
  if (kind_) {
    constexpr double kMemory = 0.9;
    Record& record = records_[*kind_];
    const auto spent = static_cast<double>(work() - began_at_);
    record.work = record.work == 1 ? spent : kMemory * record.work + (1 - kMemory) * spent;
    for (Record& each : records_) each.gain = 1e-9 + 0.995 * each.gain;
  }
  return found;
}

void Annealing::learn_from(const Steps& retimed) {
  Steps steps = last_returned_;
  std::vector<const Step*> after;
  auto next = retimed.begin();
  for (const Step& step : steps)
    after.push_back(task_.actions[step.action].kind == Action::Kind::probe ? &step : &*next++);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Step& was = last_returned_[i];
    const auto minds_time = [&](const Part& part) { return task_.subsystems[part.subsystem].minds_time(); };
    if (after[i] == &steps[i]) continue;
    const auto [cause, end] = was.cause;
    const double pushed = cause < i && after[cause] != &steps[cause]
                              ? after[cause]->time_of(end) - last_returned_[cause].time_of(end)
                              : 0;
    if (std::ranges::any_of(task_.actions[was.action].parts, minds_time))
      steps[i].lag = std::max(0.0, was.lag + after[i]->start - was.start - pushed);
    steps[i].start = HUGE_VAL;
    steps[i].duration = after[i]->duration;
    steps[i].controls = after[i]->controls;
  }
  if (!is_lesson_) lesson_ = ruin_.script_of(steps);
}

void Annealing::adopt(const Steps& steps) {
  lesson_ = ruin_.script_of(steps);
  is_building_ = false;
}

void Annealing::reject() {
  if (is_last_best_) current_ = best_ = std::exchange(best_before_, {});
  lesson_.reset();
}

}  // namespace skua::timeline
