#include "agent/birds/beliefs/contact_fit.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace skua::birds {
namespace {

/// The cells reach from a factor of 0.1 to one of 10.
constexpr double kCellWidth = 0.05;
constexpr double kMostLogFactor = 2.3;
/// Of a change in one trait, before any evidence: in a game that seems usual, and in one that has changed.
constexpr double kOddsWhileUsual = 0.007;
constexpr double kOddsOnceChanged = 2;
/// No value is ever further than this behind the best, so that the beliefs can always recover.
constexpr double kMostEvidence = 15;
constexpr double kHundredths = 100;
constexpr std::array kOrdinaryTraits{Trait::strength, Trait::friction, Trait::bounce, Trait::mass};
constexpr std::array<std::string_view, kTraits> kTraitWords{"The strength of blocks",
                                                            "Friction",
                                                            "Bounce",
                                                            "The mass of blocks",
                                                            "The strength of oddly coloured things",
                                                            "The mass of oddly coloured things"};

double value_of_cell(std::size_t cell) {
  return static_cast<double>(cell) * kCellWidth - kMostLogFactor;
}

/// Student's, with four degrees of freedom: three in four changes are by less than a factor of 2.
double prior_of(double value) {
  constexpr double kScale = 0.55;
  return kCellWidth * 0.375 / kScale * std::pow(1 + std::pow(value / kScale, 2) / 4, -2.5);
}

double total_of(std::span<const double> weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

double quantile_of(std::span<const double> weights, double share) {
  double left = share * total_of(weights);
  std::size_t cell = 0;
  for (; cell + 1 < weights.size() && left > weights[cell]; ++cell) left -= weights[cell];
  return std::clamp(value_of_cell(cell) + kCellWidth * (left / weights[cell] - 0.5), -kMostLogFactor,
                    kMostLogFactor);
}

/// Straight between the readings, and level beyond them.
double reading_at(std::span<const Reading> readings, double value) {
  const auto above = std::ranges::upper_bound(readings, value, {}, &Reading::value);
  if (above == readings.begin()) return above->log_likelihood;
  const Reading& below = *std::prev(above);
  if (above == readings.end()) return below.log_likelihood;
  return std::lerp(below.log_likelihood, above->log_likelihood,
                   (value - below.value) / (above->value - below.value));
}

}  // namespace

ContactBeliefs::ContactBeliefs(const Perturbation& start) {
  constexpr double kSpreadOfGiven = 0.1;
  const Traits given{
      std::log(start.strength), std::log(start.friction), std::log(start.bounce), std::log(start.mass), 0, 0};
  if (given == Traits{}) return;
  is_open_ = true;
  reported_ = given;
  for (const Trait trait : kOrdinaryTraits) assume(trait, given[index(trait)], kSpreadOfGiven);
}

void ContactBeliefs::assume(Trait trait, double value, double spread) {
  const double peak = value == 0 ? 0 : kMostEvidence;
  for (std::size_t cell = 0; cell < kCells; ++cell)
    evidence_[index(trait)][cell] =
        peak - std::min(kMostEvidence, std::pow((value_of_cell(cell) - value) / spread, 2) / 2);
  likeliest_[index(trait)] = value;
}

ContactBeliefs::Curve ContactBeliefs::odds_of(Trait trait, double power) const {
  const double odds = is_open(trait) ? kOddsOnceChanged : kOddsWhileUsual;
  Curve curve;
  for (std::size_t cell = 0; cell < kCells; ++cell)
    curve[cell] = odds * prior_of(value_of_cell(cell)) * std::exp(power * evidence_[index(trait)][cell]);
  return curve;
}

double ContactBeliefs::chance() const {
  double chance_of_none = 1;
  for (const Trait trait : kOrdinaryTraits) chance_of_none /= 1 + total_of(odds_of(trait));
  return 1 - chance_of_none;
}

Traits ContactBeliefs::draw(Random& random) const {
  /// A few rehearsals are not to be spent on the far tails.
  constexpr double kTail = 0.07;
  Traits drawn{};
  for (const Trait trait : IdRange<Trait>(kTraits)) {
    const Curve odds = odds_of(trait);
    if (!random.chance(1 / (1 + total_of(odds))))
      drawn[index(trait)] = quantile_of(odds, random.between(kTail, 1 - kTail));
  }
  return drawn;
}

double ContactBeliefs::doubt(Trait trait) const {
  const Curve odds = odds_of(trait);
  return (quantile_of(odds, 0.84) - quantile_of(odds, 0.16)) / 2;
}

std::vector<double> ContactBeliefs::trials(Trait trait, std::size_t count, Random& random) const {
  constexpr double kFarthestTested = 1.3;
  constexpr double kPowerOfEvidence = 0.4;
  std::vector<double> values;
  if (!is_open(trait)) {
    const int half = static_cast<int>(count / 2);
    for (int i = -half; i <= half; ++i)
      values.push_back(
          std::copysign(kFarthestTested * std::pow(std::abs(i) / static_cast<double>(half), 1.4), i));
    return values;
  }
  const Curve odds = odds_of(trait, kPowerOfEvidence);
  // The likeliest value is not among them, or a lucky replay would confirm it again and again.
  const double offset = random.between(0.25, 0.75);
  for (std::size_t i = 0; i < count; ++i) {
    // They crowd towards the ends, where the quantiles lie far apart.
    const double even = (static_cast<double>(i) + offset) / static_cast<double>(count);
    values.push_back(quantile_of(odds, std::lerp(even, (1 - std::cos(std::numbers::pi * even)) / 2, 0.6)));
  }
  return values;
}

void ContactBeliefs::suspect() {
  if (is_open_) return;
  is_open_ = true;
  for (const Trait trait : kOrdinaryTraits) evidence_[index(trait)] = {};
}

// As in Shiryaev's test: the change may have come only now.
void ContactBeliefs::age() {
  constexpr double kShareRenewed = 0.15;
  for (const Trait trait : kOrdinaryTraits) {
    if (is_open(trait)) continue;
    for (double& each : evidence_[index(trait)])
      each = std::log(std::lerp(std::exp(each), 1.0, kShareRenewed));
  }
  before_shot_ = evidence_;
}

void ContactBeliefs::note(Trait trait, std::span<const Reading> readings) {
  /// A slight error in a rebuilt scene passes for a change this small, shot after shot.
  constexpr double kLeastChange = 0.17;
  Curve& evidence = evidence_[index(trait)];
  /// A glancing hit in a scene that is a little off can look just like a change, so one shot is never enough.
  constexpr double kMostOfOneShot = 4;
  const double of_none = reading_at(readings, 0);
  for (std::size_t cell = 0; cell < kCells; ++cell) {
    if (is_open(trait) || std::abs(value_of_cell(cell)) > kLeastChange)
      evidence[cell] += reading_at(readings, value_of_cell(cell)) - of_none;
    if (!is_open(trait))
      evidence[cell] = std::min(evidence[cell], before_shot_[index(trait)][cell] + kMostOfOneShot);
  }
  const double best = std::max(0.0, std::ranges::max(evidence));
  for (double& each : evidence) each = std::max(each - best, -kMostEvidence) + std::min(best, kMostEvidence);
  estimate(trait);
  if (is_open_ || chance() <= 0.5) return;
  is_open_ = true;
  // What has spoken for the other traits counts for less, since it was seen with this one wrong.
  const Trait chief =
      std::ranges::max(kOrdinaryTraits, {}, [&](Trait each) { return total_of(odds_of(each)); });
  for (const Trait other : kOrdinaryTraits) {
    for (double& each : evidence_[index(other)]) each /= other == chief ? 1 : 2;
    estimate(other);
  }
}

void ContactBeliefs::estimate(Trait trait) {
  const Curve odds = odds_of(trait);
  likeliest_[index(trait)] = is_open(trait) && total_of(odds) > 1 ? quantile_of(odds, 0.5) : 0;
}

std::string ContactBeliefs::news() {
  constexpr double kSureDoubts = 2;
  constexpr double kLeastNews = 0.1;
  /// The first word on a trait need not wait until its size is clear.
  constexpr double kSureOdds = 50;
  std::string words;
  for (const Trait trait : IdRange<Trait>(kTraits)) {
    const std::size_t i = index(trait);
    const bool is_first = reported_[i] == 0 && total_of(odds_of(trait)) > kSureOdds;
    if (std::abs(likeliest_[i] - reported_[i]) <
        std::max(kLeastNews, is_first ? 0 : kSureDoubts * doubt(trait)))
      continue;
    reported_[i] = likeliest_[i];
    words += fmt::format("{}{} is now taken as {:.2f} times the rules'.", words.empty() ? "" : " ",
                         kTraitWords[i], std::exp(likeliest_[i]));
  }
  return words;
}

Json ContactBeliefs::memory() const {
  Json curves = Json::array();
  for (const Curve& curve : evidence_) {
    Json& cells = curves.emplace_back(Json::array());
    if (curve == Curve{}) continue;
    for (const double each : curve) cells.push_back(std::lround(each * kHundredths));
  }
  return {{"open", is_open_}, {"means", likeliest_}, {"reported", reported_}, {"evidence", curves}};
}

void ContactBeliefs::recall(const Json& memory) {
  // The first two formats had odds of a change, and a mean and a spread for each trait.
  const bool has_curves = memory.contains("evidence");
  is_open_ = has_curves ? memory.at("open").get<bool>() : memory.at("odds").get<double>() > 0;
  evidence_ = {};
  likeliest_ = {};
  for (const Trait trait : IdRange<Trait>(kTraits)) {
    const std::size_t i = index(trait);
    const double mean = std::clamp(memory.at("means").at(i).get<double>(), -kMostLogFactor, kMostLogFactor);
    reported_[i] = memory.at("reported").at(i).get<double>();
    if (!has_curves) {
      if (is_open_)
        assume(trait, mean, std::clamp(memory.at("spreads").at(i).get<double>(), kCellWidth, 1.0));
      continue;
    }
    likeliest_[i] = mean;
    const Json& cells = memory.at("evidence").at(i);
    for (std::size_t cell = 0; cell < kCells && !cells.empty(); ++cell)
      evidence_[i][cell] =
          std::clamp(cells.at(cell).get<double>() / kHundredths, -kMostEvidence, kMostEvidence);
  }
}

}  // namespace skua::birds
