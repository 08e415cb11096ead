#include "agent/birds/skua/race.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "agent/birds/skua/forecast.h"
#include "agent/birds/survey.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// Fixed, so that the choice is the same on any machine.
constexpr std::size_t kHeatSize = 2;
/// In standard deviations: the benefit of the doubt that a shot gets to be rehearsed, and what the doubt
/// counts against it in the end.
constexpr double kOptimism = 1.4;
constexpr double kCaution = 0.3;
/// In a larger level, where things end up is mostly chance.
constexpr std::size_t kMostItemsForNextBird = 45;
/// The variance of one shot's results over the worlds. It is larger where only a win counts.
constexpr double kNoise = 0.06;
constexpr double kNoiseOfLastBird = 0.13;
/// A run of so many wins ends the race.
constexpr std::size_t kWinsToTrust = 10;

/// The model's plans, and plain shots wherever it has none, since it may be wrong.
std::vector<Forecast::Option> options_for(const Stages& stages, const Survey& survey,
                                          const Proposals& proposals, double worth, bool may_pull_partly) {
  constexpr double kPartPull = 0.8;
  constexpr double kTapVariety = 0.7;
  constexpr double kNearPigU = 6;
  constexpr double kShareOfUnlisted = 0.4;
  // With a bird to come, a hit that only loosens things is worth something too.
  const double worth_of_contact = bird_queue(stages.view()).size() > 1 ? 1.5 : 1;
  const double radius_u = stages.view_rules().bird_radius_u(bird_queue(stages.view()).front());
  std::vector<Forecast::Option> options;
  const auto add = [&](const Shot& shot, double harm) {
    const std::vector<Survey::Encounter> met = survey.along(shot, radius_u);
    double contact = 0;
    for (const Survey::Item* pig : survey.all(Category::pig)) {
      if (!met.empty() && met.front().item->type.can_move())
        contact = std::max(contact, std::exp(-(pig->centre() - met.front().place).length() / kNearPigU));
    }
    options.push_back({shot, std::clamp(harm / worth, 0.0, 1.0), contact * worth_of_contact});
  };
  const std::vector<Prospect>& plans = proposals.surveyed;
  for (const Proposal& plan : proposals.ranked) add(plan.shot, plan.merit);
  for (const Prospect& plan : plans) {
    if (std::ranges::count(proposals.ranked, plan.shot, &Prospect::shot) == 0)
      add(plan.shot, kShareOfUnlisted * plan.safe_harm);
  }
  for (const double power : {1.0, kPartPull}) {
    for (int angle_deg = power < 1 ? 10 : -15; angle_deg <= 85 && (power == 1 || may_pull_partly);
         ++angle_deg) {
      const auto is_there = [&](const Prospect& plan) {
        return plan.shot.power == power && std::abs(plan.shot.angle_deg - angle_deg) < 0.1;
      };
      if (std::ranges::none_of(plans, is_there))
        add(with_tap({1.0 * angle_deg, std::nullopt, power}, stages.view(), stages.view_rules(), kTapVariety),
            0);
    }
  }
  return options;
}

/// On the forecast's scale. With the last bird only a win counts, and the rest merely shows where one may
/// lie.
double result_of(const Trial& trial, double worth, bool is_last_bird) {
  constexpr double kShareOfScore = 0.2;
  constexpr double kShareOfKills = 0.8;
  constexpr double kShareOfLastKills = 0.3;
  constexpr double kResultOfNearMiss = 0.1;
  if (trial.after.pigs_left() == 0) return std::lerp(1, trial.value, kShareOfScore);
  return (is_last_bird ? kShareOfLastKills : kShareOfKills) * (1 + trial.value / worth) +
         kResultOfNearMiss * (1 - trial.miss_u / kFarMissU);
}

/// Weighs in how much of the gap between a miss and a win the shot has closed for the later birds.
double with_next_bird(double result, NextBird& next_bird, const World& after) {
  constexpr double kShareOfNextBird = 0.6;
  /// Above 1, so that a level that is as good as won leaves a gap to divide by.
  constexpr double kResultOfWin = 1.1;
  const double gain =
      (next_bird.after(after) - next_bird.after_miss()) / (kResultOfWin - next_bird.after_miss());
  return std::lerp(result, gain, kShareOfNextBird);
}

/// With the plan that it is, or that it varies.
Candidate candidate_for(const Shot& shot, const std::vector<Proposal>& ranked) {
  double nearest_deg = 3;
  Candidate candidate{shot, Origin::blind};
  for (std::size_t i = 0; i < ranked.size(); ++i) {
    const Shot& planned = ranked[i].shot;
    if (planned == shot) return {shot, Origin::planned, i};
    const double gap_deg = std::abs(planned.angle_deg - shot.angle_deg);
    if (planned.power != shot.power || gap_deg >= nearest_deg) continue;
    nearest_deg = gap_deg;
    candidate = {shot, Origin::variation, i};
  }
  return candidate;
}

struct Runner {
  Candidate candidate;
  Scene after;
};

Verdict verdict_of(const std::map<std::size_t, Runner>& runners, const Forecast& forecast) {
  constexpr double kCloseDeg = 1;
  std::vector<std::size_t> order;
  for (const auto& entry : runners) order.push_back(entry.first);
  std::ranges::stable_sort(order, std::greater<>(),
                           [&](std::size_t option) { return forecast.bound(option, -kCaution); });
  const Runner& winner = runners.at(order.at(0));
  Verdict verdict{{}, "", winner.after};
  Candidate close;
  std::size_t trials = 0;
  for (const std::size_t option : order) {
    const Candidate& each = verdict.candidates.emplace_back(runners.at(option).candidate);
    trials += each.trials;
    if (each.shot.power != winner.candidate.shot.power ||
        std::abs(each.shot.angle_deg - winner.candidate.shot.angle_deg) > kCloseDeg)
      continue;
    close.trials += each.trials;
    close.wins += each.wins;
  }
  verdict.reason =
      close.wins > 0 ? fmt::format("It and the shots within a degree of it won in {} of {}", close.wins,
                                   counted(close.trials, "rehearsal"))
                     : fmt::format("It is likely to leave the easiest level: {:.1f} pigs on average in {}",
                                   winner.candidate.pigs_left, counted(winner.candidate.trials, "rehearsal"));
  verdict.reason += fmt::format(". In all, {} shots were tried in {} rehearsals.", runners.size(), trials);
  return verdict;
}

}  // namespace

Verdict race(Stages& stages, const Proposals& proposals, const Planner& plan_next, std::size_t rehearsals,
             const AgentOptions& options, const std::stop_token& stop) {
  const Survey survey(stages.view(), stages.view_rules(), 0);
  double worth = 0;
  for (const Survey::Item* pig : survey.all(Category::pig))
    worth += pig_worth(survey, *pig, stages.view_rules());
  worth = std::max(1.0, worth);
  const bool is_last_bird = stages.drawn(0).birds_left() == 1;
  Forecast forecast(options_for(stages, survey, proposals, worth, options.may_pull_partly),
                    is_last_bird ? kNoiseOfLastBird : kNoise);
  std::optional<NextBird> next_bird;
  if (!is_last_bird && survey.items.size() <= kMostItemsForNextBird && options.domain == nullptr)
    next_bird.emplace(stages, proposals, plan_next);
  std::map<std::size_t, Runner> runners;
  for (std::size_t done = 0, streak = 0; done < rehearsals && streak < kWinsToTrust;) {
    std::vector<std::size_t> heat;
    std::vector<Rehearsal> trials;
    for (; heat.size() < kHeatSize && done < rehearsals; ++done) {
      // Only a shot that has been rehearsed is played, so the last turn goes to the favourite.
      heat.push_back(forecast.best(done + 1 < rehearsals ? kOptimism : 0));
      forecast.await(heat.back());
      trials.push_back({&stages.drawn(done), stages.frame().map(forecast.shot(heat.back()))});
    }
    const std::vector<Trial> results = rehearse(trials, options.threads, stop);
    for (std::size_t i = 0; i < heat.size(); ++i) {
      const World& after = results[i].after;
      const double result = result_of(results[i], worth, is_last_bird);
      forecast.learn(next_bird && after.pigs_left() > 0 ? with_next_bird(result, *next_bird, after) : result);
      streak = after.pigs_left() == 0 ? streak + 1 : 0;
      if (!runners.contains(heat[i]))
        runners[heat[i]] = {candidate_for(forecast.shot(heat[i]), proposals.ranked), after.scene()};
      runners[heat[i]].candidate.note(after);
    }
  }
  return verdict_of(runners, forecast);
}

}  // namespace skua::birds
