#include "planner/fit/laws/local_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skua::fitting {
namespace {

/// Each is worked out in every step of a plan, so they are few.
constexpr std::size_t kMostBumps = 14;
constexpr double kCostOfLocalModel = 10;

using Place = std::vector<double>;

/// The samples, in deviations of each quantity.
std::vector<Place> places_in(const Study& study, const std::vector<std::size_t>& chart) {
  std::vector<Place> places;
  for (const Track& track : study.tracks()) {
    for (Eigen::Index k = 0; k < track.values.rows(); ++k) {
      Place place;
      for (const std::size_t quantity : chart)
        place.push_back(track.values(k, static_cast<Eigen::Index>(quantity)) /
                        study.bins(quantity).deviation);
      if (std::ranges::all_of(place, [](double part) { return std::isfinite(part); }))
        places.push_back(std::move(place));
    }
  }
  return places;
}

/// Each centre is the place that is farthest from those before. The last of those distances is returned too.
std::pair<std::vector<Place>, double> spread_over(const std::vector<Place>& places) {
  std::vector<Place> centres;
  std::vector<double> squares(places.size(), HUGE_VAL);
  double gap = 0;
  while (centres.size() < kMostBumps) {
    const auto farthest = std::ranges::max_element(squares);
    if (farthest == squares.end() || *farthest == 0) break;
    gap = std::sqrt(*farthest);
    const Place& centre = centres.emplace_back(places[static_cast<std::size_t>(farthest - squares.begin())]);
    for (std::size_t k = 0; k < places.size(); ++k) {
      double square = 0;
      for (std::size_t i = 0; i < centre.size(); ++i) square += std::pow(places[k][i] - centre[i], 2);
      squares[k] = std::min(squares[k], square);
    }
  }
  return {centres, gap};
}

/// For each rate that can be changed alone.
Law bumps_at(const Study& study, const std::vector<std::size_t>& chart, const std::vector<Place>& centres,
             double width) {
  const Library& library = study.library();
  Law bumps;
  for (std::size_t place = 0; place < library.directions.size(); ++place) {
    const Direction& direction = library.directions[place];
    const auto is_read = [&](std::size_t quantity) {
      return std::ranges::count(direction.reads, quantity) > 0;
    };
    if (direction.parts.size() != 1 || direction.parts[0].quantity || !std::ranges::all_of(chart, is_read))
      continue;
    for (const Place& centre : centres) {
      Term& bump = bumps.emplace_back(
          Term{.direction = place, .spread = library.rates[direction.parts[0].rate].scale});
      for (std::size_t i = 0; i < chart.size(); ++i) {
        const double unit = study.bins(chart[i]).deviation;
        bump.factors.push_back({Shape::bump, chart[i], centre[i] * unit, width * unit});
      }
    }
  }
  return bumps;
}

}  // namespace

Account with_local_model(const Study& study, const Law& law) {
  const Account plain = study.account_of(law);
  Account best = plain;
  for (const std::vector<std::size_t>& chart : study.library().charts) {
    const auto [centres, gap] = spread_over(places_in(study, chart));
    if (centres.size() < 2) continue;
    for (const double width : {1.3, 2.4}) {
      Account account = plain;
      for (Term& bump : bumps_at(study, chart, centres, width * gap)) {
        account.columns.push_back(study.column_of(bump));
        account.law.push_back(std::move(bump));
      }
      for (const double change : {4.0, 0.25, 0.25, 0.25}) {
        for (Term& term : account.law) term.spread *= change;
        study.solve(account);
        account.cost += kCostOfLocalModel;
        if (account.cost < best.cost) best = account;
      }
    }
  }
  return best;
}

}  // namespace skua::fitting
