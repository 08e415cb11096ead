#include "planner/validate/sliding.h"

#include <cmath>
#include <map>

namespace skua::validation {
namespace {

using pddl::Operation;

constexpr double kTiny = 1e-100;

bool is_constant(const Number& number, double value) {
  return number.kind == Number::Kind::constant && number.value == value;
}

Number formula(Operation operation, std::vector<Number> operands) {
  return {.kind = Number::Kind::operation, .operation = operation, .operands = std::move(operands)};
}

// These leave out zeros and ones, or the formulas of a large network would grow beyond bounds.
Number operator+(const Number& a, const Number& b) {
  if (is_constant(a, 0) || is_constant(b, 0)) return is_constant(a, 0) ? b : a;
  return formula(Operation::add, {a, b});
}

Number operator-(const Number& a, const Number& b) {
  return is_constant(b, 0) ? a : formula(Operation::subtract, {a, b});
}

Number operator*(const Number& a, const Number& b) {
  if (is_constant(a, 0) || is_constant(b, 1)) return a;
  if (is_constant(b, 0) || is_constant(a, 1)) return b;
  return formula(Operation::multiply, {a, b});
}

Number operator/(const Number& a, const Number& b) {
  return is_constant(a, 0) ? a : formula(Operation::divide, {a, b});
}

Number sign_of(const Number& a) {
  return a / formula(Operation::max, {formula(Operation::abs, {a}), {.value = kTiny}});
}

using Velocities = std::map<FluentSlot, Number>;

Number rate_of(const Number& number, const Velocities& velocities);

Number rate_of_operation(const Number& number, const Velocities& velocities) {
  const Number& b = number.operands.back();
  const Number a = number.operands.size() > 2
                       ? formula(number.operation, {number.operands.begin(), number.operands.end() - 1})
                       : number.operands.front();
  const Number da = rate_of(a, velocities);
  const Number db = rate_of(b, velocities);
  if (is_constant(da, 0) && is_constant(db, 0)) return {};
  const Number one{.value = 1};
  switch (number.operation) {
    case Operation::add:
      return da + db;
    case Operation::subtract:
      return da - db;
    case Operation::negate:
      return Number{} - da;
    case Operation::multiply:
      return da * b + a * db;
    case Operation::divide:
      return (da - number * db) / b;
    case Operation::power:
      return da * b * formula(Operation::power, {a, b - one}) + db * number * formula(Operation::log, {a});
    case Operation::abs:
      return da * sign_of(a);
    case Operation::min:
      return (da + db - (da - db) * sign_of(a - b)) / Number{.value = 2};
    case Operation::max:
      return (da + db + (da - db) * sign_of(a - b)) / Number{.value = 2};
    case Operation::sqrt:
      return da / (number + number);
    case Operation::exp:
      return da * number;
    case Operation::log:
      return da / a;
    case Operation::sin:
      return da * formula(Operation::cos, {a});
    case Operation::cos:
      return Number{} - da * formula(Operation::sin, {a});
    case Operation::tan:
      return da * (one + number * number);
    case Operation::asin:
      return da / formula(Operation::cos, {number});
    case Operation::acos:
      return Number{} - da / formula(Operation::sin, {number});
    case Operation::atan:
      return da / (one + a * a);
    case Operation::atan2:
      return (da * b - db * a) / (a * a + b * b);
  }
  return {.value = pddl::kUndefined};
}

Number rate_of(const Number& number, const Velocities& velocities) {
  if (number.kind == Number::Kind::operation) return rate_of_operation(number, velocities);
  const auto found = number.kind == Number::Kind::fluent ? velocities.find(number.fluent) : velocities.end();
  return found == velocities.end() ? Number{} : found->second;
}

void add_rate(Velocities& velocities, const NumericChange& rate, bool is_added) {
  Number& sum = velocities[rate.target];
  sum = (rate.update == pddl::Update::increase) == is_added ? sum + rate.value : sum - rate.value;
}

}  // namespace

int alignment(const Test& one, const Test& other) {
  if (one.sides == other.sides) return 1;
  return one.sides.front() == other.sides.back() && one.sides.back() == other.sides.front() ? -1 : 0;
}

std::optional<std::vector<Number>> solve_shares(std::span<const Test* const> boundaries,
                                                std::span<const SidedRate> rates, const Values& values) {
  const std::size_t count = boundaries.size();
  if (count == 0) return std::vector<Number>();
  // What being above each boundary adds, and last the motion below all of them.
  std::vector<Velocities> motions(count + 1);
  for (const auto& [rate, boundary, is_above] : rates) {
    if (!boundary || !is_above) add_rate(motions[count], *rate, true);
    if (boundary) add_rate(motions[*boundary], *rate, is_above);
  }
  std::vector<std::vector<Number>> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const Velocities& motion : motions)
      rows[i].push_back(rate_of(boundaries[i]->sides[0], motion) - rate_of(boundaries[i]->sides[1], motion));
  }
  // Gauss-Jordan elimination. Being above a boundary must push back down, so the diagonal can be the pivot.
  for (std::size_t i = 0; i < count; ++i) {
    if (!(rows[i][i].in(values) < 0)) return std::nullopt;
    for (std::size_t other = 0; other < count; ++other) {
      if (other == i) continue;
      const Number factor = std::exchange(rows[other][i], {}) / rows[i][i];
      for (std::size_t column = i + 1; column <= count; ++column)
        rows[other][column] = rows[other][column] - factor * rows[i][column];
    }
  }
  std::vector<Number> shares;
  shares.reserve(count);
  // At a corner of a boundary a share can jump. It must stay finite, for the integrator to find the place.
  for (std::size_t i = 0; i < count; ++i) {
    const Number share =
        (Number{} - rows[i][count]) / formula(Operation::min, {rows[i][i], {.value = -kTiny}});
    shares.push_back(
        formula(Operation::max, {formula(Operation::min, {share, {.value = 2}}), {.value = -1}}));
  }
  return shares;
}

NumericChange weighed(const SidedRate& sided, const Number& share_above) {
  return {sided.rate->target, sided.rate->update,
          sided.rate->value * (sided.is_above ? share_above : Number{.value = 1} - share_above)};
}

}  // namespace skua::validation
