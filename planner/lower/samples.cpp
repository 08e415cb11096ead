#include "planner/lower/samples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "planner/lower/control_ranges.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/scope.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/usage.h"
#include "support/random.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::lower {
namespace {

constexpr std::size_t kValuesOfOneControl = 10;
constexpr std::size_t kMostSamples = 100;
/// How many of a function's first values, and of its thresholds, are looked at.
constexpr std::size_t kMostLevels = 8;

double with_digits(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value) + 0.0;
}

/// The number without rounding noise. A long one is cut short, and moves in the given direction.
double tidy(double value, double direction) {
  const double clean = with_digits(value, 13);
  return clean == with_digits(value, 10) ? clean
                                         : with_digits(value + direction * 1e-9 * std::abs(value), 10);
}

/// At most `count` of the numbers, evenly spread in order of size.
std::vector<double> spread_of(std::vector<double> numbers, std::size_t count) {
  sort_unique(numbers);
  if (numbers.size() <= count) return numbers;
  std::vector<double> some;
  for (std::size_t i = 0; i < count; ++i) some.push_back(numbers[i * (numbers.size() - 1) / (count - 1)]);
  return some;
}

double round_middle_of(pddl::Interval range) {
  const double middle = range.low / 2 + range.high / 2;
  for (int digits = 1; digits < 10; ++digits) {
    if (std::abs(with_digits(middle, digits) - middle) <= range.width() / 4)
      return with_digits(middle, digits);
  }
  return middle;
}

std::vector<double> values_within(pddl::Interval range, std::vector<double> hints) {
  constexpr std::size_t kMostHints = 5;
  constexpr double kReachWithoutHints = 10;
  constexpr double kFarthest = 1e15;
  double reach = 0;
  for (const double hint : hints) reach = std::max(reach, std::abs(hint));
  if (reach == 0) reach = kReachWithoutHints;
  if (reach <= range.least_magnitude()) reach = 2 * range.least_magnitude();
  range.low = tidy(range.low > -kFarthest ? range.low : -reach, 1);
  range.high = std::max(range.low, tidy(range.high < kFarthest ? range.high : reach, -1));

  for (double& hint : hints) hint = tidy(hint, 0);
  std::erase_if(hints, [&](double hint) { return hint <= range.low || hint >= range.high; });
  std::vector<double> values = spread_of(std::move(hints), kMostHints);
  values.insert(values.end(), {range.low, range.high, std::clamp(0.0, range.low, range.high)});
  sort_unique(values);
  for (std::size_t count = values.size(); count > 1 && count < kValuesOfOneControl; ++count) {
    pddl::Interval widest = pddl::Interval::of(range.low);
    for (std::size_t i = 1; i < values.size(); ++i) {
      if (values[i] - values[i - 1] > widest.width()) widest = {values[i - 1], values[i]};
    }
    values.push_back(round_middle_of(widest));
    sort_unique(values);
  }
  return values;
}

/// All combinations, or else the least, the greatest and some drawn at random.
std::vector<Sample> combinations_of(const std::vector<std::vector<double>>& choices) {
  std::size_t count = 1;
  for (const std::vector<double>& values : choices) count = std::min(count * values.size(), kMostSamples + 1);
  std::set<Sample> samples;
  const auto add = [&](const auto& choose) {
    Sample sample;
    for (const std::vector<double>& values : choices) sample.push_back(values[choose(values.size())]);
    samples.insert(std::move(sample));
  };
  add([](std::size_t /*size*/) { return std::size_t{0}; });
  add([](std::size_t size) { return size - 1; });
  for (Random random(0); samples.size() < std::min(count, kMostSamples);)
    add([&](std::size_t size) { return random.below(size); });
  return {samples.begin(), samples.end()};
}

class Sampler {
 public:
  explicit Sampler(const pddl::Task& task) : usage_(task), levels_(task.domain.functions.size()) {
    for (const auto& [fluent, value] : task.problem.values) levels_[fluent.symbol].push_back(value);
    for (std::vector<double>& levels : levels_) levels = spread_of(std::move(levels), kMostLevels);
    pddl::for_each_condition(task, [&](const Condition& condition) {
      pddl::for_each_part(condition, [&](const Condition& part) {
        if (part.kind != Condition::Kind::comparison) return;
        note_threshold(part.sides[0], part.sides[1]);
        note_threshold(part.sides[1], part.sides[0]);
      });
    });
    for (auto& [function, levels] : thresholds_) levels = spread_of(std::move(levels), kMostLevels);
  }

  /// `needs` and `effect` are all of the action's.
  std::vector<Sample> samples_for(const pddl::Schema& action, const Condition& needs, const Effect& effect,
                                  const std::vector<bool>& is_read) const {
    const std::size_t count = action.controls.size();
    ControlRanges bounds(count, [&](pddl::FunctionId function) {
      const std::vector<double>& levels = levels_[function];
      return usage_.functions[function].is_static() && !levels.empty()
                 ? pddl::Interval{levels.front(), levels.back()}
                 : pddl::Interval::everything();
    });
    // A bound may rest on that of another control, or of the duration.
    for (int round = 0; round < 3; ++round) bounds.narrow(needs);

    std::vector<std::vector<double>> choices(count);
    const auto note_hints = [&](const ControlRanges& narrowed) {
      for (std::size_t i = 0; i < count; ++i) {
        for (const double end : {narrowed.controls[i].low, narrowed.controls[i].high}) {
          if (std::isfinite(end)) choices[i].push_back(end);
        }
      }
    };
    for (std::size_t place = 0; place < kMostLevels; ++place) {
      ControlRanges at_first = at_level(count, place);
      at_first.narrow(needs);
      note_hints(at_first);
      pddl::for_each_part(effect, [&](const Effect& part) { meet_thresholds(part, at_first, note_hints); });
    }
    for (std::size_t i = 0; i < count; ++i)
      choices[i] = is_read[i] ? values_within(bounds.controls[i], std::move(choices[i])) : std::vector{0.0};
    return combinations_of(choices);
  }

 private:
  /// Each function stands for one of its first values.
  ControlRanges at_level(std::size_t controls, std::size_t place) const {
    return {controls, [this, place](pddl::FunctionId function) {
              const std::vector<double>& levels = levels_[function];
              return pddl::Interval::of(levels.empty() ? 0 : levels[place % levels.size()]);
            }};
  }

  void note_threshold(const Expression& tested, const Expression& threshold) {
    if (tested.kind != Expression::Kind::fluent || usage_.functions[tested.fluent.symbol].is_static()) return;
    for (std::size_t place = 0; place < kMostLevels; ++place) {
      const pddl::Interval level = at_level(pddl::kMaxParameters, place).values_of(threshold);
      if (level.width() == 0) thresholds_[tested.fluent.symbol].push_back(level.low);
    }
  }

  /// Visits the ranges with which the effect would bring its fluent to each threshold.
  template <class Visit>
  void meet_thresholds(const Effect& effect, const ControlRanges& at_first, const Visit& visit) const {
    if (effect.kind != Effect::Kind::update && effect.kind != Effect::Kind::flow) return;
    const auto found = thresholds_.find(effect.target.symbol);
    if (found == thresholds_.end()) return;
    const auto combined = [](pddl::Operation operation, const Expression& left, const Expression& right) {
      return Expression{
          .kind = Expression::Kind::operation, .operation = operation, .operands = {left, right}};
    };
    Expression after = effect.value;
    if (effect.kind == Effect::Kind::flow)
      after = combined(pddl::Operation::multiply, after, {.kind = Expression::Kind::duration});
    if (effect.update != pddl::Update::assign) {
      using enum pddl::Operation;
      constexpr std::array kOperations = {add, add, subtract, multiply, divide};
      after = combined(kOperations[index(effect.update)], value_of(effect.target), after);
    }
    for (const double threshold : found->second) {
      ControlRanges met = at_first;
      met.narrow(after, pddl::Interval::of(threshold));
      visit(met);
    }
  }

  pddl::Usage usage_;
  IdVector<pddl::FunctionId, std::vector<double>> levels_;
  std::map<pddl::FunctionId, std::vector<double>> thresholds_;
};

template <class Action>
std::vector<bool> controls_read(Action action) {
  std::vector<bool> is_read(action.controls.size());
  pddl::rewrite(action, [&](const Expression& part) {
    if (part.kind == Expression::Kind::control) is_read[index(part.control)] = true;
  });
  return is_read;
}

}  // namespace

std::map<std::string, std::vector<Sample>> choose_samples(const pddl::Task& task) {
  std::map<std::string, std::vector<Sample>> samples;
  if (!task.has_controls()) return samples;
  const Sampler sampler(task);
  for (const pddl::Operator& action : task.domain.actions) {
    if (action.controls.empty()) continue;
    samples[action.name] =
        sampler.samples_for(action, action.precondition, action.effect, controls_read(action));
  }
  for (const pddl::DurativeAction& action : task.domain.durative_actions) {
    if (action.controls.empty()) continue;
    Condition needs = all_of({action.at_start, action.over_all, action.at_end});
    for (const pddl::DurationBound& bound : action.duration)
      needs.children.push_back({.kind = Condition::Kind::comparison,
                                .comparison = bound.comparison,
                                .sides = {{.kind = Expression::Kind::duration}, bound.value}});
    samples[action.name] = sampler.samples_for(
        action, needs, together({action.start_effect, action.continuous_effect, action.end_effect}),
        controls_read(action));
  }
  return samples;
}

}  // namespace skua::lower
