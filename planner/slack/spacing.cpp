#include "planner/slack/spacing.h"

#include "planner/slack/jitter.h"

namespace skua::slack {
namespace {

/// The least shifts of the steps that keep the dependencies apart: the longest paths of a temporal network.
class Spacing {
 public:
  Spacing(const pddl::Plan& plan, const std::vector<validation::Dependency>& dependencies, double epsilon,
          double slack, bool keeps_gaps)
      : lowest_(plan.steps.size(), -HUGE_VAL), highest_(plan.steps.size(), HUGE_VAL) {
    for (std::size_t i = 0; i < plan.steps.size(); ++i) lowest_[i] = -plan.steps[i].time;
    for (const auto& [earlier, later] : dependencies) {
      const double gap = later.time - earlier.time;
      if (earlier.step == later.step) continue;
      if (!earlier.step) {
        lowest_[later.step.value()] = std::max(lowest_[later.step.value()], epsilon + slack - gap);
      } else if (!later.step) {
        highest_[*earlier.step] = std::min(highest_[*earlier.step], gap - epsilon - slack);
      } else {
        arcs_.push_back(
            {*earlier.step, *later.step, std::max(epsilon + 2 * slack - gap, keeps_gaps ? 0 : -HUGE_VAL)});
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

}  // namespace

std::vector<pddl::Plan> spaced_out(const pddl::Task& task, const pddl::Plan& plan,
                                   const pddl::TimeModel& time, double slack, const Budget& budget) {
  std::vector<validation::Dependency> dependencies;
  validation::Checker(task, time, budget).check(plan, {.dependencies = &dependencies});
  std::vector<pddl::Plan> forms;
  for (const bool keeps_gaps : {false, true}) {
    const auto shifts = Spacing(plan, dependencies, time.epsilon, slack, keeps_gaps).shifts(budget);
    if (!shifts) continue;
    pddl::Plan form = Delays{*shifts}.applied_to(plan);
    if (forms.empty() || form != forms.back()) forms.push_back(std::move(form));
  }
  return forms;
}

}  // namespace skua::slack
