#include "agent/birds/beliefs/flight_fit.h"

#include <algorithm>
#include <utility>

#include "planner/fit/laws/search.h"
#include "support/ranges.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostFlights = 12;
constexpr std::size_t kMostSuspects = 9;
constexpr std::size_t kMostOrdinarySuspects = 3;
/// The edges of a region are seen roughly, so a small share of its effect is always left.
constexpr fitting::Standards kStandardsOfFlights{.most_rows = 14, .tolerance = 0.03};

constexpr double kLargestResidualU = 0.12;

/// Whether a flight may be a step early or late at the edges of a force.
enum class Edges : std::uint8_t { forgiven, strict };

fitting::Study study_of(const fitting::Library& library, std::span<const Flight> flights,
                        std::span<const std::optional<Suspect>> suspects, const Rules& told, Edges edges) {
  std::vector<fitting::Track> tracks;
  for (const Flight& flight : flights) {
    const Eigen::MatrixXd values = flight_values(flight, suspects, told);
    for (fitting::Track& track : tracks_of(flight, told)) {
      // The first is the shift of all the dots.
      if (edges == Edges::strict) track.nuisances.conservativeResize(Eigen::NoChange, 1);
      tracks.emplace_back(std::move(track)).values = values;
    }
  }
  return {library, std::move(tracks), kStandardsOfFlights};
}

bool is_plausible(const fitting::Law& law) {
  return std::ranges::all_of(law, [](const fitting::Term& term) {
    return (term.direction != kGravityChange && term.direction != kLaunchChange) ||
           (term.coefficient >= -0.9 && term.coefficient <= 9);
  });
}

fitting::Account best_constants(const fitting::Study& study) {
  fitting::Account best = study.account_of({});
  for (const fitting::Law& law :
       {fitting::Law{{kGravityChange}}, {{kLaunchChange}}, {{kGravityChange}, {kLaunchChange}}}) {
    if (fitting::Account found = study.account_of(law); found.cost < best.cost && is_plausible(found.law))
      best = std::move(found);
  }
  return best;
}

/// Along each axis, inside each haze.
fitting::Law pushes_in_hazes(const fitting::Library& library) {
  fitting::Law pushes;
  for (std::size_t place = 0; place < library.quantities.size(); ++place) {
    if (library.quantities[place].shapes != std::vector{fitting::Shape::flag}) continue;
    for (const std::size_t push : {kLevelPush, kUprightPush})
      pushes.push_back({push, {{fitting::Shape::flag, place}}});
  }
  return pushes;
}

/// Nothing, the last law, and a push inside each of several hazes, of which no one alone may help.
std::vector<fitting::Law> starts_for(const fitting::Library& library, const fitting::Law& last) {
  std::vector<fitting::Law> starts{last};
  if (!last.empty()) starts.emplace_back();
  if (fitting::Law pushes = pushes_in_hazes(library); pushes.size() > 2) starts.push_back(std::move(pushes));
  return starts;
}

/// The search drops each edge that no flight has crossed. But an odd solid's force is likely to end on all
/// sides, and about as far away on opposite ones, so such boxes are tried as well and cost less.
fitting::Account best_box(const fitting::Study& study, std::span<const std::optional<Suspect>> suspects) {
  constexpr double kCreditOfSymmetry = 16;
  // A flight that clips a corner of a small box fits as well as one through a large box, with a force that
  // is far too strong. So the weaker is preferred.
  const auto cost_of = [](const fitting::Account& account) {
    constexpr double kCostOfStrength = 6;
    return account.law.empty()
               ? account.cost
               : account.cost + kCostOfStrength * std::log1p(std::abs(account.law.front().coefficient));
  };
  fitting::Account best{.cost = HUGE_VAL};
  for (std::size_t place = 0; place < suspects.size(); ++place) {
    const ObjectType type = suspects[place].value_or(Suspect{}).type;
    if (type.look == nullptr || type.category != Category::platform) continue;
    for (const fitting::Law& box : boxes_about(place)) {
      if (fitting::Account found = study.account_of(box); cost_of(found) < cost_of(best))
        best = std::move(found);
    }
  }
  if (!best.law.empty()) best = refit(study, best.law);
  best.cost -= kCreditOfSymmetry;
  return best;
}

double distance_to_flight(const Landmark& landmark, const Flight& flight) {
  double nearest_u = INFINITY;
  for (const Point dot : flight.dots) nearest_u = std::min(nearest_u, (dot - landmark.box.centre()).length());
  return landmark.type.look != nullptr ? 0 : nearest_u;
}

double usual_miss_u(const fitting::Library& library, const fitting::Law& law, const Flight& flight,
                    std::span<const std::optional<Suspect>> suspects, const Rules& told) {
  double squares = 0;
  std::size_t axis = 0;
  for (fitting::Track& track : tracks_of(flight, told)) {
    track.values = flight_values(flight, suspects, told);
    const Eigen::MatrixXd rates = fitting::rates_of(library, law, track);
    Eigen::VectorXd misses =
        track.residuals - track.responses[axis].lazyProduct(rates.col(static_cast<Eigen::Index>(axis)));
    for (const fitting::Term& term : law) {
      if (const auto constant = library.directions[term.direction].constant)
        misses -= term.coefficient * track.constants.col(static_cast<Eigen::Index>(*constant));
    }
    squares += (misses.array() - misses.mean()).square().mean();
    ++axis;
  }
  return flight.dot_error_u * std::sqrt(squares);
}

}  // namespace

void FlightFit::add(Flight flight) {
  if (flights_.size() == kMostFlights) flights_.erase(flights_.begin());
  std::vector<Landmark>& landmarks = flight.influences.landmarks;
  std::ranges::stable_sort(landmarks, {},
                           [&](const Landmark& each) { return distance_to_flight(each, flight); });
  landmarks.resize(std::min(landmarks.size(), kMostSuspects));
  flight.dots.resize(std::min(flight.dots.size(), kMostDots));
  trace(flight, told_);
  flights_.push_back(std::move(flight));
}

void FlightFit::clear() {
  flights_.clear();
  last_.clear();
}

bool FlightFit::is_surprising(double gravity, double launch) const {
  /// In squared deviations, beyond what the explanation costs.
  constexpr double kLeastSurprise = 18;
  std::vector<std::optional<Suspect>> hazes;
  for (const Landmark& landmark : flights_.back().influences.landmarks) {
    if (landmark.type.category == Category::haze) hazes.emplace_back(Suspect{landmark.type});
  }
  const fitting::Library library = flight_library(hazes);
  std::vector<fitting::Track> tracks;
  for (fitting::Track& track : tracks_of(flights_.back(), told_)) {
    track.values = flight_values(flights_.back(), hazes, told_);
    track.residuals -= (gravity - 1) * track.constants.col(0) + (launch - 1) * track.constants.col(1);
    tracks.push_back(std::move(track));
  }
  const fitting::Study study(library, std::move(tracks), kStandardsOfFlights);
  double least_cost = best_constants(study).cost;
  for (const fitting::Term& push : pushes_in_hazes(library))
    least_cost = std::min(least_cost, study.account_of({push}).cost);
  return study.residuals().squaredNorm() - least_cost > kLeastSurprise;
}

// Those of the last law keep their places. The others are what looks odd, and what the last flight came near.
void FlightFit::choose_suspects() {
  const fitting::Library library = flight_library(suspects_);
  std::vector<std::optional<Suspect>> chosen(kMostSuspects);
  for (const fitting::Term& term : last_) {
    if (const std::size_t scope = scope_of(library, term); scope > 0)
      chosen[scope - 1] = suspects_[scope - 1];
  }
  const Influences& seen = flights_.back().influences;
  const auto suspect = [&](const Landmark& landmark, bool by_place) {
    const bool is_known = std::ranges::any_of(chosen, [&](const std::optional<Suspect>& each) {
      return each && each->offset.has_value() == by_place && each->is(landmark, seen.site);
    });
    if (const auto free = std::ranges::find_if(chosen, [](const auto& each) { return !each; });
        !is_known && free != chosen.end())
      *free =
          Suspect{landmark.type, by_place ? std::optional(landmark.box.centre() - seen.site) : std::nullopt};
  };
  std::size_t ordinary = 0;
  for (const Landmark& landmark : seen.landmarks) {
    const bool is_odd = landmark.type.look != nullptr;
    const bool is_alone = std::ranges::count(seen.landmarks, landmark.type, &Landmark::type) == 1;
    if (!is_odd && ++ordinary > kMostOrdinarySuspects) break;
    if (is_odd && (is_alone || landmark.type.category == Category::haze)) suspect(landmark, false);
    if (!is_odd || !is_alone) suspect(landmark, true);
  }
  suspects_ = std::move(chosen);
}

Explanation FlightFit::explain(bool doubts, const std::function<void()>& check) {
  choose_suspects();
  Explanation result{.library = flight_library(suspects_)};
  const fitting::Study study = study_of(result.library, flights_, suspects_, told_, Edges::forgiven);
  fitting::Finding best{best_constants(study)};
  best.is_explained = study.is_explained(best.account);
  const bool has_law = !describe(result.library, last_).empty();
  // An odd object may explain a short flight as well as a constant does, and is then the likelier cause.
  const bool has_odd = std::ranges::any_of(flights_.back().influences.landmarks, [](const Landmark& each) {
    return each.type.look != nullptr && !each.type.can_move();
  });
  if (!best.is_explained || has_law || has_odd) {
    fitting::Finding found;
    if (has_law && !doubts) {
      found.account = refit(study, last_);
      found.is_explained = !has_local_model(last_) && study.is_explained(found.account);
    } else {
      found = find_law(study, starts_for(result.library, last_), check);
      if (fitting::Account box = best_box(study, suspects_); box.cost < found.account.cost)
        found = {box, study.is_explained(box)};
    }
    if (found.account.cost < best.account.cost && is_plausible(found.account.law)) best = std::move(found);
  }
  const auto residual_u_of = [&](const fitting::Law& law) {
    double sum_u = 0;
    for (const Flight& flight : flights_)
      sum_u += usual_miss_u(result.library, law, flight, suspects_, told_);
    return sum_u / static_cast<double>(flights_.size());
  };
  // A force that is strong and brief is all jolt, so to forgive its timing leaves nothing to fit.
  if (has_odd && residual_u_of(best.account.law) >= kLargestResidualU) {
    const fitting::Account box =
        best_box(study_of(result.library, flights_, suspects_, told_, Edges::strict), suspects_);
    if (!box.law.empty() && residual_u_of(box.law) < residual_u_of(best.account.law))
      best = {box, study.is_explained(study.account_of(box.law))};
  }
  last_ = best.account.law;
  result.has_rivals = !best.rivals.empty();
  result.residual_u = residual_u_of(last_);
  // The study forgives the timing of a jolt, but a law that misses the dots has not explained them.
  result.is_explained = best.is_explained && result.residual_u < kLargestResidualU;
  for (const fitting::Term& term : last_) {
    if (term.direction == kGravityChange) result.gravity += term.coefficient;
    if (term.direction == kLaunchChange) result.launch += term.coefficient;
    if (!result.library.directions[term.direction].constant) result.law.push_back(term);
  }
  return result;
}

}  // namespace skua::birds
