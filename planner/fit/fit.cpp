#include "planner/fit/fit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "planner/fit/selection.h"
#include "planner/fit/shooting.h"
#include "support/text.h"

namespace skua::fitting {
namespace {

/// With the fewest digits that keep it within the tolerance.
double shortened(double value, double tolerance) {
  if (std::abs(value) <= tolerance) return 0;
  for (int digits = 1; digits < 16; ++digits) {
    const double rounded = parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
    if (std::abs(rounded - value) <= tolerance) return rounded;
  }
  return value;
}

double end_of(const Record& record, const Options& options) {
  return std::max(record.readings.empty() ? 0 : record.readings.back().time,
                  options.reads_durations ? pddl::last_end_of(record.done) : 0);
}

class Fitter {
 public:
  Fitter(Replay& replay, const Record& record, const Options& options, const Course& given)
      : replay_(replay),
        record_(record),
        options_(options),
        evidence_(gather_evidence(replay, record, given, options.reads_durations)),
        unknowns_(find_unknowns(replay, evidence_, record, options)),
        whole_(replay, unknowns_.all, evidence_),
        selection_(whole_),
        best_(whole_.refine(whole_.given())) {}

  Fit run() {
    // Each search is tried only if the last has left something, and has a part of the work to itself.
    bool is_sensitive = false;
    const auto is_open = [&] { return !shot_ && !is_explained(evidence_, best_.residuals, best_.loss); };
    within(0.7, [&] {
      is_sensitive = !replay_.is_plain() && is_open() && selection_.is_sensitive(best_);
      if (is_sensitive) search_piece_by_piece();
    });
    if (!shot_) within(is_sensitive || replay_.is_plain() ? 0.75 : 0.4, [&] { selection_.search(best_); });
    if (!shot_ && !replay_.is_plain() && count_suspect(evidence_, best_.residuals, best_.loss) > 0)
      within(is_sensitive ? 0.8 : 0.55, [&] { search_from_the_start(); });
    if (!is_sensitive && !replay_.is_plain() && is_open()) within(0.8, [&] { search_piece_by_piece(); });
    if (!shot_) return conclude(whole_, selection_, best_);
    fit_.is_sensitive = true;
    Selection selection(shot_->estimator);
    return conclude(shot_->estimator, selection, shot_->hypothesis);
  }

 private:
  bool within(double share_of_work, const std::function<void()>& stage) {
    replay_.limit_work(share_of_work * options_.most_work);
    try {
      stage();
      return true;
    } catch (const OutOfWork&) {
      has_run_out_ = true;
      return false;
    }
  }

  void search_whole_from(const Hypothesis& start) {
    Hypothesis found{start.free, start.values};
    selection_.search(found);
    if (selection_.score(found) < selection_.score(best_)) best_ = std::move(found);
  }

  /// A swing or a relay that is out of step has a valley for each beat that it has lost, but not at first.
  void search_from_the_start() {
    constexpr std::size_t kFewestReadings = 6;
    std::size_t count = record_.readings.size();
    std::vector<double> horizons;
    while ((count /= 2) >= kFewestReadings * evidence_.series.size())
      horizons.insert(horizons.begin(), record_.readings[count].time);
    Hypothesis found = whole_.given();
    for (const double horizon : horizons) {
      const Estimator early(replay_, unknowns_.all, evidence_.until(horizon));
      Selection(early).search(found);
    }
    if (!found.free.empty()) search_whole_from(found);
  }

  void search_piece_by_piece() {
    std::optional<Shot> shot = search_in_pieces(replay_, unknowns_, evidence_);
    if (!shot) return;
    const Hypothesis found = shot->hypothesis;
    if (is_explained(shot->estimator.evidence(), found.residuals, found.loss))
      shot_.emplace(std::move(*shot));
    Hypothesis joined = whole_.refine({found.free, found.values});
    if (is_explained(evidence_, joined.residuals, joined.loss)) {
      shot_.reset();
      best_ = std::move(joined);
    } else if (!shot_ && !found.free.empty()) {
      search_whole_from(joined);
    }
  }

  Fit conclude(const Estimator& estimator, Selection& selection, Hypothesis& best) {
    std::vector<double> widenings;
    const bool is_confirmed = within(1, [&] { widenings = selection.confirm(best); });

    const bool is_compared = is_confirmed && within(1, [&] { compare(selection, best); });
    if (best.free.size() != widenings.size()) widenings.clear();
    replay_.limit_work(HUGE_VAL);
    fit_.explained = is_explained(estimator.evidence(), best.residuals, best.loss);
    if (!is_confirmed && !fit_.explained)
      best = estimator.refine({{}, estimator.given().values, best.starts});
    fit_.is_cut_short = !is_compared || (has_run_out_ && !fit_.explained);
    widenings.resize(best.free.size(), 1);
    list_changes(best, widenings);
    for (const FluentSlot slot : unknowns_.idle_constants)
      fit_.unexercised.push_back(replay_.world().fluent(slot));
    list_sensors(best);
    const Course course = replay_.run(estimator.initial_values(best), replay_.probes(),
                                      end_of(record_, options_), estimator.pieces(), best.starts);
    fit_.fault = course.fault;
    if (options_.reads_durations) list_overruns(course);
    if (options_.draws_curves) draw_curves(estimator, best);
    return std::move(fit_);
  }

  pddl::Fluent fluent_of(std::size_t unknown) const {
    return replay_.world().fluent(unknowns_.all[unknown].slot);
  }

  /// Lists what the record cannot tell apart, and what it does not show at all.
  void compare(Selection& selection, Hypothesis& best) {
    std::vector<std::vector<std::size_t>> sets = selection.find_rivals(best);
    for (std::size_t place = 0; place < sets.size(); ++place) {
      const std::size_t unknown = best.free[place];
      sets[place].insert(sets[place].begin(), unknown);
      if (selection.is_blind(best, unknown)) best.errors[place] = selection.play_of(best, unknown);
    }
    for (const std::vector<std::size_t>& twins : selection.find_twins(best)) {
      const auto has_them = [&](const auto& set) { return std::ranges::count(set, twins.front()) > 0; };
      if (std::ranges::none_of(sets, has_them)) sets.push_back(twins);
    }
    for (const std::vector<std::size_t>& set : sets) {
      if (set.size() < 2) continue;
      std::vector<pddl::Fluent>& fluents = fit_.unidentifiable.emplace_back();
      for (const std::size_t unknown : set) fluents.push_back(fluent_of(unknown));
    }
    for (std::size_t i = 0; i < unknowns_.all.size(); ++i) {
      const Unknown& unknown = unknowns_.all[i];
      if (unknown.is_constant && !unknown.is_vouched_for && best.values[i] == unknown.was &&
          selection.is_blind(best, i))
        fit_.unexercised.push_back(fluent_of(i));
    }
  }

  void list_changes(const Hypothesis& best, const std::vector<double>& widenings) {
    constexpr double kSimulationError = 1e-5;
    for (std::size_t place = 0; place < best.free.size(); ++place) {
      const Unknown& unknown = unknowns_.all[best.free[place]];
      const double value = best.values[best.free[place]];
      const double error = best.errors[place] * widenings[place];
      if (std::abs(value - unknown.was) < kSimulationError * unknown.scale) continue;
      (unknown.is_constant ? fit_.changed : fit_.initial_values)
          .push_back({fluent_of(best.free[place]), shortened(value, error / 10), unknown.was,
                      shortened(error, error / 20)});
    }
  }

  void list_sensors(const Hypothesis& best) {
    constexpr double kClippedDeviation = 0.95;  // What the likeliest noise comes to for a normal one of 1.
    for (std::size_t k = 0; k < evidence_.series.size(); ++k) {
      const Series& series = evidence_.series[k];
      if (series.kind != Series::Kind::readings) continue;
      const Pattern pattern = pattern_of(evidence_, series, best.residuals, best.loss.noise[k]);
      const double misfit = best.loss.noise[k] / kClippedDeviation;
      const double noise = pattern.is_systematic ? local_noise(series, best.residuals) : misfit;
      Sensor& sensor = fit_.sensors.emplace_back(
          Sensor{replay_.world().fluent(series.fluent), series.last - series.first, pattern.outliers,
                 shortened(noise, noise / 50), shortened(misfit, misfit / 50)});
      if (pattern.is_systematic && !pattern.is_negligible)
        sensor.departs_at = departure_time(evidence_, series, best.residuals);
    }
  }

  void list_overruns(const Course& course) {
    constexpr double kUnnoticed = 0.005;
    std::map<std::string, std::vector<double>> shares;
    for (std::size_t i = 0; i < record_.done.steps.size(); ++i) {
      const pddl::PlanStep& step = record_.done.steps[i];
      const double measured = step.duration.value_or(0);
      const double share = measured / course.durations[i] - 1;
      if (std::isfinite(share) && std::abs(share) > kUnnoticed && !is_on_time(measured, course.durations[i]))
        shares[step.action].push_back(share);
    }
    for (const auto& [action, all] : shares)
      fit_.overruns.push_back({action, all.size(), std::ranges::min(all), std::ranges::max(all)});
  }

  void draw_curves(const Estimator& estimator, const Hypothesis& best) {
    constexpr int kPoints = 700;
    if (fit_.sensors.empty()) return;
    const double end = record_.readings.back().time;
    std::vector<double> times;
    std::vector<Probe> probes;
    for (int i = 0; i <= kPoints; ++i) {
      times.push_back(end * i / kPoints);
      for (std::size_t k = 0; k < fit_.sensors.size(); ++k)
        probes.push_back({times.back(), evidence_.series[k].fluent});
    }
    const Course given = replay_.run(replay_.given_values(), probes, times.back());
    const Course mended =
        replay_.run(estimator.initial_values(best), probes, times.back(), estimator.pieces(), best.starts);
    fit_.curves.assign(fit_.sensors.size(), {times, {}, {}});
    for (std::size_t i = 0; i < probes.size(); ++i) {
      fit_.curves[i % fit_.curves.size()].given.push_back(given.probed[i]);
      fit_.curves[i % fit_.curves.size()].mended.push_back(mended.probed[i]);
    }
  }

  Replay& replay_;
  const Record& record_;
  const Options& options_;
  Evidence evidence_;
  Unknowns unknowns_;
  Estimator whole_;
  Selection selection_;
  Hypothesis best_;
  std::optional<Shot> shot_;  ///< Set if only that explains the record.
  bool has_run_out_ = false;
  Fit fit_;
};

}  // namespace

Fit fit(const pddl::Task& task, const Record& record, const Options& options, const Budget& budget) {
  Replay replay(task, record, options.time, budget);
  replay.limit_work(options.most_work);
  try {
    const Course given = replay.run(replay.given_values(), replay.probes(), end_of(record, options));
    return Fitter(replay, record, options, given).run();
  } catch (const OutOfWork&) {
    return {.explained = false, .is_cut_short = true};
  }
}

}  // namespace skua::fitting
