#include "planner/slack/spacing.h"

#include "planner/slack/jitter.h"

namespace skua::slack {
namespace {

/// The least shifts of the steps that keep the dependencies apart: the longest paths of a temporal network.
class Spacing {
 public:
  Spacing(const pddl::Plan& plan, const std::vector<Separation>& separations, bool keeps_gaps)
      : lowest_(plan.steps.size(), -HUGE_VAL), highest_(plan.steps.size(), HUGE_VAL) {
    for (std::size_t i = 0; i < plan.steps.size(); ++i) lowest_[i] = -plan.steps[i].time;
    for (const auto& [earlier, later, lead] : separations) {
      if (!earlier.step) {
        lowest_[later.step.value()] = std::max(lowest_[later.step.value()], lead);
      } else if (!later.step) {
        highest_[*earlier.step] = std::min(highest_[*earlier.step], -lead);
      } else {
        arcs_.push_back({*earlier.step, *later.step, std::max(lead, keeps_gaps ? 0 : -HUGE_VAL)});
      }
    }
  }

  /// Steps move later, unless a timed effect that must follow them pulls them forward.
  std::optional<std::vector<double>> shifts(const Budget& budget) const {
    std::vector<double> latest = highest_;
    const auto pull = [&](const Arc& arc) { return extend(latest[arc.from], latest[arc.to] - arc.lead, -1); };
    if (!settle(pull, budget)) return std::nullopt;
    std::vector<double> shifts;
    for (std::size_t i = 0; i < latest.size(); ++i)
      shifts.push_back(std::max(lowest_[i], std::min(0.0, latest[i])));
    const auto push = [&](const Arc& arc) { return extend(shifts[arc.to], shifts[arc.from] + arc.lead, 1); };
    const auto is_in_time = [](double shift, double most) { return shift <= most + pddl::kSameInstant; };
    if (!settle(push, budget) || !std::ranges::equal(shifts, highest_, is_in_time)) return std::nullopt;
    return shifts;
  }

 private:
  /// The shift of `to` is at least that of `from`, plus `lead`.
  struct Arc {
    std::size_t from;
    std::size_t to;
    double lead;
  };

  /// Moves the value to the bound if that lies further in the direction.
  static bool extend(double& value, double bound, int direction) {
    if (!(direction * (bound - value) > pddl::kSameInstant)) return false;
    value = bound;
    return true;
  }

  /// False if a circle of arcs asks for ever more.
  template <class Relax>
  bool settle(const Relax& relax, const Budget& budget) const {
    for (std::size_t round = 0; round <= lowest_.size(); ++round) {
      budget.check();
      if (std::ranges::count_if(arcs_, relax) + std::count_if(arcs_.rbegin(), arcs_.rend(), relax) == 0)
        return true;
    }
    return false;
  }

  std::vector<double> lowest_;
  std::vector<double> highest_;
  std::vector<Arc> arcs_;
};

bool is_end_of_step(const pddl::Plan& plan, const validation::Dependency::End& happening) {
  return happening.step && happening.time > plan.steps[*happening.step].time + pddl::kSameInstant;
}

/// A happening with how much earlier and later it may come.
struct Spread {
  Separation::End place;
  double early = 0;
  double late = 0;
};

Spread spread_of(const Latitude& latitude, const pddl::Plan& plan,
                 const validation::Dependency::End& happening) {
  if (!happening.step) return {{std::nullopt, false, happening.time}};
  const pddl::PlanStep& step = plan.steps[*happening.step];
  const bool is_end = is_end_of_step(plan, happening);
  const double duration = is_end ? step.duration.value_or(0) : 0;
  const Range range = is_end && latitude.has_ranges ? latitude.play_of(step).range : Range{};
  return {{happening.step, is_end, step.time + duration},
          latitude.slack + std::max(0.0, 1 - range.least) * duration,
          latitude.slack + std::max(0.0, range.most - 1) * duration};
}

}  // namespace

std::vector<validation::Dependency> dependencies_of(const Latitude& latitude, const pddl::Plan& plan,
                                                    validation::Checker& checker) {
  double latest = plan.end_time.value_or(0);
  for (const pddl::PlanStep& step : plan.steps)
    latest = std::max(
        latest, step.time + std::max(1.0, latitude.play_of(step).range.most) * step.duration.value_or(0));
  std::vector<validation::Dependency> dependencies;
  checker.check(plan, {.until = pddl::round_time(latest + latitude.slack + latitude.time.epsilon),
                       .dependencies = &dependencies});
  return dependencies;
}

std::vector<Separation> separations_of(const Latitude& latitude, const pddl::Plan& plan,
                                       const std::vector<validation::Dependency>& dependencies) {
  std::vector<Separation> separations;
  for (const auto& [earlier, later] : dependencies) {
    if (earlier.step == later.step) continue;
    const Spread first = spread_of(latitude, plan, earlier);
    const Spread second = spread_of(latitude, plan, later);
    const double play = first.late + second.early;
    const double lead =
        latitude.time.epsilon + play - pddl::time_between(first.place.time, second.place.time);
    // What cannot come closer is as far apart as it has to be.
    const bool is_enough = play == 0 ? later.time - earlier.time <= latitude.time.epsilon
                                     : std::abs(lead) < pddl::kTimeTolerance / 10;
    separations.push_back({first.place, second.place, is_enough ? 0 : lead});
  }
  return separations;
}

std::vector<pddl::Plan> spaced_out(const pddl::Plan& plan, const std::vector<Separation>& separations,
                                   const Budget& budget) {
  std::vector<pddl::Plan> forms;
  for (const bool keeps_gaps : {false, true}) {
    const auto shifts = Spacing(plan, separations, keeps_gaps).shifts(budget);
    if (!shifts) continue;
    pddl::Plan form = plan;
    for (std::size_t i = 0; i < form.steps.size(); ++i)
      form.steps[i].time = std::max(0.0, pddl::round_time(form.steps[i].time + (*shifts)[i]));
    form = with_end_of(plan, std::move(form));
    if (forms.empty() || form != forms.back()) forms.push_back(std::move(form));
  }
  return forms;
}

std::set<std::string> envelopes_in(const pddl::Plan& plan,
                                   const std::vector<validation::Dependency>& dependencies) {
  std::set<std::string> actions;
  for (const auto& [earlier, later] : dependencies) {
    if (!earlier.step || earlier.step == later.step || !is_end_of_step(plan, later)) continue;
    const pddl::PlanStep& step = plan.steps[later.step.value()];
    if (plan.steps[*earlier.step].time >= step.time) actions.insert(step.action);
  }
  return actions;
}

}  // namespace skua::slack
