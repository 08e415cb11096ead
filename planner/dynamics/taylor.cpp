#include "planner/dynamics/taylor.h"

#include <algorithm>

namespace skua::dynamics {
namespace {

using pddl::Operation;

/// Coefficient k of a * b, leaving out the terms with fewer than `from` or more than `to` powers from a.
double product(const Series& a, const Series& b, int k, int from, int to) {
  double sum = 0;
  for (int j = from; j <= to; ++j) sum += a[j] * b[k - j];
  return sum;
}

double product(const Series& a, const Series& b, int k) {
  return product(a, b, k, 0, k);
}

/// Coefficient k of the f with f' = u' * g, from the terms of u up to `to`.
double chain(const Series& u, const Series& g, int k, int to) {
  double sum = 0;
  for (int j = 1; j <= to; ++j) sum += j * u[j] * g[k - j];
  return sum / k;
}

double chain(const Series& u, const Series& g, int k) {
  return chain(u, g, k, k);
}

/// Coefficient k of the f with f' = u' / g, given coefficient k of u.
double chain_over(double u_k, const Series& g, const Series& f, int k) {
  return (u_k - chain(f, g, k, k - 1)) / g[0];
}

/// Whether a series is negative just after time 0. A start within rounding of zero is made zero.
bool starts_negative(Series& series, int k) {
  constexpr double kRounding = 1e-10;
  if (std::abs(series[0]) <= kRounding * (1 + std::abs(series[1]))) series[0] = 0;
  for (int j = 0; j <= k; ++j) {
    if (std::abs(series[j]) > kRounding * kRounding) return series[j] < 0;
  }
  return false;
}

struct Operands {
  const Series& u;
  const Series& v;
  Series& f;
  Series& helper;
  Series& second_helper;
};

void start_helpers(Operation operation, const Operands& s) {
  const double u = s.u[0];
  const double f = s.f[0];
  switch (operation) {
    case Operation::abs:
      s.helper[0] = u;
      break;
    case Operation::min:
    case Operation::max:
      s.helper[0] = u - s.v[0];
      break;
    case Operation::sin:
      s.helper[0] = std::cos(u);
      break;
    case Operation::cos:
      s.helper[0] = -std::sin(u);
      break;
    case Operation::tan:
      s.helper[0] = 1 + f * f;
      break;
    case Operation::asin:
      s.helper[0] = std::cos(f);
      break;
    case Operation::acos:
      s.helper[0] = -std::sin(f);
      break;
    case Operation::atan:
      s.helper[0] = 1 + u * u;
      break;
    case Operation::atan2:
      s.helper[0] = u * u + s.v[0] * s.v[0];
      break;
    case Operation::power:
      s.helper[0] = std::log(u);
      break;
    default:
      break;
  }
}

double power_coefficient(const Operands& s, int k) {
  s.helper[k] = chain_over(s.u[k], s.u, s.helper, k);  // log u
  s.second_helper[k] = product(s.v, s.helper, k);      // v log u
  const auto vanishes = [&](const Series& series) {
    return std::all_of(series.begin() + 1, series.begin() + k + 1, [](double term) { return term == 0; });
  };
  if (!vanishes(s.v)) return chain(s.second_helper, s.f, k);
  return vanishes(s.u) ? 0 : chain_over(s.v[0] * chain(s.u, s.f, k), s.u, s.f, k);
}

double function_coefficient(Operation operation, const Operands& s, int k) {
  const auto& [u, v, f, helper, second_helper] = s;
  switch (operation) {
    case Operation::negate:
      return -u[k];
    case Operation::abs:
      helper[k] = u[k];
      return starts_negative(helper, k) ? -u[k] : u[k];
    case Operation::min:
    case Operation::max:
      helper[k] = u[k] - v[k];
      return starts_negative(helper, k) == (operation == Operation::min) ? u[k] : v[k];
    case Operation::sqrt: {
      const double rest = u[k] - product(f, f, k, 1, k - 1);
      return rest == 0 ? 0 : rest / (2 * f[0]);
    }
    case Operation::exp:
      // Far out in a tail it is flat, so that the span can last until it begins to count.
      return f[0] < kNegligible ? 0 : chain(u, f, k);
    case Operation::log:
      return chain_over(u[k], u, f, k);
    case Operation::sin:
    case Operation::cos:
      helper[k] = -chain(u, f, k);
      return chain(u, helper, k);
    case Operation::tan:
      f[k] = chain(u, helper, k);
      helper[k] = product(f, f, k);
      return f[k];
    case Operation::asin:
    case Operation::acos:
      f[k] = chain_over(u[k], helper, f, k);
      helper[k] = -chain(f, u, k);
      return f[k];
    case Operation::atan:
      helper[k] = product(u, u, k);
      return chain_over(u[k], helper, f, k);
    case Operation::atan2:
      helper[k] = product(u, u, k) + product(v, v, k);
      return chain_over(chain(u, v, k) - chain(v, u, k), helper, f, k);
    default:
      return power_coefficient(s, k);
  }
}

}  // namespace

void expand(const Instruction& step, int order, Series* registers) {
  const Series& u = registers[index(step.left)];
  const Series& v = registers[index(step.right)];
  Series* const results = registers + index(step.result);
  Series& f = results[0];
  switch (step.operation) {
    case Operation::add:
      f[order] = u[order] + v[order];
      return;
    case Operation::subtract:
      f[order] = u[order] - v[order];
      return;
    case Operation::multiply:
      f[order] = product(u, v, order);
      return;
    case Operation::divide:
      f[order] = pddl::apply(Operation::divide, u[order] - product(f, v, order, 0, order - 1), v[0]);
      return;
    default:
      break;
  }
  const Operands operands{u, v, f, results[1], results[2]};
  if (order > 0) {
    f[order] = function_coefficient(step.operation, operands, order);
  } else {
    f[0] = pddl::apply(step.operation, u[0], v[0]);
    operands.helper.fill(0);
    start_helpers(step.operation, operands);
  }
}

int result_degree(Operation operation, int left, int right) {
  switch (operation) {
    case Operation::add:
    case Operation::subtract:
    case Operation::negate:
    case Operation::abs:
    case Operation::min:
    case Operation::max:
      return std::max(left, right);
    case Operation::multiply:
      return std::min(left + right, kEndless);
    case Operation::divide:
      return right == 0 ? left : kEndless;
    default:
      return left == 0 && right == 0 ? 0 : kEndless;
  }
}

const Series* corner_of(const Instruction& step, const Series* registers) {
  switch (step.operation) {
    case Operation::abs:
    case Operation::min:
    case Operation::max:
      return registers + index(step.result) + 1;
    case Operation::sqrt:
      return registers + index(step.result);
    default:
      return nullptr;
  }
}

}  // namespace skua::dynamics
