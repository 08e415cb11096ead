#include "agent/birds/beliefs/contact_fit.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace skua::birds {
namespace {

constexpr double kFirstLogOdds = -4;
constexpr double kLeastLogOdds = -4.2;
constexpr double kMostLogOdds = 8;
/// A collapse is chaotic, so no one shot may say more than this.
constexpr double kMostEvidence = 2.5;
constexpr double kFirstSpread = 0.35;
constexpr double kLeastSpread = 0.06;
const double kMostLogFactor = std::log(10.0);
constexpr std::array<std::string_view, kTraits> kTraitWords{"The strength of blocks",
                                                            "Friction",
                                                            "Bounce",
                                                            "The mass of blocks",
                                                            "The strength of oddly coloured things",
                                                            "The mass of oddly coloured things"};

struct Moments {
  double mean = 0;
  double variance = 0;
};

template <class Read>
Moments moments_of(std::span<const Sample> samples, const Read& read) {
  const auto count = static_cast<double>(samples.size());
  Moments moments;
  for (const Sample& sample : samples) moments.mean += read(sample) / count;
  for (const Sample& sample : samples)
    moments.variance += std::pow(read(sample) - moments.mean, 2) / std::max(1.0, count - 1);
  return moments;
}

Moments moments_of_sign(std::span<const Sample> samples, std::size_t sign) {
  Moments moments = moments_of(samples, [&](const Sample& sample) { return sample.signs[sign]; });
  moments.variance += kSignErrors[sign] * kSignErrors[sign];
  return moments;
}

/// Student's, with three degrees of freedom, up to a constant.
double log_density(double value, Moments moments) {
  return -0.5 * std::log(moments.variance) -
         2 * std::log1p(std::pow(value - moments.mean, 2) / (3 * moments.variance));
}

/// The sharpness with which each ordinary trait is judged by the targets, and by the bird. Mass and strength
/// show in what the blocks do, and friction and bounce, more faintly, in the path of the bird.
constexpr std::array<std::pair<double, double>, 4> kSharpness{{{7, 1}, {0, 6}, {0, 7}, {7, 1}}};

/// Chance takes over in any collapse, so only the ratio of two misfits says anything.
double log_likelihood(const Straying& replay, std::pair<double, double> sharpness) {
  return -sharpness.first * std::log1p(replay.of_targets) - sharpness.second * std::log1p(replay.of_bird);
}

/// Of a trait over the replays, weighted by their likelihood. That is flattened until no few lucky ones
/// decide.
Moments weighted_moments(std::span<const Straying> replays, std::size_t trait, double power) {
  constexpr double kLeastEffectiveCount = 6;
  double sum = 0;
  double squares = 0;
  Moments moments;
  for (const Straying& replay : replays) {
    const double weight = std::exp(power * log_likelihood(replay, kSharpness.at(trait)));
    sum += weight;
    squares += weight * weight;
    moments.mean += weight * replay.traits[trait];
    moments.variance += weight * replay.traits[trait] * replay.traits[trait];
  }
  if (sum * sum < kLeastEffectiveCount * squares && power > 0.1)
    return weighted_moments(replays, trait, 0.85 * power);
  moments.mean /= sum;
  moments.variance = std::max(0.0, moments.variance / sum - moments.mean * moments.mean);
  return moments;
}

double mean_likelihood(std::span<const Straying> replays) {
  double sum = 0;
  for (const Straying& replay : replays) sum += std::exp(log_likelihood(replay, {2, 2}));
  return sum / static_cast<double>(replays.size());
}

}  // namespace

ContactBeliefs::ContactBeliefs(const Perturbation& start)
    : log_odds_(kFirstLogOdds),
      means_{std::log(start.strength),
             std::log(start.friction),
             std::log(start.bounce),
             std::log(start.mass),
             0,
             0},
      reported_(means_) {
  const bool is_given = means_ != Traits{};
  spreads_.fill(is_given ? kFirstSpread / 2 : kFirstSpread);
  if (is_given) log_odds_ = kMostLogOdds;
}

Traits ContactBeliefs::draw(Random& random, double width) const {
  Traits drawn = means_;
  for (std::size_t i = 0; i < kTraits; ++i)
    drawn[i] = std::clamp(drawn[i] + width * spreads_[i] * random.normal(), -kMostLogFactor, kMostLogFactor);
  return drawn;
}

void ContactBeliefs::suspect() {
  log_odds_ = std::max(log_odds_, 2.0);
}

void ContactBeliefs::note_match() {
  // Most shots go the same way under a change that they do not touch.
  constexpr double kEvidenceOfMatch = 0.2;
  log_odds_ = std::max(kLeastLogOdds, log_odds_ - kEvidenceOfMatch);
}

// Page's cumulative sums, so that the shots before a change do not count against it.
std::string ContactBeliefs::note_tracking(const TrackedEvidence& evidence) {
  constexpr double kAlarm = 5;
  for (std::size_t i = 0; i < evidence.size(); ++i) tracked_[i] = std::max(0.0, tracked_[i] + evidence[i]);
  const auto most = std::ranges::max_element(tracked_);
  if (*most < kAlarm) return "";
  const auto [trait, factor] = kTrackedChanges[static_cast<std::size_t>(most - tracked_.begin())];
  log_odds_ = std::max(log_odds_, *most);
  tracked_ = {};
  means_ = reported_ = {};
  spreads_.fill(kFirstSpread / 2);
  means_[index(trait)] = std::log(factor);
  return "The impacts keep going otherwise than by the rules. " + news();
}

std::string ContactBeliefs::update(const Signs& seen, std::span<const Sample> usual,
                                   std::span<const Sample> varied, bool is_undamaged, bool has_odd_things) {
  std::vector<std::size_t> signs;
  for (std::size_t sign = 0; sign < seen.size(); ++sign) {
    if (is_undamaged || std::ranges::count(kBreakageSigns, sign) == 0) signs.push_back(sign);
  }
  weigh(seen, usual, varied, signs);
  for (const Trait trait : IdRange<Trait>(kTraits)) {
    const bool is_strength = trait == Trait::strength || trait == Trait::odd_strength;
    if ((has_odd_things || trait < Trait::odd_strength) && (is_undamaged || !is_strength))
      estimate(trait, seen, varied, signs);
  }
  return news();
}

std::vector<Traits> ContactBeliefs::draws(Random& random, std::size_t most) const {
  /// Wider than the beliefs, so that they can still move far.
  constexpr double kWidth = 1.25;
  constexpr std::size_t kFewest = 16;
  double product = 1;
  for (std::size_t i = 0; i < kSharpness.size(); ++i) product *= spreads_[i] / kFirstSpread;
  const double doubt = std::min(1.0, std::sqrt(product));
  std::vector<Traits> all;
  while (all.size() < kFewest || static_cast<double>(all.size()) < doubt * static_cast<double>(most)) {
    Traits drawn = all.emplace_back(draw(random, kWidth));
    for (std::size_t i = 0; i < kTraits; ++i)
      drawn[i] = std::clamp(2 * means_[i] - drawn[i], -kMostLogFactor, kMostLogFactor);
    all.push_back(drawn);
  }
  return all;
}

// One step of importance sampling, after which each belief is log-normal again.
std::string ContactBeliefs::refine(std::span<const Straying> usual, std::span<const Straying> drawn) {
  constexpr double kMostOfFilm = 1.5;
  constexpr double kLeastNarrowing = 0.7;
  constexpr double kMostWidening = 1.1;
  /// The replays are coarse, so they cannot give a factor more closely.
  constexpr double kSpreadOfReplays = 0.12;
  for (std::size_t i = 0; i < kSharpness.size(); ++i) {
    const Moments before = weighted_moments(drawn, i, 0);
    const Moments after = weighted_moments(drawn, i, 1);
    means_[i] = after.mean;
    const double change =
        std::clamp(std::sqrt(after.variance / (before.variance + 1e-9)), kLeastNarrowing, kMostWidening);
    spreads_[i] = std::clamp(spreads_[i] * change, kSpreadOfReplays, kFirstSpread);
  }
  if (!usual.empty()) {
    const double evidence = std::log(mean_likelihood(drawn) / mean_likelihood(usual));
    log_odds_ = std::min(log_odds_ + std::clamp(evidence, -kMostOfFilm, kMostOfFilm), kMostLogOdds);
  }
  return news();
}

void ContactBeliefs::weigh(const Signs& seen, std::span<const Sample> usual, std::span<const Sample> varied,
                           std::span<const std::size_t> signs) {
  // A change may show in only one group: the bird's rebound, breakage, or motion. The signs of a group are
  // far from independent.
  constexpr std::array<std::size_t, std::tuple_size_v<Signs>> kGroups{0, 0, 0, 0, 1, 2, 2, 1, 2, 2};
  constexpr std::array kShares{0.5, 0.8, 0.4};
  constexpr double kLeastWidening = 3;
  std::array<double, kShares.size()> log_ratios{};
  for (const std::size_t sign : signs) {
    const Moments unchanged = moments_of_sign(usual, sign);
    Moments changed = moments_of_sign(varied, sign);
    changed.variance = std::max(changed.variance, kLeastWidening * unchanged.variance);
    log_ratios[kGroups[sign]] +=
        kShares[kGroups[sign]] * (log_density(seen[sign], changed) - log_density(seen[sign], unchanged));
  }
  const double evidence =
      std::log((std::exp(log_ratios[0]) + std::exp(log_ratios[1]) + std::exp(log_ratios[2])) / 3);
  log_odds_ = std::clamp(log_odds_ + std::clamp(evidence, -kMostEvidence, kMostEvidence), kLeastLogOdds,
                         kMostLogOdds);
}

// Each sign that follows the trait clearly in the rehearsals is a measurement of it, by a least-squares line.
// The best two are used, as in a Kalman filter.
void ContactBeliefs::estimate(Trait trait, const Signs& seen, std::span<const Sample> varied,
                              std::span<const std::size_t> signs) {
  constexpr double kLeastCorrelation = 0.55;
  constexpr double kCaution = 2;
  constexpr double kFarthestInSpreads = 3.5;
  const std::size_t i = index(trait);
  const Moments own = moments_of(varied, [&](const Sample& sample) { return sample.traits[i]; });
  std::vector<std::pair<double, double>> measurements;
  for (const std::size_t sign : signs) {
    const Moments other = moments_of_sign(varied, sign);
    const double covariance = moments_of(varied, [&](const Sample& sample) {
                                return (sample.traits[i] - own.mean) * (sample.signs[sign] - other.mean);
                              }).mean;
    const double explained = covariance * covariance / (own.variance * other.variance);
    if (explained < kLeastCorrelation * kLeastCorrelation) continue;
    const double slope = covariance / own.variance;
    const double reach = kFarthestInSpreads * std::sqrt(own.variance);
    measurements.emplace_back(kCaution * other.variance * (1 - explained) / (slope * slope),
                              own.mean + std::clamp((seen[sign] - other.mean) / slope, -reach, reach));
  }
  std::ranges::sort(measurements);
  for (const auto& [variance, value] :
       std::span(measurements).first(std::min<std::size_t>(2, measurements.size()))) {
    // A measurement far outside the belief says that the belief was too narrow.
    spreads_[i] = std::clamp(std::sqrt(std::max(0.0, std::pow(value - means_[i], 2) / 2 - variance)),
                             spreads_[i], std::max(spreads_[i], 2 * kFirstSpread));
    const double gain = spreads_[i] * spreads_[i] / (spreads_[i] * spreads_[i] + variance);
    means_[i] = std::clamp(std::lerp(means_[i], value, gain), -kMostLogFactor, kMostLogFactor);
    spreads_[i] = std::max(kLeastSpread, spreads_[i] * std::sqrt(1 - gain));
  }
}

std::string ContactBeliefs::news() {
  constexpr double kSureSpreads = 2;
  std::string words;
  for (std::size_t i = 0; i < kTraits && is_changed(); ++i) {
    if (std::abs(means_[i] - reported_[i]) < kSureSpreads * spreads_[i]) continue;
    reported_[i] = means_[i];
    words += fmt::format("{}{} is now taken as {:.2f} times the rules'.", words.empty() ? "" : " ",
                         kTraitWords[i], std::exp(means_[i]));
  }
  return words;
}

Json ContactBeliefs::memory() const {
  return {{"odds", log_odds_},
          {"means", means_},
          {"spreads", spreads_},
          {"reported", reported_},
          {"tracked", tracked_}};
}

void ContactBeliefs::recall(const Json& memory) {
  log_odds_ = std::clamp(memory.at("odds").get<double>(), kLeastLogOdds, kMostLogOdds);
  tracked_ = memory.value("tracked", TrackedEvidence{});
  for (std::size_t i = 0; i < kTraits; ++i) {
    means_[i] = std::clamp(memory.at("means").at(i).get<double>(), -kMostLogFactor, kMostLogFactor);
    spreads_[i] = std::clamp(memory.at("spreads").at(i).get<double>(), kLeastSpread, 1.0);
    reported_[i] = memory.at("reported").at(i).get<double>();
  }
}

}  // namespace skua::birds
