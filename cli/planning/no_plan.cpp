// What `skua plan` says when it has no plan.

#include <algorithm>
#include <span>

#include <fmt/ranges.h>

#include "cli/planning/reports.h"
#include "planner/ground/losses.h"
#include "support/text.h"

namespace skua::cli {
namespace {

std::string kind_of_no(const Result& result, const PlanArguments& arguments) {
  const std::size_t stored = result.statistics.stored;
  const std::string when = stored > 0 ? " after " + counted(stored, "state") : "";
  switch (result.status) {
    case Outcome::unsolvable:
      return "the task is unsolvable (proved)";
    case Outcome::exhausted:
      return fmt::format("the search ran out of states at a step of {}{}; nothing is proved, since {}",
                         plain_decimal(result.statistics.delta),
                         arguments.options.horizon ? " within the horizon" : "",
                         fmt::join(result.unproved_since, ", and "));
    case Outcome::timeout:
      return "out of time" + when;
    case Outcome::memory:
      return "out of memory" + when;
    default:
      return "interrupted";
  }
}

std::string advice(const Result& result, const PlanArguments& arguments) {
  const auto is_guess = [](const std::string& loss) {
    return loss == ground::describe(ground::Loss::guessed_text);
  };
  if (result.status == Outcome::exhausted && std::ranges::any_of(result.unproved_since, is_guess))
    return "mending what the warnings name";
  const bool step_matters = !result.closest || result.closest->may_depend_on_step;
  std::vector<std::string_view> ways;
  if (step_matters) ways.emplace_back("a smaller --delta, ");
  if (arguments.options.horizon) ways.emplace_back("a later --horizon, ");
  if (step_matters && arguments.time.discrete) ways.emplace_back("leaving out --discrete, ");
  if (result.status == Outcome::unsolvable) ways.clear();
  switch (result.status) {
    case Outcome::unsolvable:
    case Outcome::exhausted:
      return fmt::format("{}{}'skua check' on the same files, which says why an operator can never fire",
                         fmt::join(ways, ""), ways.empty() ? "" : "or ");
    default:
      break;
  }
  const std::string more = result.status == Outcome::timeout ? "a longer --timeout" : "more --memory";
  const std::string coarser = step_matters ? ", a larger --delta," : "";
  if (arguments.options.aim == Aim::optimal) return more + coarser + " or --anytime in place of --optimal";
  if (arguments.options.search != Search::automatic) return more + coarser + " or leaving out --search";
  if (arguments.options.horizon) return more + ", a later --horizon, or --anytime in its place";
  if (!step_matters) return more + " or another --search, unless the cause above rules out every plan";
  return more + ", another --search or, if values change continuously, a larger --delta or a --horizon";
}

std::string closest_text(const Closest& closest) {
  constexpr std::size_t kMostSteps = 12;
  constexpr std::size_t kMostGoals = 5;
  const std::span steps(closest.plan.steps);
  const std::span goals(closest.unreached_goals);
  std::string text =
      fmt::format("The closest plan found has {} and ends at {}{}\n", counted(steps.size(), "step"),
                  plain_decimal(closest.plan.end_time.value_or(0)), steps.empty() ? "." : ":");
  if (steps.size() > kMostSteps) text += "  ... (--json has them all)\n";
  for (const TimedStep& step : steps.last(std::min(kMostSteps, steps.size())))
    text += fmt::format("  {}\n", step_text(step));
  if (!goals.empty())
    text +=
        fmt::format("It misses {}{}\n", fmt::join(goals.first(std::min(kMostGoals, goals.size())), ", "),
                    goals.size() > kMostGoals ? fmt::format(" and {} more", goals.size() - kMostGoals) : "");
  return text + (closest.explanation.empty() ? "" : fmt::format("Cause: {}\n", closest.explanation));
}

std::string fatal_events_text(const Result& result) {
  constexpr std::size_t kMostEvents = 3;
  std::vector<std::string> events;
  std::size_t total = 0;
  for (const auto& [event, branches] : result.fatal_events) total += branches;
  for (const auto& [event, branches] : result.fatal_events)
    events.push_back(fmt::format("{} {}", event, branches));
  events.resize(std::min(kMostEvents, events.size()));
  return events.empty() ? ""
                        : fmt::format("Events that ended most branches, of {} in a sample: {}\n", total,
                                      fmt::join(events, ", "));
}

std::string no_slack_text(const Result& result, const Survival& survival, const PlanArguments& arguments) {
  const bool has_ended = result.status == Outcome::exhausted;
  const bool is_interrupted = result.status == Outcome::cancelled;
  const double slack = arguments.options.slack;
  const bool has_ranges = !arguments.durations.empty();
  const std::string wish = (slack > 0 ? "with a slack of " + plain_decimal(slack) + ' ' : "") +
                           (has_ranges ? "for all those durations " : "");
  const std::string_view less = has_ranges ? "a narrower --duration" : "a smaller --slack";
  const std::string_view other = has_ranges ? "skua execute" : "skua policy";
  return fmt::format(
      "No plan {}was found{}, though there are plans without {}; nothing is proved.\n{}{}Try {}, or {}.\n",
      wish,
      has_ended        ? ""
      : is_interrupted ? " before the interruption"
                       : " within the limit",
      has_ranges ? "that demand" : "it", closest_text(result.closest.value_or(Closest())),
      survival_text(survival, slack, has_ranges, ""), less,
      has_ended || is_interrupted ? fmt::format("'{}', which answers a delay as it comes", other)
                                  : "a wider limit");
}

}  // namespace

std::string explain_no_plan(const Result& result, const PlanArguments& arguments) {
  constexpr std::size_t kMaxListed = 5;
  if (result.survival) return no_slack_text(result, *result.survival, arguments);
  std::string text = fmt::format("No plan: {}.\n", kind_of_no(result, arguments));
  if (!result.reason.empty()) text += fmt::format("Reason: {}.\n", result.reason);
  if (result.conflicting_goals.size() > 1)
    text += fmt::format("These goals cannot all be reached: {}\n", fmt::join(result.conflicting_goals, ", "));
  const std::string hints = (result.closest ? closest_text(*result.closest) : "") + fatal_events_text(result);
  if (result.status == Outcome::cancelled) return text + hints;
  const std::vector<std::string> goals = result.unreached_goals.value_or(std::vector<std::string>());
  for (std::size_t i = 0; i < std::min(goals.size(), kMaxListed); ++i)
    text += fmt::format("Goal not reached: {}\n", goals[i]);
  if (goals.size() > kMaxListed) text += fmt::format("... and {} more.\n", goals.size() - kMaxListed);
  if (goals.empty() && result.unreached_goals && result.reason.empty())
    text += "Each part of the goal was reached, but never all of them together with no action running.\n";
  for (const auto& [fluent, reader] : result.valueless) {
    text += fmt::format("{} never has a value, and {} reads it.\n", fluent,
                        reader.empty() ? "the goal or a constraint" : "'" + reader + "'");
  }
  return text + hints + fmt::format("Try {}.\n", advice(result, arguments));
}

}  // namespace skua::cli
