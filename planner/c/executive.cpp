#include <cmath>

#include <skua/execute.h>

#include "planner/c/task.h"

using skua::c::guarded;

struct skua_executive {
  skua::Executive executive;
  // What the last answer points into.
  std::vector<std::string> texts{};
  std::vector<skua_timed_step> steps{};
  std::vector<const char*> given_up{};
};

namespace {

skua_code tell(skua_executive* executive, const char* required, const std::function<skua::Report()>& report) {
  return guarded([&] { executive->executive.tell(report()); }, executive, required);
}

}  // namespace

skua_code skua_executive_new(const skua_task* task, const char* plan, const skua_execute_options* given,
                             skua_executive** executive) {
  const auto make = [&] {
    const skua_execute_options chosen = given != nullptr ? *given : skua_execute_options{};
    skua::ExecuteOptions options{.time = skua::c::time_options(&chosen.time),
                                 .noise = {chosen.noise},
                                 .lead = chosen.lead,
                                 .seed = chosen.seed,
                                 .threads = chosen.threads};
    if (chosen.effort_s != 0) options.effort_s = chosen.effort_s;
    if (chosen.time_limit_s != 0) options.limits.time = std::chrono::duration<double>(chosen.time_limit_s);
    for (const auto& [action, most] : skua::c::by_name(chosen.longest, chosen.longest_count))
      options.durations[action] = {1, most};
    const auto first = plan != nullptr ? std::optional(task->task.plan_from_text(plan)) : std::nullopt;
    *executive = new skua_executive{skua::Executive(task->task, first, options)};
  };
  return guarded(make, task, executive);
}
void skua_executive_free(skua_executive* executive) {
  delete executive;
}

skua_code skua_executive_due(skua_executive* executive, double time, skua_due* due) {
  const auto answer = [&] {
    auto& [inner, texts, steps, given_up] = *executive;
    skua::Due found = inner.due(time);
    const std::size_t starts = found.start.size();
    std::vector<skua::TimedStep>& all = found.start;
    all.insert(all.end(), found.stop.begin(), found.stop.end());
    texts = inner.given_up();
    const std::size_t goals = texts.size();
    for (const skua::TimedStep& step : all) texts.push_back(step.text());
    given_up.clear();
    steps.clear();
    for (std::size_t i = 0; i < goals; ++i) given_up.push_back(texts[i].c_str());
    for (std::size_t i = 0; i < all.size(); ++i)
      steps.push_back({all[i].time, texts[goals + i].c_str(), all[i].duration.value_or(NAN)});
    *due = {static_cast<std::int32_t>(inner.status()),
            inner.next_time().value_or(HUGE_VAL),
            steps.data(),
            starts,
            steps.data() + starts,
            found.stop.size(),
            given_up.data(),
            goals,
            inner.notices().size()};
  };
  return guarded(answer, executive, due);
}

skua_code skua_executive_notice(const skua_executive* executive, size_t place, double* time,
                                const char** kind, const char** text) {
  const auto answer = [&] {
    if (place >= executive->executive.notices().size()) throw skua::Error("there is no such notice");
    const skua::Notice& notice = executive->executive.notices()[place];
    *time = notice.time;
    *kind = name(notice.kind).data();
    *text = notice.text.c_str();
  };
  return guarded(answer, executive, time, kind, text);
}

skua_code skua_executive_started(skua_executive* executive, double time, const char* action) {
  return tell(executive, action, [&] { return skua::Report{.time = time, .started = {action}}; });
}
skua_code skua_executive_ended(skua_executive* executive, double time, const char* action) {
  return tell(executive, action, [&] { return skua::Report{.time = time, .ended = {action}}; });
}
skua_code skua_executive_failed(skua_executive* executive, double time, const char* action) {
  return tell(executive, action, [&] { return skua::Report{.time = time, .failed = {action}}; });
}
skua_code skua_executive_observe_fact(skua_executive* executive, double time, const char* fact, int truth) {
  return tell(executive, fact, [&] { return skua::Report{.time = time, .facts = {{fact, truth != 0}}}; });
}
skua_code skua_executive_observe_value(skua_executive* executive, double time, const char* fluent,
                                       double value) {
  return tell(executive, fluent, [&] { return skua::Report{.time = time, .values = {{fluent, value}}}; });
}
skua_code skua_executive_add_object(skua_executive* executive, const char* name, const char* type) {
  return guarded([&] { executive->executive.tell({.objects = {{name, type}}}); }, executive, name, type);
}
skua_code skua_executive_set_goal(skua_executive* executive, const char* condition, int is_wanted) {
  return tell(executive, condition, [&] {
    return is_wanted != 0 ? skua::Report{.goals = {condition}} : skua::Report{.cancelled_goals = {condition}};
  });
}
skua_code skua_executive_set_timed(skua_executive* executive, double time, const char* effect,
                                   int is_expected) {
  return tell(executive, effect, [&] {
    return is_expected != 0 ? skua::Report{.timed = {{time, effect}}}
                            : skua::Report{.cancelled_timed = {{time, effect}}};
  });
}
