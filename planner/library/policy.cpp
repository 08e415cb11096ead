#include <array>
#include <set>

#include <fmt/format.h>
#include <skua/policy.h>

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

}  // namespace

struct Policy::Data : policy::Synthesis {};

Policy Policy::from_task(const Task& task, const PolicyOptions& options) {
  policy::Options inner{library::to_inner(options.time), {}, options.threads, options.on_progress};
  for (const auto& [function, resolution] : options.resolutions)
    inner.resolutions[lower_case(function)] = resolution;
  const Budget budget = library::budget_of(options.limits);
  inner.judge = [&](const pddl::Plan& plan) -> std::optional<policy::Refusal> {
    const validation::Verdict verdict =
        validation::validate(task.data().task, plan, inner.time, nullptr, budget);
    if (verdict.valid) return std::nullopt;
    return policy::Refusal{verdict.time, verdict.reason};
  };
  try {
    return library::with_plain_errors(
        [&] { return Policy(std::make_shared<Data>(policy::synthesise(task.data().task, inner, budget))); });
  } catch (const policy::TooLarge& large) {
    throw LimitReached(library::to_public(solver::status_of(large.reason)), large.what());
  }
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
  const pddl::TimeModel time = library::to_inner({data_->table.is_discrete, data_->table.delta, epsilon});
  policy::Run inner = library::with_plain_errors([&] {
    return policy::follow(data_->table, task.data().task, time.epsilon, until, library::budget_of(limits));
  });
  return {library::to_public(task.data().task, inner.plan), static_cast<Ending>(inner.ending),
          std::move(inner.reason)};
}

std::string_view name(Policy::Ending ending) {
  constexpr std::array kNames = {"goal", "until", "uncovered", "stuck"};
  return kNames.at(index(ending));
}

}  // namespace skua
