#include "cli/planning/orderings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/text.h"

namespace skua::cli {
namespace {

Json waits_json(const std::vector<Wait>& waits) {
  Json list = Json::array();
  for (const Wait& wait : waits) {
    Json& item = list.emplace_back(Json::object());
    if (wait.step) {
      item["step"] = *wait.step;
      item["point"] = wait.is_end ? "end" : "start";
    } else {
      item["timed_fact"] = wait.timed_fact;
      item["time"] = wait.time;
    }
    item["gap"] = wait.gap;
    if (wait.most_gap) item["most_gap"] = *wait.most_gap;
  }
  return list;
}

Json window_json(const Ordering& ordering) {
  Json window = Json::object();
  window["earliest"] = ordering.earliest;
  window["latest"] = ordering.latest ? Json(*ordering.latest) : Json();
  return window;
}

std::string span_text(double least, std::optional<double> most) {
  if (!most) return plain_decimal(least) + " or more";
  return least == *most ? "exactly " + plain_decimal(least)
                        : plain_decimal(least) + " to " + plain_decimal(*most);
}

std::string wait_text(const TimedPlan& plan, const Wait& wait) {
  const std::string gap = span_text(wait.gap, wait.most_gap);
  if (!wait.step) return fmt::format("{} after {} at {}", gap, wait.timed_fact, plain_decimal(wait.time));
  const std::string_view point = wait.is_end ? "the end of " : "the start of ";
  return fmt::format("{} after {}step {}", gap, plan.steps[*wait.step].duration ? point : "", *wait.step);
}

}  // namespace

void add_orderings(const Orderings& orderings, Json& object) {
  Json& steps = object["plan"];
  for (std::size_t i = 0; i < orderings.steps.size(); ++i) {
    steps[i]["waits_for"] = waits_json(orderings.steps[i].waits_for);
    steps[i]["end_waits_for"] = waits_json(orderings.steps[i].end_waits_for);
    steps[i]["window"] = window_json(orderings.steps[i]);
  }
  object["orderings"] = {
      {"proved", orderings.is_proved},
      {"end", {{"waits_for", waits_json(orderings.end.waits_for)}, {"window", window_json(orderings.end)}}}};
}

std::string orderings_text(const TimedPlan& plan, const Orderings& orderings, std::string_view prefix) {
  std::string text;
  const auto add = [&](const std::string& title, const Ordering& ordering) {
    text += fmt::format("{}{}, at {}\n", prefix, title, span_text(ordering.earliest, ordering.latest));
    for (const Wait& wait : ordering.waits_for)
      text += fmt::format("{}  {}\n", prefix, wait_text(plan, wait));
    for (const Wait& wait : ordering.end_waits_for)
      text += fmt::format("{}  it ends {}\n", prefix, wait_text(plan, wait));
  };
  for (std::size_t i = 0; i < plan.steps.size(); ++i)
    add(fmt::format("Step {}: {}", i, plan.steps[i].text()), orderings.steps[i]);
  add("The goal", orderings.end);
  return text +
         (orderings.is_proved ? "" : fmt::format("{}The widened gaps are tried, not proved\n", prefix));
}

}  // namespace skua::cli
