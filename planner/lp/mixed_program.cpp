#include "planner/lp/mixed_program.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace skua::lp {
namespace {

/// By which a row may be missed.
constexpr double kLeeway = 1e-6;

bool is_whole_number(double value) {
  return std::abs(value - std::round(value)) < 1e-9;
}

Range times(double factor, Range range) {
  return factor > 0 ? Range{factor * range.least, factor * range.most}
                    : Range{factor * range.most, factor * range.least};
}

Range range_of_terms(const MixedProgram& program, std::span<const Term> terms) {
  Range total{0, 0};
  for (const auto& [column, factor] : terms) {
    const Range part = times(factor, program.columns[column]);
    total = {total.least + part.least, total.most + part.most};
  }
  return total;
}

Range rounded_inwards(Range range, double unit) {
  return {unit * std::ceil(range.least / unit - kLeeway), unit * std::floor(range.most / unit + kLeeway)};
}

}  // namespace

Sum& Sum::add(const Sum& other, double factor) {
  assert(this != &other && "a sum is not added to itself");
  if (factor == 0) return *this;
  constant += factor * other.constant;
  for (const Term& term : other.terms) {
    const double added = factor * term.factor;
    const auto place = std::ranges::lower_bound(terms, term.column, {}, &Term::column);
    if (place == terms.end() || place->column != term.column) {
      terms.insert(place, {term.column, added});
    } else if (place->factor += added; std::abs(place->factor) <= 1e-12 * std::abs(added)) {
      terms.erase(place);
    }
  }
  return *this;
}

double Sum::factor_of(Column column) const {
  const auto place = std::ranges::lower_bound(terms, column, {}, &Term::column);
  return place != terms.end() && place->column == column ? place->factor : 0;
}

double Sum::at(const IdVector<Column, double>& values) const {
  double total = constant;
  for (const auto& [column, factor] : terms) total += factor * values[column];
  return total;
}

double common_unit(double one, double other) {
  constexpr double kParts = 1e6;
  const auto is_short = [](double value) {
    const double parts = std::abs(value) * kParts;
    return parts < 1e14 && std::abs(parts - std::round(parts)) <= 1e-13 * parts;
  };
  if (!is_short(one) || !is_short(other)) return 0;
  return static_cast<double>(std::gcd(std::llround(one * kParts), std::llround(other * kParts))) / kParts;
}

Sum MixedProgram::add_column(Range range, Values values) {
  if (values == Values::whole) range = rounded_inwards(range, 1);
  is_infeasible |= range.least > range.most + kLeeway;
  if (range.least >= range.most) return Sum(range.most);
  return Sum(columns.add({range, values}));
}

Range MixedProgram::range_of(const Sum& sum) const {
  const Range range = range_of_terms(*this, sum.terms);
  return {range.least + sum.constant, range.most + sum.constant};
}

bool MixedProgram::is_whole(const Sum& sum) const {
  return is_whole_number(sum.constant) && std::ranges::all_of(sum.terms, [&](const Term& term) {
           return columns[term.column].values == Values::whole && is_whole_number(term.factor);
         });
}

double MixedProgram::unit_of(std::span<const Term> terms) const {
  double unit = 0;
  for (const auto& [column, factor] : terms) {
    unit = columns[column].values == Values::whole ? common_unit(unit, factor) : 0;
    if (unit == 0) break;
  }
  return unit;
}

bool MixedProgram::narrow(Column column, Range range) {
  Variable& variable = columns[column];
  if (variable.values == Values::whole) range = rounded_inwards(range, 1);
  const bool is_narrower = range.least > variable.least || range.most < variable.most;
  is_infeasible |= std::max(range.least - variable.most, variable.least - range.most) > kLeeway;
  variable.least = std::clamp(range.least, variable.least, variable.most);
  variable.most = std::clamp(range.most, variable.least, variable.most);
  return is_narrower;
}

void MixedProgram::constrain(const Sum& sum, Range range) {
  range = {range.least - sum.constant, range.most - sum.constant};
  const Range reach = range_of_terms(*this, sum.terms);
  if (reach.least >= range.least && reach.most <= range.most) return;
  if (sum.is_constant()) {
    is_infeasible |= range.least > kLeeway || range.most < -kLeeway;
  } else if (sum.terms.size() == 1) {
    narrow(sum.terms.front().column, times(1 / sum.terms.front().factor, range));
  } else {
    const double unit = unit_of(sum.terms);
    if (unit > 1000 * kLeeway) range = rounded_inwards(range, unit);
    is_infeasible |= range.least > range.most + kLeeway;
    rows.push_back({range, sum.terms});
  }
}

Sum MixedProgram::shortened(const Sum& sum) {
  if (sum.terms.size() <= 1) return sum;
  Sum column = add_column(range_of(sum), is_whole(sum) ? Values::whole : Values::real);
  constrain(sum - column, {0, 0});
  return column;
}

void MixedProgram::lead_by(const Sum& sum) {
  for (const Term& term : sum.terms) columns[term.column].leads = true;
}

bool MixedProgram::narrow_by(const Constraint& row) {
  const Range reach = range_of_terms(*this, row.terms);
  const double room_above = row.most - reach.least;
  const double room_below = reach.most - row.least;
  is_infeasible |= std::min(room_above, room_below) < -10 * kLeeway;
  bool has_narrowed = false;
  for (const auto& [column, factor] : row.terms) {
    const Variable& variable = columns[column];
    const double rise = std::max(0.0, factor > 0 ? room_above : room_below) / std::abs(factor);
    const double fall = std::max(0.0, factor > 0 ? room_below : room_above) / std::abs(factor);
    // Small gains on real columns would only gather rounding errors.
    const double worthwhile = (variable.most - variable.least) * (variable.values == Values::whole ? 1 : 0.5);
    if (!(std::min(rise, fall) < worthwhile)) continue;
    has_narrowed |= narrow(column, {fall < worthwhile ? variable.most - fall : -HUGE_VAL,
                                    rise < worthwhile ? variable.least + rise : HUGE_VAL});
  }
  return has_narrowed;
}

void MixedProgram::propagate(Work& work) {
  constexpr int kMostRounds = 4;
  bool has_narrowed = true;
  for (int round = 0; round < kMostRounds && has_narrowed && !is_infeasible; ++round) {
    has_narrowed = false;
    // Rows come in order of time, and what is known of the end must get back to the start.
    for (std::size_t i = 0; i < 2 * rows.size(); ++i) {
      const Constraint& row = rows[std::min(i, 2 * rows.size() - 1 - i)];
      has_narrowed |= narrow_by(row);
      work += 2 + row.terms.size();
    }
  }
  std::erase_if(rows, [&](const Constraint& row) {
    const Range reach = range_of_terms(*this, row.terms);
    return reach.least >= row.least - 1e-9 && reach.most <= row.most + 1e-9;
  });
}

}  // namespace skua::lp
