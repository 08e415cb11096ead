#include <cmath>

#include "planner/c/calls.h"
#include "support/text.h"

struct skua_domain {
  skua::Domain domain;
};
struct skua_planning {
  skua::Planning planning;
};
struct skua_state {
  const skua::State& state;
};
struct skua_plan {
  explicit skua_plan(skua::Plan found) : plan(std::move(found)) {
    for (const skua::Step& step : plan.steps) {
      ids.emplace_back();
      game_objects.emplace_back();
      for (const skua::Object& object : step.arguments) {
        ids.back().push_back(object.id);
        game_objects.back().push_back(object.game_object);
      }
    }
  }

  skua::Plan plan;
  skua::c::Controls controls{plan.plan};
  std::vector<std::vector<skua_object>> ids;
  std::vector<std::vector<void*>> game_objects;
};

using skua::c::guarded;

namespace {

std::vector<skua::Object> objects(const skua_object* ids, size_t count) {
  if (ids == nullptr && count > 0) throw skua::Error("the list of arguments is null");
  std::vector<skua::Object> list;
  for (const skua_object id : std::span(ids, count)) list.push_back({id});
  return list;
}

skua::PlanOptions translate(const skua_options* given) {
  const skua_options options = given != nullptr ? *given : skua_options{};
  skua::PlanOptions result{.search = skua::c::search_of(options.search), .optimal = options.optimal != 0};
  if (options.time_limit_s > 0) result.time_limit = std::chrono::duration<double>(options.time_limit_s);
  if (options.memory_limit_bytes > 0) result.memory_limit_bytes = options.memory_limit_bytes;
  if (options.time_step != 0) result.time_step = options.time_step;
  if (options.heuristic != nullptr) {
    result.heuristic = [options](const skua::State& state) {
      const skua_state handle{state};
      return options.heuristic(options.context, &handle);
    };
  }
  return result;
}

}  // namespace

skua_code skua_domain_from_text(const char* pddl, skua_domain** domain) {
  return guarded([&] { *domain = new skua_domain{skua::Domain::from_text(pddl)}; }, pddl, domain);
}
void skua_domain_free(skua_domain* domain) {
  delete domain;
}

skua_code skua_world_new(const skua_domain* domain, skua_world** world) {
  return guarded([&] { *world = new skua_world{skua::World(domain->domain)}; }, domain, world);
}
void skua_world_free(skua_world* world) {
  delete world;
}

skua_code skua_world_add(skua_world* world, const char* name, const char* tags, void* game_object,
                         skua_object* object) {
  const auto add = [&] {
    const std::vector<std::string_view> words = skua::split(tags, ',');
    *object = world->world.add(name, {words.begin(), words.end()}, game_object).id;
  };
  return guarded(add, world, name, tags, object);
}
skua_code skua_world_find(const skua_world* world, const char* name, skua_object* object) {
  return guarded([&] { *object = world->world.find(name).id; }, world, name, object);
}
skua_code skua_world_set(skua_world* world, const char* predicate, const skua_object* arguments, size_t count,
                         int truth) {
  return guarded([&] { world->world.set(predicate, objects(arguments, count), truth != 0); }, world,
                 predicate);
}
skua_code skua_world_clear(skua_world* world, const char* predicate) {
  return guarded([&] { world->world.clear(predicate); }, world, predicate);
}
skua_code skua_world_assign(skua_world* world, const char* function, const skua_object* arguments,
                            size_t count, double value) {
  return guarded([&] { world->world.assign(function, objects(arguments, count), value); }, world, function);
}
skua_code skua_world_may_change(skua_world* world, const char* name) {
  return guarded([&] { world->world.may_change(name); }, world, name);
}

skua_code skua_world_define(skua_world* world, const char* function, skua_external compute, void* context) {
  const auto external = [=](skua::Objects arguments) {
    std::vector<skua_object> ids;
    for (const skua::Object& object : arguments) ids.push_back(object.id);
    double value = 0;
    return compute(context, ids.data(), ids.size(), &value) != 0 ? std::optional(value) : std::nullopt;
  };
  return guarded([&] { world->world.define(function, external); }, world, function, compute);
}
skua_code skua_world_invalidate(skua_world* world, const char* function) {
  return guarded([&] { world->world.invalidate(function); }, world, function);
}

skua_code skua_world_goal(skua_world* world, const char* predicate, const skua_object* arguments,
                          size_t count, int truth) {
  return guarded([&] { world->world.goal(predicate, objects(arguments, count), truth != 0); }, world,
                 predicate);
}
skua_code skua_world_goal_text(skua_world* world, const char* condition) {
  return guarded([&] { world->world.goal_text(condition); }, world, condition);
}
skua_code skua_world_wish(skua_world* world, const char* predicate, const skua_object* arguments,
                          size_t count, double worth) {
  return guarded([&] { world->world.wish(predicate, objects(arguments, count), worth); }, world, predicate);
}
skua_code skua_world_clear_goals(skua_world* world) {
  return guarded([&] { world->world.clear_goals(); }, world);
}
skua_code skua_world_minimize(skua_world* world, const char* expression) {
  return guarded([&] { world->world.minimize(expression); }, world, expression);
}

skua_code skua_world_plan(skua_world* world, const skua_options* options, skua_plan** plan) {
  return guarded([&] { *plan = new skua_plan(world->world.plan(translate(options))); }, world, plan);
}
skua_code skua_world_start(skua_world* world, const skua_options* options, int in_slices,
                           skua_planning** planning) {
  const auto start = [&] {
    *planning = new skua_planning{in_slices != 0 ? world->world.plan_in_slices(translate(options))
                                                 : world->world.plan_in_background(translate(options))};
  };
  return guarded(start, world, planning);
}
skua_code skua_planning_advance(skua_planning* planning, double slice_s, int* is_done) {
  const std::chrono::duration<double> slice(slice_s > 0 ? slice_s : 0);
  return guarded([&] { *is_done = planning->planning.advance(slice) ? 1 : 0; }, planning, is_done);
}
skua_code skua_planning_cancel(skua_planning* planning) {
  return guarded([&] { planning->planning.cancel(); }, planning);
}
skua_code skua_planning_get(skua_planning* planning, skua_plan** plan) {
  return guarded([&] { *plan = new skua_plan(planning->planning.get()); }, planning, plan);
}
void skua_planning_free(skua_planning* planning) {
  delete planning;
}

skua_code skua_plan_summary(const skua_plan* plan, skua_outcome* outcome, size_t* steps, double* worth) {
  const auto report = [&] {
    if (outcome != nullptr) *outcome = static_cast<skua_outcome>(plan->plan.outcome);
    if (steps != nullptr) *steps = plan->plan.steps.size();
    if (worth != nullptr) *worth = plan->plan.worth;
  };
  return guarded(report, plan);
}
skua_code skua_plan_figures(const skua_plan* plan, double* metric, double* end_time) {
  const auto report = [&] {
    *metric = plan->plan.metric.value_or(NAN);
    *end_time = plan->plan.end_time;
  };
  return guarded(report, plan, metric, end_time);
}
skua_code skua_plan_wishes_met(const skua_plan* plan, const size_t** numbers, size_t* count) {
  const auto report = [&] {
    *numbers = plan->plan.wishes_met.data();
    *count = plan->plan.wishes_met.size();
  };
  return guarded(report, plan, numbers, count);
}
skua_code skua_plan_step(const skua_plan* plan, size_t place, skua_step* step) {
  const auto report = [&] {
    if (place >= plan->plan.steps.size()) throw skua::Error("the plan has no such step");
    const skua::Step& found = plan->plan.steps[place];
    *step = {found.action.c_str(),
             found.arguments.size(),
             plan->ids[place].data(),
             plan->game_objects[place].data(),
             found.time,
             found.duration};
  };
  return guarded(report, plan, step);
}
skua_code skua_plan_controls(const skua_plan* plan, size_t place, const skua_named_number** controls,
                             size_t* count) {
  return guarded([&] { plan->controls.report(place, controls, count); }, plan, controls, count);
}
void skua_plan_free(skua_plan* plan) {
  delete plan;
}

skua_code skua_state_holds(const skua_state* state, const char* predicate, const skua_object* arguments,
                           size_t count, int* truth) {
  return guarded([&] { *truth = state->state.holds(predicate, objects(arguments, count)) ? 1 : 0; }, state,
                 predicate, truth);
}
skua_code skua_state_value(const skua_state* state, const char* function, const skua_object* arguments,
                           size_t count, double* value) {
  return guarded([&] { *value = state->state.value(function, objects(arguments, count)); }, state, function,
                 value);
}
