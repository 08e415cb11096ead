#include "planner/policy/controller.h"

#include <set>

#include <fmt/format.h>

#include "planner/dynamics/replay.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "planner/policy/following.h"
#include "support/hash.h"
#include "support/text.h"

namespace skua::policy {

Plant::Plant(const pddl::Task& original, const pddl::TimeModel& model, ground::Keep keep,
             const Budget& budget)
    : time(model),
      lowered(original, {model, true}),
      ground(ground::ground(lowered.task, {.delta = model.delta, .keep = keep, .ranks_plans = true}, budget)),
      compiled(ground, model.is_discrete(), false, budget) {}

std::string Plant::name_of(const ground::Instance& instance) const {
  return pddl::write_call(lowered.task, instance.name, instance.arguments);
}

std::string Plant::choice_name(ground::ActionId action) const {
  const ground::Operator& op = ground.actions[action];
  if (op.role == ground::Operator::Role::end) return "end " + name_of(op);
  const std::optional<double> duration = dynamics::chosen_duration(ground, action);
  return duration ? fmt::format("{} [{}]", name_of(op), plain_decimal(*duration)) : name_of(op);
}

std::optional<dynamics::Course> Plant::begin(dynamics::Simulator& simulator, const pddl::Plan& past) const {
  if (!simulator.reset()) return std::nullopt;
  const std::optional<pddl::Plan> sampled = lowered.with_samples(past);
  std::optional<dynamics::Course> course =
      sampled ? dynamics::replay_so_far(simulator, *sampled) : std::nullopt;
  if (!course) throw ForeignPast();
  return course;
}

std::string digest_of_setting(const pddl::Task& task) {
  const pddl::Usage usage(task);
  const pddl::Writer writer(task);
  std::set<std::string> parts{writer.write(task.problem.goal)};
  for (const pddl::Atom& fact : task.problem.facts) {
    if (usage.predicates[fact.symbol].is_static()) parts.insert(writer.write(fact));
  }
  for (const auto& [fluent, value] : task.problem.values) {
    if (usage.functions[fluent.symbol].is_static()) parts.insert(writer.write(fluent) + plain_decimal(value));
  }
  for (const pddl::TimedEffect& timed : task.problem.timed_effects)
    parts.insert(plain_decimal(timed.time) + writer.write(timed.effect));
  std::uint64_t digest = 0;
  for (const std::string& part : parts) {
    for (const unsigned char letter : part + '\n') digest = mix_hash(digest, letter);
  }
  return fmt::format("{:016x}", digest);
}

bool wait_one_step(dynamics::Simulator& simulator, double delta, dynamics::Watch watch) {
  double until = simulator.time() + delta;
  if (const std::optional<dynamics::Step> end = simulator.next_forced_end())
    until = std::min(until, end->time);
  return simulator.task().source.has_time && simulator.wait_until(until, watch);
}

}  // namespace skua::policy
