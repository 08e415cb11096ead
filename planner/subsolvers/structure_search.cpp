#include <fmt/format.h>

#include "planner/structure/landmarks.h"
#include "planner/structure/project_bound.h"
#include "planner/structure/route_bound.h"
#include "planner/structure/route_search.h"
#include "planner/structure/serial_search.h"
#include "planner/structure/tabu_search.h"
#include "planner/subsolvers/on_timelines.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

/// A subsolver that looks for a structure in the task, and is finished at once if there is none.
class OnStructure : public OnTimelines {
 public:
  using OnTimelines::OnTimelines;

 protected:
  /// False if it has nothing to work on.
  virtual bool find_structure() = 0;
  virtual void search() = 0;
  /// Whether the structure was taken from a plan that others have left behind.
  virtual bool is_outdated() const { return false; }
  /// Of its searches so far.
  virtual Work search_work() const = 0;

  const structure::Survey& survey() const { return *survey_; }
  void note_gain() { gained_at_ = statistics.work; }

  /// Whether a plan that costs this much by its search's account is worth writing out now. Early gains come
  /// thick and fast, and validating each would take longer than the search.
  bool is_due(double cost) {
    if (cost < noted_cost_) note_gain();
    noted_cost_ = std::min(noted_cost_, cost);
    const bool is_soon = search_work() < offered_at_ + validation_work_ * 4 && !is_last_turn;
    return cost < offered_cost_ && !is_soon && is_wanted(cost);
  }

  double known_cost() const {
    return pool().plans.empty() ? HUGE_VAL : pool().ranking.cost_of(pool().plans.front());
  }

  void submit(double cost, const std::optional<timeline::Steps>& steps,
              std::shared_ptr<const Construction> construction = nullptr) {
    constexpr int kMostFailures = 8;
    const Work before = statistics.work;
    std::optional<FoundPlan> found = steps ? validate_steps(*steps) : std::nullopt;
    validation_work_ = statistics.work - before;
    offered_at_ = search_work();
    offered_cost_ = cost;
    // The structure was only a guess, and has left out something that matters.
    failures_ = found ? 0 : failures_ + 1;
    if (failures_ == kMostFailures) finish();
    if (!found) return;
    found->construction = std::move(construction);
    offer(std::move(*found));
  }

 private:
  bool is_ready() const override {
    if (setting().plans_wanted == 0 || is_outdated()) return true;
    const auto patience = static_cast<Work>(setting().tuning.structure_patience_s * kWorkPerSecond);
    return setting().allowance.total == Allowance::kEndless ||
           statistics.work - gained_at_ <= std::max(gained_at_, std::min(patience, size_ * size_ * 5000));
  }
  bool wants_last_turn() const override { return noted_cost_ < offered_cost_ && is_wanted(noted_cost_); }
  /// A search that has led to the best plan is the likeliest to better it.
  double urgency() const override {
    const bool leads =
        !pool().plans.empty() && offered_cost_ < HUGE_VAL && failures_ == 0 &&
        offered_cost_ <= pool().ranking.cost_of(pool().plans.front()) + 1e-3 * std::abs(offered_cost_);
    return leads ? 5 : 1;
  }

  void step() final {
    setting().budget.check();
    if (!survey_) {
      if (!prepare()) return;
      survey_.emplace(source().task);
      statistics.work += 100 * source().task.actions.size();
      size_ = survey_->wishes.size() + (pool().plans.empty() ? 0 : pool().plans.front().plan.steps.size());
      if (!find_structure()) finish();
      return;
    }
    if (is_outdated()) {
      offered_at_ = 0;
      noted_cost_ = offered_cost_ = HUGE_VAL;
      statistics.work += 20 * source().task.actions.size();
      if (!find_structure()) return finish();
    }
    const Work before = search_work();
    search();
    statistics.work += 1 + search_work() - before;
    if (is_last_turn) end_turn();
  }

  std::optional<structure::Survey> survey_;
  std::size_t size_ = 0;
  Work gained_at_ = 0;
  Work offered_at_ = 0;
  Work validation_work_ = 0;
  double noted_cost_ = HUGE_VAL;
  double offered_cost_ = HUGE_VAL;
  int failures_ = 0;
};

class Scheduling final : public OnStructure {
 public:
  using OnStructure::OnStructure;

 private:
  /// Those of the best plan or, before there is one, the landmarks.
  std::optional<timeline::Steps> steps_to_schedule(const structure::Resources& resources) const {
    if (!pool().plans.empty()) return timeline::steps_of(source().task, pool().plans.front().plan);
    timeline::Steps steps;
    for (const structure::Activity& activity :
         landmarks_of(survey(), resources, structure::EarliestTimes(survey())).activities)
      steps.push_back(timeline::step_of(source().task, activity.modes.front().action));
    return steps;
  }

  bool find_structure() override {
    if (survey().has_processes) return false;
    const structure::Resources resources(survey());
    const std::optional<timeline::Steps> steps =
        resources.all.empty() ? std::nullopt : steps_to_schedule(resources);
    tabu_.reset();
    serial_.reset();
    project_ = steps ? project_of(survey(), resources, *steps) : std::nullopt;
    if (!project_) return false;
    cost_at_first_ = known_cost();
    // The search on timelines can go on only from a plan that says what each step is for.
    construction_ = pool().plans.empty() ? nullptr : pool().plans.front().construction;
    serial_.emplace(*project_, setting().seed);
    if (structure::TabuSearch::suits(*project_)) tabu_.emplace(*project_, serial_->best(), setting().seed);
    report.log +=
        fmt::format("    {} on {} activities and {} resources\n", tabu_ ? "tabu search" : "serial generation",
                    project_->activities.size(), project_->resources.size());
    return true;
  }

  const structure::Timetable& best() const { return tabu_ ? tabu_->best() : serial_->best(); }

  bool is_outdated() const override {
    constexpr double kLead = 0.01;
    if (!project_ || pool().plans.empty()) return false;
    const double own = std::min(cost_at_first_, best().is_feasible ? best().cost : HUGE_VAL);
    return known_cost() + kLead * std::abs(known_cost()) < own;
  }

  Work search_work() const override { return tabu_ ? tabu_->work : serial_->work; }

  void search() override {
    tabu_ ? tabu_->step() : serial_->step();
    if (best().is_feasible && is_due(best().cost))
      submit(best().cost, steps_of(source().task, *project_, best()), construction_);
  }

  double cost_at_first_ = HUGE_VAL;
  std::shared_ptr<const Construction> construction_;
  std::optional<structure::Project> project_;
  std::optional<structure::SerialSearch> serial_;
  std::optional<structure::TabuSearch> tabu_;
};

class Routing final : public OnStructure {
 public:
  using OnStructure::OnStructure;

 private:
  bool find_structure() override {
    if (survey().has_processes) return false;
    std::optional<structure::Fleet> fleet = fleet_of(survey(), structure::Vehicles(survey()));
    if (!fleet) return false;
    search_.emplace(fleet_.emplace(std::move(*fleet)), setting().seed);
    report.log +=
        fmt::format("    {} requests for {} vehicles\n", fleet_->requests.size(), fleet_->carriers.size());
    return true;
  }

  Work search_work() const override { return search_->work(); }

  void search() override {
    search_->step();
    if (is_due(search_->best_cost())) submit(search_->best_cost(), search_->best_steps());
  }

  std::optional<structure::Fleet> fleet_;
  std::optional<structure::RouteSearch> search_;
};

class LandmarkBounds final : public OnStructure {
 public:
  using OnStructure::OnStructure;

 private:
  bool find_structure() override {
    if (!survey().is_cost_rising || !source().task.has_every_plan) return false;
    const structure::Resources resources(survey());
    const structure::EarliestTimes times(survey());
    if (std::isinf(times.goal)) return false;
    const structure::Project landmarks = landmarks_of(survey(), resources, times);
    project_.emplace(landmarks, times.goal);
    routes_.emplace(survey(), structure::Vehicles(survey()), landmarks);
    report_bound();
    return true;
  }

  Work search_work() const override { return project_->work() + routes_->work; }

  void search() override {
    const double known = known_cost();
    for (int i = 0; i < 50; ++i) {
      if (routes_->can_rise()) {
        routes_->step();
      } else if (project_->can_rise(known)) {
        project_->step(known);
      } else {
        finish();
      }
    }
    report_bound();
  }

  void report_bound() {
    const double bound =
        survey().rounded_up(std::max(project_->cost(), routes_->cost() + project_->cost_of_time()));
    // That the cost never falls tells the user nothing, unless the plan has not raised it.
    const bool is_trivial = bound <= source().task.cost_at_first && bound < known_cost();
    if (bound <= bound_ || is_trivial) return;
    report.bound = {bound_ = bound};
    note_gain();
  }

  std::optional<structure::ProjectBound> project_;
  std::optional<structure::RouteBound> routes_;
  double bound_ = -HUGE_VAL;
};

}  // namespace

Made make_scheduling(const Setting& setting) {
  return std::make_unique<Scheduling>(setting);
}

Made make_routing(const Setting& setting) {
  return std::make_unique<Routing>(setting);
}

Made make_landmark_bounds(const Setting& setting) {
  return std::make_unique<LandmarkBounds>(setting);
}

}  // namespace skua::solver
