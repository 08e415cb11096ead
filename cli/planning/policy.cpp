#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <skua/policy.h>

#include "cli/console.h"
#include "cli/planning/task_files.h"
#include "cli/watchdog.h"
#include "support/platform/memory.h"
#include "support/text.h"

namespace skua::cli {
namespace {

/// Giving up a little early leaves room to say what to coarsen.
RunLimits with_room_for_advice(RunLimits limits) {
  constexpr Seconds kLongestAdvice{0.3};
  if (limits.time) *limits.time -= std::min(kLongestAdvice, *limits.time / 10);
  if (limits.memory_bytes) *limits.memory_bytes -= *limits.memory_bytes / 20;
  return limits;
}

/// Empty for the initial state.
std::optional<Simulator> first_state(const Task& task, const PolicyArguments& arguments,
                                     const Allowance& allowance) {
  if (arguments.from.empty()) return std::nullopt;
  const auto [state, failure] = simulate(task, task.plan_from_file(arguments.from, allowance.left()),
                                         arguments.at, {arguments.time, false, allowance.left()});
  if (failure)
    throw Error(
        fmt::format("'{}' fails at {}: {}", arguments.from, plain_decimal(failure->time), failure->reason));
  return state;
}

ExitStatus report_policy(const Policy& policy, const PolicyArguments& arguments) {
  const Json object{
      {"states", policy.states()}, {"covered", policy.covered()}, {"objective", policy.objective()}};
  const std::string counts = fmt::format("{}, of which {} can reach the goal\n",
                                         counted(policy.states(), "state"), policy.covered());
  if (policy.covered() > 0) {
    const std::string aim = policy.objective() == "metric" ? "the best metric"
                            : policy.objective() == "time" ? "the least time"
                                                           : "the fewest actions";
    print_result(arguments.json, object,
                 fmt::format("{}Wrote {}, which aims at {}\n", counts, arguments.output, aim));
    return ExitStatus::success;
  }
  print_result(arguments.json, object, counts);
  if (!policy.failure().empty()) {
    print_message(fmt::format(
        "No policy: the ways to the goal on the grid fail with the true dynamics; nothing is proved.\nThe "
        "best "
        "fails {}.\nTry {}.\n",
        policy.failure(),
        arguments.resolutions.empty() ? "a smaller --delta or --epsilon" : "a finer --resolution"));
    return ExitStatus::exhausted;
  }
  print_message(
      policy.is_complete()
          ? fmt::format("No policy: the task is unsolvable{} (proved).\n",
                        arguments.from.empty() ? "" : " from that state")
          : fmt::format("No policy: no state of the grid is a goal; nothing is proved.\nTry {}, or 'skua "
                        "plan' to learn what is missing.\n",
                        arguments.resolutions.empty() ? "a smaller --delta" : "a finer --resolution"));
  return policy.is_complete() ? ExitStatus::refuted : ExitStatus::exhausted;
}

}  // namespace

ExitStatus run_policy(const PolicyArguments& arguments, const std::stop_token& stop) {
  Policy::check_name(arguments.output);
  const Allowance allowance(arguments, stop);
  const auto give_up = [&](StopReason reason) {
    ProgressLine::erase();
    return report_no_answer(reason, arguments);
  };
  Watchdog watchdog(limits_of(arguments), stop, give_up);
  try {
    const Task task = load_task(arguments, allowance);
    ProgressLine progress;
    const auto show = [&](std::size_t states) {
      progress.show(fmt::format("{:.1f} s  {} states  {} MB", allowance.elapsed().count(), states,
                                resident_bytes() >> 20));
    };
    const std::optional<Simulator> start = first_state(task, arguments, allowance);
    const PolicyOptions options{
        arguments.time,
        read_assignments(arguments.resolutions, "--resolution takes FUNCTION=STEP, such as level=0.5"),
        arguments.threads, with_room_for_advice(allowance.left()), show};
    const Policy policy = start ? Policy::from_state(*start, options) : Policy::from_task(task, options);
    progress.clear();
    if (policy.covered() > 0) policy.save(arguments.output, allowance.left());
    return watchdog.answer([&] { return report_policy(policy, arguments); });
  } catch (const LimitReached& reached) {
    return watchdog.answer([&] {
      const ExitStatus status = give_up(reason_of(reached));
      if (std::string_view(reached.what()) != Stopped(reason_of(reached)).what())
        print_message(fmt::format("{}\n", reached.what()));
      return status;
    });
  }
}

}  // namespace skua::cli
