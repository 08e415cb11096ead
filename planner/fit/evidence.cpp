#include "planner/fit/evidence.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

#include "planner/pddl/duration_rounding.h"

namespace skua::fitting {
namespace {

/// No simulation is trusted beyond this part of the range of a value.
constexpr double kFinestNoise = 1e-6;

std::vector<double> values_of(std::span<const Row> rows) {
  std::vector<double> values;
  for (const Row& row : rows) values.push_back(row.value);
  return values;
}

std::vector<double> modelled(std::span<const Row> rows, std::span<const double> course) {
  std::vector<double> values;
  for (const Row& row : rows) values.push_back(course[row.source]);
  return values;
}

bool are_multiples(std::span<const double> values, double unit) {
  return std::ranges::all_of(values,
                             [&](double value) { return std::abs(std::remainder(value / unit, 1)) < 1e-5; });
}

/// The last decimal that the values were written with, or 0 if they have very many.
double last_decimal(std::span<const double> values) {
  constexpr int kMostDecimals = 8;
  for (int decimals = 0; decimals <= kMostDecimals; ++decimals) {
    if (const double unit = std::pow(10, -decimals); are_multiples(values, unit)) return unit;
  }
  return 0;
}

/// A rounded value that is read again and again is off by the same each time, which is no new evidence.
void share_repeats(std::span<Row> rows, std::span<const double> given, double unit) {
  for (std::size_t first = 0, last = 0; first < rows.size(); first = last) {
    while (last < rows.size() && rows[last].value == rows[first].value &&
           std::abs(given[last] - given[first]) <= unit)
      ++last;
    for (Row& row : rows.subspan(first, last - first)) row.share = 1 / static_cast<double>(last - first);
  }
}

void add_readings(FluentSlot fluent, std::vector<Row> rows, const Course& course, Evidence& evidence) {
  const std::vector<double> values = values_of(rows);
  const std::vector<double> given = modelled(rows, course.probed);
  const double unit = last_decimal(values);
  share_repeats(rows, given, unit);
  const double size = std::abs(quantile(values, 0.5));
  const double swing = std::ranges::max(given) - std::ranges::min(given);
  // Outliers would inflate the one range, and a model that runs away the other.
  const double spread = quantile(values, 0.9) - quantile(values, 0.1);
  double range =
      spread > 0 && swing > kFinestNoise * spread ? std::min(spread, swing) : std::max(spread, swing);
  if (range == 0) range = size > 0 ? size : 1;
  // If the model too gives round numbers, the readings may well be exact.
  const double rounding_noise = unit > 0 && !are_multiples(given, unit) ? unit / 2 : 0;
  evidence.add({.fluent = fluent,
                .range = range,
                .least_noise = std::max({rounding_noise, kFinestNoise * range, 1e-9 * size}),
                .rounding = unit / 2,
                .swing = swing},
               rows);
}

/// Delays that scatter are seldom centred on 0, so as much of their middle as the scatter can account for is
/// no sign of a wrong constant. Steps that agree with each other have no scatter.
double usual_overrun(std::vector<double> overruns) {
  std::ranges::sort(overruns);
  const std::size_t third = (overruns.size() + 2) / 3;
  if (third >= overruns.size()) return 0;
  double narrowest = HUGE_VAL;
  for (std::size_t i = third; i < overruns.size(); ++i)
    narrowest = std::min(narrowest, overruns[i] - overruns[i - third]);
  return std::clamp(quantile(overruns, 0.5), -4 * narrowest, 4 * narrowest);
}

void add_durations(std::vector<Row> rows, const Course& course, Evidence& evidence) {
  // Durations just as modelled may have been planned rather than measured, so they must not outvote readings.
  if (std::ranges::all_of(
          rows, [&](const Row& row) { return is_on_time(row.value, course.durations[row.source]); }))
    return;
  const std::vector<double> given = modelled(rows, course.durations);
  const double unit = std::max(last_decimal(values_of(rows)), pddl::kDurationRounding);
  const double rounding =
      (are_multiples(given, unit) ? pddl::kDurationRounding : unit) / 2 / quantile(given, 0.25);
  std::vector<double> overruns;
  for (const Row& row : rows) overruns.push_back(row.value * row.weight - 1);
  const double usual = usual_overrun(overruns);
  for (Row& row : rows) row.value /= 1 + usual;
  std::ranges::stable_sort(rows, {}, &Row::time);
  evidence.add({.kind = Series::Kind::durations,
                .least_noise = std::max(rounding, kFinestNoise),
                .rounding = rounding},
               rows);
}

}  // namespace

void Evidence::add(Series added, std::span<const Row> its_rows) {
  added.first = rows.size();
  rows.insert(rows.end(), its_rows.begin(), its_rows.end());
  added.last = rows.size();
  series.push_back(added);
}

Evidence Evidence::until(double time) const {
  Evidence early;
  for (const Series& each : series) {
    const std::span<const Row> all = std::span(rows).subspan(each.first, each.last - each.first);
    early.add(each, {all.begin(), std::ranges::upper_bound(all, time, {}, &Row::time)});
  }
  return early;
}

double Evidence::last_time() const {
  return rows.empty() ? 0 : std::ranges::max(rows, {}, &Row::time).time;
}

Evidence gather_evidence(const Replay& replay, const Record& record, const Course& given,
                         bool reads_durations) {
  std::map<FluentSlot, std::vector<Row>> readings;
  for (std::size_t i = 0; i < record.readings.size(); ++i) {
    const Reading& reading = record.readings[i];
    if (std::isfinite(reading.value) && std::isfinite(given.probed[i]))
      readings[replay.probes()[i].fluent].push_back({i, reading.time, reading.value});
  }
  std::map<std::string, std::vector<Row>> durations;
  for (std::size_t i = 0; reads_durations && i < record.done.steps.size(); ++i) {
    const pddl::PlanStep& step = record.done.steps[i];
    const double measured = step.duration.value_or(0);
    if (measured > 0 && given.durations[i] > 0 && !replay.read_by_duration(i).empty())
      durations[step.action].push_back({i, step.time + measured, measured, 1 / given.durations[i]});
  }
  Evidence evidence;
  for (auto& [fluent, rows] : readings) add_readings(fluent, std::move(rows), given, evidence);
  for (auto& [action, rows] : durations) add_durations(std::move(rows), given, evidence);
  return evidence;
}

bool is_on_time(double measured, double modelled) {
  return std::abs(measured - modelled) <= pddl::kDurationRounding + pddl::kTimeTolerance;
}

double quantile(std::vector<double> values, double share) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

}  // namespace skua::fitting
