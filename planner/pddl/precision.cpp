#include "planner/pddl/precision.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::pddl {
namespace {

constexpr int kUsualPlaces = 6;
static_assert(kTolerance == 1e-6);
/// A number with more significant digits than this is taken for the result of a computation.
constexpr int kMostGivenDigits = 14;
/// Below this, such a result is taken for what rounding left of a zero.
constexpr double kRoundingResidue = 1e-13;
/// Products that add more places than this to the given ones count as dense.
constexpr int kMostAddedPlaces = 12;
/// How much finer than the given numbers a tolerance is, where values fall anywhere between them.
constexpr int kMarginPlaces = 3;
constexpr double kMargin = 1e-3;

double unit_of(int places) {
  return places == kUsualPlaces ? kTolerance : std::pow(10.0, -places);
}

struct Decimal {
  int significant_digits;
  int exponent;
};

/// The shortest decimal that reads back as the number.
Decimal decimal_of(double number) {
  std::array<char, 32> text{};
  char* const end =
      std::to_chars(text.begin(), text.end(), std::abs(number), std::chars_format::scientific).ptr;
  char* const mark = std::find(text.begin(), end, 'e');
  Decimal decimal{std::max(1, static_cast<int>(mark - text.begin()) - 1), 0};
  if (mark != end) std::from_chars(mark + (mark[1] == '+' ? 2 : 1), end, decimal.exponent);
  return decimal;
}

/// Whether the number is short, or else so small that its size alone says something.
bool is_telling(double number) {
  return decimal_of(number).significant_digits <= kMostGivenDigits ||
         (std::abs(number) >= kRoundingResidue && std::abs(number) < kTolerance);
}

/// The least distance between two different numbers, one from each sorted list.
double least_gap(const std::vector<double>& some, const std::vector<double>& others) {
  double gap = HUGE_VAL;
  for (const double number : some) {
    const auto [first, last] = std::ranges::equal_range(others, number);
    if (first != others.begin()) gap = std::min(gap, number - *(first - 1));
    if (last != others.end()) gap = std::min(gap, *last - number);
  }
  return gap;
}

}  // namespace

bool Precision::Digits::absorb(const Digits& other) {
  const bool changes = other.origin > origin || other.given_places > given_places ||
                       other.whole_digits > whole_digits || (other.places > places && origin < Origin::dense);
  origin = std::max(origin, other.origin);
  given_places = std::max(given_places, other.given_places);
  places = std::max(places, other.places);
  whole_digits = std::max(whole_digits, other.whole_digits);
  return changes;
}

Precision::Digits Precision::digits_of(double number) {
  if (!std::isfinite(number)) return {};
  const auto [significant_digits, exponent] = decimal_of(number);
  const bool is_short = significant_digits <= kMostGivenDigits;
  int places = significant_digits - 1 - exponent;
  if (!is_short) places = is_telling(number) ? kMarginPlaces - exponent : 0;
  places = std::max(0, places);
  return {is_short ? Origin::decimal : Origin::measured, places, places, std::max(0, exponent + 1)};
}

Precision::Digits Precision::combine(Operation operation, Digits left, const Digits& right) {
  const int product_places = left.places + right.places;
  left.absorb(right);
  switch (operation) {
    case Operation::add:
    case Operation::subtract:
    case Operation::min:
    case Operation::max:
    case Operation::negate:
    case Operation::abs:
      return left;
    case Operation::multiply:
      left.places = std::min(product_places, left.given_places + kMostAddedPlaces);
      if (left.places == product_places) return left;
      break;
    case Operation::divide:
      left.given_places = std::max(left.given_places, right.whole_digits);
      break;
    default:
      break;
  }
  left.origin = std::max(left.origin, Origin::dense);
  return left;
}

Precision::Digits Precision::digits_of(const Expression& expression) const {
  switch (expression.kind) {
    case Expression::Kind::number:
      return digits_of(expression.number);
    case Expression::Kind::fluent:
      return functions_[expression.fluent.symbol].digits;
    case Expression::Kind::operation:
      break;
    case Expression::Kind::control:
      return {Origin::flowing};
    default:
      return {has_time_ ? Origin::flowing : Origin::decimal};
  }
  Digits digits = digits_of(expression.operands.front());
  if (is_unary(expression.operation)) return combine(expression.operation, digits, {});
  for (std::size_t i = 1; i < expression.operands.size(); ++i)
    digits = combine(expression.operation, digits, digits_of(expression.operands[i]));
  return digits;
}

Precision::Digits Precision::digits_after(const Effect& update) const {
  if (update.kind == Effect::Kind::flow) return {Origin::flowing};
  const Digits operand = digits_of(update.value);
  if (update.update == Update::assign || is_additive(update.update)) return operand;
  return combine(update.update == Update::scale_up ? Operation::multiply : Operation::divide,
                 functions_[update.target.symbol].digits, operand);
}

bool Precision::is_given(const Expression& expression) const {
  return expression.kind == Expression::Kind::number ||
         (expression.kind == Expression::Kind::fluent && functions_[expression.fluent.symbol].is_static);
}

void Precision::collect_levels(const Expression& expression, std::vector<double>& levels) const {
  for_each_part(expression, [&](const Expression& part) {
    if (part.kind == Expression::Kind::number && is_telling(part.number)) levels.push_back(part.number);
    if (part.kind == Expression::Kind::fluent) skua::append(levels, functions_[part.fluent.symbol].levels);
  });
}

void Precision::note_given(const Effect& update) {
  Function& target = functions_[update.target.symbol];
  const bool is_rate = update.kind == Effect::Kind::flow;
  std::vector<double> numbers;
  if (is_given(update.value)) collect_levels(update.value, numbers);
  if (!is_rate) return skua::append(target.levels, numbers);
  if (numbers.empty()) target.fastest_rate = HUGE_VAL;
  for (const double rate : numbers) target.fastest_rate = std::max(target.fastest_rate, std::abs(rate));
}

// A value that can come anywhere near a threshold must be told from it wherever else it is tested.
void Precision::note_thresholds(const Condition& comparison) {
  for (std::size_t side = 0; side < 2; ++side) {
    const Expression& tested = comparison.sides[side];
    const Expression& threshold = comparison.sides[1 - side];
    if (tested.kind != Expression::Kind::fluent || !is_given(threshold) || is_given(tested)) continue;
    Digits& digits = functions_[tested.fluent.symbol].digits;
    if (digits.origin == Origin::dense)
      digits.given_places = std::max(digits.given_places, digits_of(threshold).given_places);
  }
}

void Precision::propagate(const std::vector<const Effect*>& updates) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const Effect* update : updates)
      changed |= functions_[update->target.symbol].digits.absorb(digits_after(*update));
  }
}

Precision::Precision(const Task& task)
    : has_time_(task.has_time()), functions_(task.domain.functions.size()) {
  if (functions_.empty()) return;
  for (const auto& [fluent, value] : task.problem.values) {
    Function& function = functions_[fluent.symbol];
    const Digits digits = digits_of(value);
    function.digits.absorb(digits);
    if (digits.origin == Origin::decimal || digits.places > 0) function.levels.push_back(value);
  }
  std::vector<const Effect*> updates;
  for_each_effect(task, [&](const Effect& effect) {
    if (effect.kind != Effect::Kind::update && effect.kind != Effect::Kind::flow) return;
    updates.push_back(&effect);
    functions_[effect.target.symbol].is_static = false;
  });
  for (Function& function : functions_) sort_unique(function.levels);
  for (const Effect* update : updates) note_given(*update);
  propagate(updates);
  for_each_condition(task, [&](const Condition& condition) {
    for_each_part(condition, [&](const Condition& part) {
      if (part.kind == Condition::Kind::comparison) note_thresholds(part);
    });
  });
}

// A decision can meet an equality only as closely as its time is written, so the tolerance stays as wide as
// the given numbers allow.
double Precision::flowing_tolerance(const Expression& left, const Expression& right,
                                    const Digits& digits) const {
  double finest = HUGE_VAL;
  for (const Expression* side : {&left, &right}) {
    const double rate =
        side->kind == Expression::Kind::fluent ? functions_[side->fluent.symbol].fastest_rate : 0;
    if (rate > 0) finest = std::min(finest, rate);
  }
  if (digits.given_places >= kUsualPlaces - 1) {
    std::vector<double> some;
    std::vector<double> others;
    collect_levels(left, some);
    collect_levels(right, others);
    // In a formula any two of the numbers may meet.
    if (left.kind == Expression::Kind::operation || right.kind == Expression::Kind::operation) {
      skua::append(some, others);
      some.push_back(0);
      others = some;
    }
    sort_unique(others);
    if (const double gap = least_gap(some, others); gap <= 10 * kTolerance) finest = std::min(finest, gap);
  }
  if (finest * kMargin >= kTolerance) return kTolerance;
  return unit_of(kMarginPlaces - decimal_of(finest).exponent);
}

Tolerance Precision::between(const Expression& left, const Expression& right) const {
  // A few roundings, and less than the last of the given digits.
  constexpr double kRounding = 2e-15;
  if (is_given(left) && is_given(right)) return {0, 0};
  Digits digits = digits_of(left);
  digits.absorb(digits_of(right));
  if (digits.origin == Origin::flowing) return {flowing_tolerance(left, right, digits), 4 * kRounding};
  const int places = digits.origin == Origin::dense
                         ? std::max(kUsualPlaces, digits.given_places + 1) + kMarginPlaces
                         : std::max(kUsualPlaces, digits.places + 1);
  return {unit_of(places), places > kUsualPlaces ? kRounding : 0};
}

Tolerance Precision::of(const Condition& comparison) {
  const auto [entry, is_new] = known_.try_emplace(&comparison);
  if (is_new) entry->second = between(comparison.sides[0], comparison.sides[1]);
  return entry->second;
}

double Precision::tolerance_of(const Expression& expression) const {
  return between(expression, {}).absolute;
}

Grain Precision::of(FunctionId function) const {
  const Function& known = functions_[function];
  if (known.is_static) return {};
  const Expression fluent{.kind = Expression::Kind::fluent, .fluent = {function, {}}};
  return {tolerance_of(fluent), known.digits.origin == Origin::decimal};
}

}  // namespace skua::pddl
