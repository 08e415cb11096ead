#include "cli/planning/reports.h"

#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace skua::cli {

Json to_json(const TimedPlan& plan) {
  Json steps = Json::array();
  for (const TimedStep& step : plan.steps) {
    Json controls = Json::object();
    for (const auto& [name, value] : step.controls) controls[name] = value;
    steps.push_back({{"time", step.time},
                     {"action", step.text()},
                     {"duration", step.duration.value_or(0)},
                     {"controls", controls}});
  }
  return steps;
}

void add_failure(const Verdict& verdict, Json& object) {
  Json causes = Json::array();
  for (const auto& [time, name] : verdict.causes) causes.push_back({{"time", time}, {"name", name}});
  object["time"] = verdict.time;
  object["reason"] = verdict.reason;
  object["cause"] = causes.empty() ? Json() : causes.front();
  object["causes"] = causes;
  object["explanation"] = verdict.explanation;
}

void add_survival(const Survival& survival, Json& object) {
  object["survival"] = survival.share();
  object["trials"] = survival.trials;
  object["breakages"] = Json::array();
  for (const Survival::Breakage& each : survival.breakages) {
    object["breakages"].push_back({{"time", each.step ? Json(each.step->time) : Json()},
                                   {"action", each.step ? Json(each.step->text()) : Json()},
                                   {"trials", each.trials},
                                   {"reason", each.reason}});
  }
}

std::string step_text(const TimedStep& step) {
  return fmt::format("{}: {}{}", plain_decimal(step.time), step.text(),
                     step.duration ? " [" + plain_decimal(*step.duration) + "]" : "");
}

std::string failure_text(const Verdict& verdict, std::string_view prefix) {
  return fmt::format("{}Plan invalid at time {}: {}\n", prefix, plain_decimal(verdict.time), verdict.reason) +
         (verdict.explanation.empty() ? "" : fmt::format("{}Cause: {}\n", prefix, verdict.explanation));
}

std::string survival_text(const Survival& survival, double jitter, bool has_ranges, std::string_view prefix) {
  constexpr std::size_t kMostShown = 3;
  std::string upsets = jitter > 0 || !has_ranges ? "steps moved by up to " + plain_decimal(jitter) : "";
  if (has_ranges)
    upsets += (upsets.empty() ? "" : " and ") + std::string("durations drawn from their ranges");
  std::string text =
      fmt::format("{}With {}, {} of {} stay valid ({:.4g}%)\n", prefix, upsets, survival.survived,
                  counted(survival.trials, "trial"), 100 * survival.share());
  const std::span all(survival.breakages);
  for (const Survival::Breakage& each : all.first(std::min(kMostShown, all.size()))) {
    text += fmt::format("{0}  {1} broke at {2}\n{0}    {3}\n", prefix, each.trials,
                        each.step ? step_text(*each.step) : "the goal or a constraint", each.reason);
    if (!each.explanation.empty()) text += fmt::format("{}    {}\n", prefix, each.explanation);
  }
  if (all.size() > kMostShown)
    text += fmt::format("{}  The rest broke at {}; --json lists them\n", prefix,
                        counted(all.size() - kMostShown, "other step"));
  return text;
}

}  // namespace skua::cli
