#include <array>
#include <set>

#include <fmt/format.h>
#include <skua/policy.h>

#include "planner/library/start.h"
#include "planner/library/task_data.h"
#include "planner/policy/following.h"
#include "planner/policy/formats.h"
#include "planner/policy/synthesis.h"
#include "planner/validate/validator.h"
#include "support/text.h"

namespace skua {
namespace {

auto writer_for(const std::string& path) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  if (ending == ".json" || is_stream(path)) return policy::write_json;
  if (ending == ".csv") return policy::write_csv;
  if (ending == ".c") return policy::write_c;
  throw Error(fmt::format("the name of a policy must end in .json, .csv or .c, and '{}' does not", path));
}

/// Where a policy begins: after some steps of a task, or in a task that restates the state.
struct Origin {
  const pddl::Task& task() const { return restated != nullptr ? restated->restated() : original.data().task; }
  pddl::Plan whole_of(const pddl::Plan& plan) const {
    return restated != nullptr ? restated->whole_of(plan) : plan;
  }
  /// The time of the run at which the task's own begins.
  double offset() const { return restated != nullptr ? restated->elapsed() : 0; }

  const Task& original;
  pddl::Plan past{};
  const library::Start* restated = nullptr;
};

/// The steps so far are taken again, so that timers and monitors have the names and values that they have in
/// any policy for the task. If that fails, a state without those can still be restated.
template <class Work>
auto beginning_at(const Simulator& state, const Work& work) {
  return library::with_plain_errors([&] {
    try {
      return work(Origin{state.task(), library::to_inner(state.task(), state.plan())});
    } catch (const policy::ForeignPast&) {
      const pddl::Task& task = state.task().data().task;
      if (!state.running().empty() || !task.problem.timed_effects.empty() || !task.problem.demands.empty() ||
          !task.domain.demands.empty())
        throw;
    }
    const library::Start start(state);
    return work(Origin{state.task(), {}, &start});
  });
}

policy::Synthesis synthesise_from(const Origin& origin, const TimeOptions& time, const PolicyOptions& options,
                                  const Budget& budget) {
  policy::Options inner{library::to_inner(time), {},      options.threads,
                        options.on_progress,     nullptr, origin.past};
  for (const auto& [function, resolution] : options.resolutions)
    inner.resolutions[lower_case(function)] = resolution;
  inner.judge = [&](const pddl::Plan& plan) -> std::optional<policy::Refusal> {
    const validation::Verdict verdict =
        validation::validate(origin.original.data().task, origin.whole_of(plan), inner.time, nullptr, budget);
    if (verdict.valid) return std::nullopt;
    return policy::Refusal{verdict.time - origin.offset(), verdict.reason};
  };
  try {
    policy::Synthesis made = policy::synthesise(origin.task(), inner, budget);
    made.is_on_grid |= origin.restated != nullptr;
    return made;
  } catch (const policy::TooLarge& large) {
    throw LimitReached(library::to_public(solver::status_of(large.reason)), large.what());
  }
}

Policy::Run follow_from(const Origin& origin, const policy::Table& table, std::optional<double> until,
                        double epsilon, const Budget& budget) {
  const pddl::TimeModel time = library::to_inner({table.is_discrete, table.delta, epsilon});
  if (until) until = std::max(0.0, pddl::round_time(*until - origin.offset()));
  policy::Run run = policy::follow(table, origin.task(), origin.past, time.epsilon, until, budget);
  pddl::Plan plan = origin.whole_of(run.plan);
  if (origin.restated != nullptr) plan.end_time = origin.restated->rest_of(run.plan).end_time;
  return {library::to_public(origin.original.data().task, plan), static_cast<Policy::Ending>(run.ending),
          std::move(run.reason)};
}

}  // namespace

struct Policy::Data : policy::Synthesis {};

Policy Policy::from_task(const Task& task, const PolicyOptions& options) {
  const Budget budget = library::budget_of(options.limits);
  return Policy(std::make_shared<Data>(
      library::with_plain_errors([&] { return synthesise_from({task}, options.time, options, budget); })));
}

Policy Policy::from_state(const Simulator& start, const PolicyOptions& options) {
  const Budget budget = library::budget_of(options.limits);
  return Policy(std::make_shared<Data>(beginning_at(start, [&](const Origin& origin) {
    return synthesise_from(origin, start.time_options(), options, budget);
  })));
}

Policy Policy::from_file(const std::string& path, const RunLimits& limits) {
  if (const std::string name = lower_case(path); name.ends_with(".csv") || name.ends_with(".c"))
    throw Error(fmt::format("'{}' is for other programs; skua reads a policy from its JSON", path));
  return library::with_plain_errors([&] {
    const Budget budget = library::budget_of(limits);
    return Policy(std::make_shared<Data>(
        policy::Synthesis{policy::read_json(*load_source(path, policy::kMaxPolicyBytes), budget), true}));
  });
}

void Policy::check_name(const std::string& path) {
  writer_for(path);
}

void Policy::save(const std::string& path, const RunLimits& limits) const {
  const auto write = writer_for(path);
  library::with_plain_errors([&] {
    AtomicFile file(path);
    write(data_->table, file, library::budget_of(limits));
    file.commit();
  });
}

std::size_t Policy::states() const {
  return data_->table.states;
}

std::size_t Policy::covered() const {
  return data_->table.size();
}

bool Policy::is_complete() const {
  return !data_->is_on_grid;
}

const std::string& Policy::failure() const {
  return data_->failure;
}

const std::string& Policy::objective() const {
  return data_->table.objective;
}

TimeOptions Policy::time() const {
  return {data_->table.is_discrete, data_->table.delta};
}

const std::vector<std::string>& Policy::facts() const {
  return data_->table.facts;
}

std::vector<std::string> Policy::fluents() const {
  std::vector<std::string> names;
  for (const policy::Table::Fluent& fluent : data_->table.fluents) names.push_back(fluent.name);
  return names;
}

std::optional<Policy::Advice> Policy::look_up(const std::vector<std::string>& true_facts,
                                              const std::map<std::string, double>& values) const {
  const policy::Table& table = data_->table;
  std::set<std::string> facts;
  std::map<std::string, double> numbers;
  const auto in_full = [](const std::string& given) {
    const std::string text = lower_case(trim(given));
    return text.starts_with('(') ? text : '(' + text + ')';
  };
  for (const std::string& fact : true_facts) facts.insert(in_full(fact));
  for (const auto& [fluent, value] : values) numbers[in_full(fluent)] = value;
  std::vector<std::uint8_t> bits(table.fact_bytes());
  for (std::size_t i = 0; i < table.facts.size(); ++i)
    policy::set_bit(bits.data(), i, facts.contains(table.facts[i]));
  std::vector<double> state;
  for (const policy::Table::Fluent& fluent : table.fluents)
    state.push_back(numbers.try_emplace(fluent.name, pddl::kUndefined).first->second);
  const std::optional<std::size_t> row = table.nearest(bits, state);
  if (!row) return std::nullopt;
  return Advice{table.choices[index(table.rows[*row].choice)], table.rows[*row].cost};
}

Policy::Run Policy::run(const Task& task, std::optional<double> until, double epsilon,
                        const RunLimits& limits) const {
  library::check_time_asked_for(until);
  return library::with_plain_errors(
      [&] { return follow_from({task}, data_->table, until, epsilon, library::budget_of(limits)); });
}

Policy::Run Policy::run(const Simulator& start, std::optional<double> until, const RunLimits& limits) const {
  library::check_time_asked_for(until);
  const policy::Table& table = data_->table;
  const TimeOptions rules = start.time_options();
  if (until.value_or(HUGE_VAL) < start.time())
    throw Error(fmt::format("the time {} has passed; it is {} now", plain_decimal(until.value_or(0)),
                            plain_decimal(start.time())));
  if (rules.discrete != table.is_discrete || (rules.discrete && rules.delta != table.delta))
    throw Error(table.is_discrete
                    ? fmt::format("the policy was made for discrete steps of {}, and the state was not",
                                  plain_decimal(table.delta))
                    : "the policy was made for continuous time, and the state was not");
  const Budget budget = library::budget_of(limits);
  return beginning_at(
      start, [&](const Origin& origin) { return follow_from(origin, table, until, rules.epsilon, budget); });
}

std::string_view name(Policy::Ending ending) {
  constexpr std::array kNames = {"goal", "until", "uncovered", "stuck"};
  return kNames.at(index(ending));
}

}  // namespace skua
