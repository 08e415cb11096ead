#include "web/engine/planner/course.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace skua::web {
namespace {

using validation::Trace;

/// Leaves out each row that lies on the line through the last one kept and the next.
Json fluent_series(const Trace& trace, std::size_t fluent) {
  constexpr double kStraight = 1e-10;
  const auto is_implied = [&](const Trace::Row& before, const Trace::Row& row, const Trace::Row& after) {
    const double from = before.values[fluent];
    const double value = row.values[fluent];
    const double to = after.values[fluent];
    if (from == value && value == to) return true;
    if (std::isnan(value)) return std::isnan(from) && std::isnan(to);
    if (before.time == row.time || row.time == after.time) return false;
    const double on_line = std::lerp(from, to, (row.time - before.time) / (after.time - before.time));
    return std::abs(on_line - value) <= kStraight * std::abs(value);
  };
  std::vector<double> times;
  std::vector<double> values;
  const Trace::Row* kept = nullptr;
  for (const Trace::Row& row : trace.rows) {
    if (kept != nullptr && &row != &trace.rows.back() && is_implied(*kept, row, *(&row + 1))) continue;
    kept = &row;
    times.push_back(row.time);
    values.push_back(row.values[fluent]);
  }
  return {{"name", trace.fluents[fluent]}, {"times", times}, {"values", values}};
}

Json fact_series(const Trace& trace, std::size_t fact) {
  const bool initially = !trace.rows.empty() && trace.rows.front().truths[fact];
  std::vector<double> flips;
  bool truth = initially;
  for (const Trace::Row& row : trace.rows) {
    if (std::exchange(truth, row.truths[fact]) != row.truths[fact]) flips.push_back(row.time);
  }
  return {{"name", trace.facts[fact]}, {"initially", initially}, {"flips", flips}};
}

}  // namespace

Json course_of(const Trace& trace) {
  Json course{{"fluents", Json::array()}, {"facts", Json::array()}, {"happenings", Json::array()}};
  for (std::size_t i = 0; i < trace.fluents.size(); ++i) course["fluents"].push_back(fluent_series(trace, i));
  for (std::size_t i = 0; i < trace.facts.size(); ++i) course["facts"].push_back(fact_series(trace, i));
  for (const Trace::Row& row : trace.rows) {
    if (row.cause == Trace::Cause::event || row.cause == Trace::Cause::timed)
      course["happenings"].push_back({{"time", row.time},
                                      {"name", row.name},
                                      {"kind", row.cause == Trace::Cause::event ? "event" : "timed"}});
  }
  return course;
}

}  // namespace skua::web
