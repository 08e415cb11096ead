#include "agent/birds/skua/course.h"

#include <algorithm>

#include "agent/birds/skua/model.h"
#include "planner/dynamics/simulator.h"
#include "planner/ground/grounder.h"

namespace skua::birds {

CourseReader::CourseReader(const pddl::Task& task, const Survey& survey)
    : survey_(survey), ground_(ground::ground(task)), compiled_(ground_, false, false, budget_) {
  for (const ground::FluentId id : ground_.fluents.ids()) fluents_.emplace(ground_.fluents[id], id);
  for (const ground::ActionId id : ground_.actions.ids()) actions_.emplace(ground_.actions[id], id);
  std::map<std::string, const Survey::Item*> named;
  for (const Survey::Item& item : survey.items) named[detailed::name_of(item)] = &item;
  for (const pddl::ObjectId id : task.problem.objects.ids()) {
    if (const auto item = named.find(task.problem.objects[id].name); item != named.end())
      items_[id] = item->second;
  }
}

double CourseReader::value_of(dynamics::StateView state, const ground::Instance& fluent) const {
  const auto found = fluents_.find(fluent);
  return found == fluents_.end() || std::isnan(state.value(found->second)) ? 0 : state.value(found->second);
}

Course CourseReader::course_of(const pddl::Plan& plan) const {
  Course course{{}, {}, std::vector<Course::Fate>(survey_.items.size())};
  dynamics::Simulator simulator(compiled_, {}, std::nullopt, budget_);
  const auto value = [&](const char* function, const pddl::Binding& arguments = {}) {
    return value_of(simulator.state(), {function, arguments});
  };
  const auto point = [&](const char* x, const char* y) { return Point{value(x), value(y)}; };
  simulator.on_event([&](ground::EventId id) {
    const ground::Instance& event = ground_.events[id];
    const auto found = event.arguments.empty() ? items_.end() : items_.find(event.arguments.front());
    const Survey::Item* const item = found == items_.end() ? nullptr : found->second;
    if (event.name.starts_with("hit-"))
      course.contacts.push_back({item, point("x", "y"), point("vx", "vy"),
                                 item != nullptr ? point("nx", "ny") : Point{0, 1}, value("trust"),
                                 value("mass")});
    if (event.name == "blast-spreads")
      course.bursts.push_back({point("blast-x", "blast-y"), value("blast-trust"), value("reach")});
  });

  simulator.reset();
  std::map<pddl::ObjectId, double> lives;
  for (const auto& [object, item] : items_) lives[object] = value("life", {object});
  for (const pddl::PlanStep& step : plan.steps) {
    simulator.wait_until(step.time, dynamics::Watch::nothing);
    simulator.make(dynamics::move_of(actions_.at({step.action, step.arguments})));
  }
  simulator.wait_until(plan.end_time.value_or(0), dynamics::Watch::nothing);
  for (const auto& [object, item] : items_)
    course.fates[static_cast<std::size_t>(item - survey_.items.data())] = {
        value("upset", {object}), value("shove", {object}), value("menace", {object}),
        lives[object] > 0 ? 1 - value("life", {object}) / lives[object] : 0};
  return course;
}

}  // namespace skua::birds
