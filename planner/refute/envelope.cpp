#include "planner/refute/envelope.h"

#include "planner/refute/times.h"
#include "support/ranges.h"

namespace skua::refute {
namespace {

/// What moves one fluent, and when.
struct Movers {
  struct Current {
    Interval rate;
    TimeSet runs;
    TimeSet pauses;
  };
  /// An update that may be repeated from its earliest time on.
  struct Jump {
    double from;
    Interval results;
    Interval change;
  };

  Movers(const Question& question, const Ranges& ranges, const Times& times, FluentId fluent) {
    const Task& task = question.task;
    for (const auto& [id, flow] : task.fluents[fluent].flows) {
      const Interval rate = with_overlaps(task.steps[id], ranges.rate_of(id, flow));
      if (rate.empty()) continue;
      const Current& added = currents.emplace_back(
          Current{rate, times.of(id).runs & times.of(flow.condition), times.of(ranges.pause_of(flow))});
      for (const TimeSet* set : {&added.runs, &added.pauses}) {
        for (const Interval stretch : set->stretches())
          append(corners, std::array{stretch.low, stretch.high});
      }
    }
    for (const SnapId writer : task.fluents[fluent].writers) {
      const double from = times.of(writer).first();
      if (from == kForever) continue;
      const std::vector<Change>& changes = task.at(writer).changes.at(fluent);
      const bool is_setting = task.steps[writer.step].kind == Step::Kind::timed && changes.size() == 1 &&
                              changes.front().update.update == pddl::Update::assign;
      if (is_setting) {
        Interval& setting = settings[task.steps[writer.step].time];
        setting = setting.hull(ranges.result_of(writer, fluent));
      } else {
        jumps.push_back({from, ranges.result_of(writer, fluent), ranges.change_by(writer, fluent)});
      }
      corners.push_back(is_setting ? task.steps[writer.step].time : from);
    }
    sort_unique(corners);
  }

  Interval rate_in(Interval stretch) const {
    Interval total{0, 0};
    for (const Current& each : currents) {
      if (each.runs.meets_inside(stretch))
        total = total + (each.pauses.meets_inside(stretch) ? each.rate.hull({0, 0}) : each.rate);
    }
    return total;
  }

  /// Returns whether any jump may have come by then.
  bool widen_at(double time, Interval& values) const {
    bool has_jump = false;
    for (const Jump& jump : jumps) {
      if (jump.from > time) continue;
      has_jump = true;
      if (values.empty()) values = jump.results;
      if (jump.change.low < 0) values.low = std::min(values.low, jump.results.low);
      if (jump.change.high > 0) values.high = std::max(values.high, jump.results.high);
    }
    return has_jump;
  }

  std::vector<Current> currents;
  std::vector<Jump> jumps;
  std::map<double, Interval> settings;
  std::vector<double> corners{0, kForever};
};

}  // namespace

Envelope::Envelope(const Question& question, const Ranges& ranges, const Times& times, FluentId fluent)
    : range_(ranges.reach().values[fluent]) {
  constexpr std::size_t kMostMovers = 400;
  const Task& task = question.task;
  const FluentUse& use = task.fluents[fluent];
  if (task.is_choice(fluent) || std::isnan(task.initially(fluent)) ||
      use.flows.size() + use.writers.size() > kMostMovers)
    return;
  const Movers movers(question, ranges, times, fluent);
  question.effort.spend(movers.corners.size() * (20 + movers.currents.size() + movers.jumps.size()));
  Interval values = Interval::of(task.initially(fluent));
  for (std::size_t i = 0; i + 1 < movers.corners.size(); ++i) {
    const Interval stretch{movers.corners[i], movers.corners[i + 1]};
    const bool has_jump = movers.widen_at(stretch.low, values);
    if (const auto setting = movers.settings.find(stretch.low); setting != movers.settings.end()) {
      pieces_.push_back({{stretch.low, stretch.low}, values, {0, 0}});
      values = setting->second;
      movers.widen_at(stretch.low, values);
    }
    // A jump may come at the last moment, and leave the flows no time.
    const Interval rate = has_jump ? movers.rate_in(stretch).hull({0, 0}) : movers.rate_in(stretch);
    pieces_.push_back({stretch, values, rate});
    // If that leaves nothing, no valid plan lasts so long.
    values = (values + rate * Interval::of(stretch.width())).intersection(range_);
  }
}

Interval Envelope::over(Interval stretch) const {
  if (pieces_.empty()) return range_;
  Interval values;
  auto piece =
      std::ranges::lower_bound(pieces_, stretch.low, {}, [](const Piece& each) { return each.stretch.high; });
  for (; piece != pieces_.end() && piece->stretch.low <= stretch.high; ++piece) {
    if (piece->stretch.high == stretch.low && piece->stretch.low < stretch.low) continue;
    const Interval since = stretch.intersection(piece->stretch) - Interval::of(piece->stretch.low);
    values = values.hull(piece->at_first + piece->rate * since);
  }
  return values.intersection(range_);
}

void Envelope::add_corners(std::vector<double>& corners) const {
  for (const Piece& piece : pieces_) corners.push_back(piece.stretch.low);
}

}  // namespace skua::refute
