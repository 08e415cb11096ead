#include "agent/birds/beliefs/weighing.h"

#include <algorithm>

#include "support/parallel.h"

namespace skua::birds {
namespace {

/// A misfit that the right physics has even where nothing is left to chance.
constexpr double kUsualMisfit = 4;
constexpr std::size_t kMostValues = 13;

/// Any of the starts may be the true one.
double misfit_over(std::span<const Replayed> replays) {
  const double least = std::ranges::min(replays, {}, &Replayed::misfit).misfit;
  double sum = 0;
  for (const Replayed& each : replays) sum += std::exp(least - each.misfit);
  return least - std::log(sum / static_cast<double>(replays.size()));
}

// The worse the best replay is, the more of any difference is chance.
std::vector<Reading> readings_of(const std::vector<double>& values, const std::vector<double>& misfits) {
  constexpr double kSharpness = 4;
  constexpr double kShareOfChance = 0.3;
  constexpr double kMostOfEpisode = 6;
  const double least = std::ranges::min(misfits);
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double excess = (misfits[i] - least) / (kUsualMisfit + kShareOfChance * least);
    readings.push_back({values[i], -std::min(kMostOfEpisode, kSharpness * std::log1p(excess))});
  }
  return readings;
}

/// Where replays are cheap, the rules get many chances to explain a film before they are doubted.
std::size_t starts_among(std::size_t targets, bool is_open) {
  constexpr std::size_t kFewTargets = 12;
  constexpr std::size_t kManyTargets = 70;
  if (targets > kFewTargets) return targets > kManyTargets ? 1 : 2;
  if (is_open) return 4;
  return targets == 0 ? 16 : 8;
}

class Weighing {
 public:
  Weighing(const Episode& episode, const Stages& stages, ContactBeliefs& beliefs, Random& random,
           unsigned threads, const std::stop_token& stop)
      : episode_(episode),
        stages_(stages),
        beliefs_(beliefs),
        random_(random),
        threads_(episode.targets.empty() ? 1 : thread_count(threads)),
        stop_(stop) {}

  /// The traits that show most clearly should come first.
  void run(std::span<const Trait> traits) {
    if (traits.empty()) return;
    const std::vector<Replayed> usual = replays({beliefs_.likeliest()}, 0, episode_.starts.size());
    const auto best = std::ranges::min_element(usual, {}, &Replayed::misfit);
    best_start_ = static_cast<std::size_t>(best - usual.begin());
    effort_ = best->effort * static_cast<double>(usual.size() * traits.size()) + 1;
    for (const Trait trait : traits) {
      if (!beliefs_.is_open(trait) && best->misfit > kUsualMisfit) test(trait, best->misfit);
    }
    if (beliefs_.is_open(traits.front())) measure(traits);
  }

 private:
  std::vector<Replayed> replays(const std::vector<Traits>& all, std::size_t first_start,
                                std::size_t starts) const {
    std::vector<Rules> rules;
    for (const Traits& traits : all) rules.push_back(stages_.rules_with(traits));
    std::vector<Replayed> results(all.size() * starts);
    run_in_parallel(threads_, results.size(), [&](std::size_t i) {
      throw_if_requested(stop_);
      const Traits& traits = all[i / starts];
      const std::size_t start = first_start + i % starts;
      World world = episode_.starts[start];
      world.revise(rules[i / starts]);
      for (const auto& [id, track] : episode_.targets) {
        if (track->type.look != nullptr)
          world.scale_body(id, std::exp(traits[index(Trait::odd_mass)]),
                           std::exp(traits[index(Trait::odd_strength)]));
      }
      results[i] = replay(episode_, start, std::move(world));
    });
    return results;
  }

  /// For each value. A rough scan has only the best start.
  std::vector<double> scan(const Traits& others, Trait trait, const std::vector<double>& values,
                           bool is_rough) const {
    std::vector<Traits> all(values.size(), others);
    for (std::size_t i = 0; i < values.size(); ++i) all[i][index(trait)] = values[i];
    const std::size_t starts = is_rough ? 1 : episode_.starts.size();
    const std::vector<Replayed> each = replays(all, is_rough ? best_start_ : 0, starts);
    std::vector<double> misfits;
    for (std::size_t i = 0; i < values.size(); ++i)
      misfits.push_back(misfit_over(std::span(each).subspan(i * starts, starts)));
    return misfits;
  }

  std::vector<double> values_within(double effort, std::size_t fewest, Trait trait,
                                    const ContactBeliefs& held) {
    return held.trials(trait, std::clamp(static_cast<std::size_t>(effort / effort_), fewest, kMostValues),
                       random_);
  }

  /// Most games are as told, so the whole range is tried only if a half or a double does better.
  void test(Trait trait, double usual_misfit) {
    /// In the units of World::effort.
    constexpr double kEffortOfTest = 60'000;
    constexpr double kLeastGain = 0.9;
    const double twice = std::numbers::ln2;
    const std::vector<double> rough = scan(beliefs_.likeliest(), trait, {-twice, twice}, true);
    if (std::ranges::min(rough) > kLeastGain * usual_misfit)
      return beliefs_.note(trait, readings_of({-twice, 0, twice}, {rough[0], usual_misfit, rough[1]}));
    const std::vector<double> values = values_within(kEffortOfTest, 7, trait, beliefs_);
    beliefs_.note(trait, readings_of(values, scan(beliefs_.likeliest(), trait, values, false)));
  }

  /// Each trait is measured with the others at their likeliest, so the vague ones are first found roughly.
  void measure(std::span<const Trait> traits) {
    constexpr double kEffortOfMeasuring = 120'000;
    constexpr double kVagueDoubt = 0.25;
    const auto readings = [&](const Traits& others, Trait trait, const ContactBeliefs& held, bool is_rough) {
      const std::vector<double> values =
          values_within(kEffortOfMeasuring * std::min(1.0, held.doubt(trait) / kVagueDoubt), 4, trait, held);
      return readings_of(values, scan(others, trait, values, is_rough));
    };
    ContactBeliefs draft = beliefs_;
    for (const Trait trait : traits) {
      if (draft.doubt(trait) > kVagueDoubt)
        draft.note(trait, readings(draft.likeliest(), trait, draft, true));
    }
    Traits others = draft.likeliest();
    for (const Trait trait : traits) {
      beliefs_.note(trait, readings(others, trait, draft, false));
      others[index(trait)] = beliefs_.likeliest()[index(trait)];
    }
  }

  const Episode& episode_;
  const Stages& stages_;
  ContactBeliefs& beliefs_;
  Random& random_;
  std::size_t threads_;
  const std::stop_token& stop_;
  std::size_t best_start_ = 0;
  double effort_ = 1;  ///< Of one value of each trait, from every start.
};

}  // namespace

void weigh_film(const Film& film, const Aftermath& aftermath, bool may_be_damaged, Stages& stages,
                ContactBeliefs& beliefs, const AgentOptions& options, const std::stop_token& stop) {
  /// A trait that is known this well is not worth the replays of a whole scene.
  const double least_doubt = may_be_damaged ? 0.1 : 0.05;
  const std::optional<std::size_t> first = first_impact(film, aftermath, stages.drawn(0));
  if (!first) return;
  Random random(options.seed + film.frames.size());
  beliefs.age();
  for (const Episode& rebound :
       rebounds_in(film, *first + 1, stages.bare(), starts_among(0, beliefs.is_open(Trait::bounce)), random))
    Weighing(rebound, stages, beliefs, random, options.threads, stop)
        .run(std::array{Trait::bounce, Trait::friction});

  const bool has_odd_things =
      std::ranges::any_of(film.targets, [](const Track& track) { return track.type.look != nullptr; });
  std::vector<Trait> traits;
  if (has_odd_things) traits = {Trait::odd_mass, Trait::odd_strength};
  // Odd things and damage would pass for a change, so they only refine one that is believed.
  if (beliefs.is_open(Trait::mass) || !(has_odd_things || may_be_damaged))
    traits.insert(traits.end(), {Trait::mass, Trait::strength, Trait::bounce, Trait::friction});
  std::erase_if(traits,
                [&](Trait trait) { return beliefs.is_open(trait) && beliefs.doubt(trait) < least_doubt; });
  if (traits.empty()) return;
  Episode impact = impact_in(film, aftermath, *first, stages,
                             starts_among(film.targets.size(), beliefs.is_open(traits.front())), random);
  impact.may_be_damaged = may_be_damaged;
  Weighing(impact, stages, beliefs, random, options.threads, stop).run(traits);
}

}  // namespace skua::birds
