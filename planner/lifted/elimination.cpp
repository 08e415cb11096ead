#include "planner/lifted/elimination.h"

#include <algorithm>

#include "planner/pddl/times.h"

namespace skua::lifted {
namespace {

/// The steps that have been taken, which can be taken back.
class Trail {
 public:
  explicit Trail(World& world) : world_(world) {}

  struct Taken {
    Step step;
    Changes changes;
    double duration;
    double time;  ///< At its end.
  };

  void take_if_possible(Step step) {
    world_.tables.work += 10;
    if (!world_.is_applicable(step)) return;
    Changes changes;
    const std::optional<double> duration = world_.find_changes(step, changes);
    if (!duration) return;
    world_.exchange(changes);
    world_.derive();
    taken.push_back({step, std::move(changes), *duration, time() + *duration});
  }
  void shorten_to(std::size_t size) {
    for (; taken.size() > size; taken.pop_back()) world_.exchange(taken.back().changes);
    world_.derive();
  }
  double time() const { return taken.empty() ? 0 : taken.back().time; }

  std::vector<Taken> taken;

 private:
  World& world_;
};

}  // namespace

pddl::Plan without_needless_steps(World& world, const StepList& path, double epsilon, Work most) {
  const Work before = world.tables.work;
  Trail trail(world);
  std::vector<Step> steps;
  for (std::size_t i = 0; i < path.size(); ++i) steps.push_back(path[i]);
  const auto take_from = [&](std::size_t first) {
    for (const Step step : std::span(steps).subspan(first)) trail.take_if_possible(step);
  };
  take_from(0);
  double cost = world.cost(trail.time());
  // Going backwards, the first tries are the cheap ones, and what only served a dropped step goes too.
  for (std::size_t i = steps.size(); i-- > 0 && world.tables.work - before < most;) {
    trail.shorten_to(i);
    take_from(i + 1);
    if (world.cost(trail.time()) > cost + pddl::kTolerance ||
        !std::ranges::all_of(world.task.goals, [&](const Schema& goal) { return world.holds(goal); }))
      continue;
    cost = world.cost(trail.time());
    steps.clear();
    for (const Trail::Taken& each : trail.taken) steps.push_back(each.step);
  }
  trail.shorten_to(0);
  take_from(0);

  const bool has_time = world.task.source->has_time();
  pddl::Plan plan;
  double time = has_time ? 0 : 1;
  for (const Trail::Taken& each : trail.taken) {
    const auto& [schema, arguments] = each.step;
    plan.steps.push_back({time, schema->source->name, Binding(arguments.begin(), arguments.end()),
                          schema->is_durative ? std::optional(each.duration) : std::nullopt});
    time = pddl::round_time(time + each.duration + (has_time ? epsilon : 0));
  }
  plan.end_time = pddl::last_end_of(plan);
  trail.shorten_to(0);
  return plan;
}

}  // namespace skua::lifted
