#include "agent/birds/skua/race.h"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "agent/birds/skua/forecast.h"
#include "agent/birds/survey.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// Fixed, so that the choice is the same on any machine.
constexpr std::size_t kHeatSize = 2;
/// In standard deviations: what doubt counts against a shot in the end.
constexpr double kCaution = 0.3;
// The correlation of a shot's results in two worlds. It is lower where only a win counts.
constexpr double kRepeatability = 0.6;
constexpr double kRepeatabilityOfWin = 0.4;
/// The race ends once a shot has won so often, and has this forecast after caution.
constexpr std::size_t kWinsToTrust = 3;
constexpr double kForecastOfSureWin = 0.94;
/// How many games in this very scene a plan's promise counts as.
constexpr double kTrustInPromise = 1;

/// The model's plans, and plain shots wherever it has none, since it may be wrong.
std::vector<Forecast::Option> options_for(const Lane& lane,
                                          const std::function<double(const Proposal&)>& promise_in,
                                          bool needs_win, bool may_pull_partly) {
  const Stages& stages = *lane.stages;
  const Survey survey(stages.view(), stages.view_rules(), 0);
  constexpr double kPartPull = 0.8;
  constexpr double kTapVariety = 0.7;
  constexpr double kNearPigU = 6;
  // Of any hit on something loose beside a pig. With a bird to come, it helps even if it only loosens things.
  const double promise_of_hit = needs_win ? 0.015 : 0.03;
  const double radius_u = stages.view_rules().bird_radius_u(bird_queue(stages.view()).front());
  std::vector<Forecast::Option> options;
  std::map<std::pair<double, double>, double> contacts;
  const auto add = [&](const Shot& shot, double promise) {
    const auto [contact, is_new] = contacts.try_emplace({shot.angle_deg, shot.power}, 0);
    const std::vector<Survey::Encounter> met =
        is_new ? survey.along(shot, radius_u) : std::vector<Survey::Encounter>();
    for (const Survey::Item* pig : survey.all(Category::pig)) {
      if (!met.empty() && met.front().item->type.can_move())
        contact->second =
            std::max(contact->second, std::exp(-(pig->centre() - met.front().place).length() / kNearPigU));
    }
    options.push_back({shot, std::lerp(promise, 1.0, promise_of_hit * contact->second), lane.wait_s});
  };
  for (const Proposal& plan : lane.proposals->ranked) add(plan.shot, std::clamp(promise_in(plan), 0.0, 1.0));
  for (const double power : {1.0, kPartPull}) {
    for (int angle_deg = power < 1 ? 10 : -15; angle_deg <= 85 && (power == 1 || may_pull_partly);
         ++angle_deg) {
      if (!contacts.contains({angle_deg, power}))
        add(with_tap({1.0 * angle_deg, std::nullopt, power}, stages.view(), stages.view_rules(), kTapVariety),
            0);
    }
  }
  return options;
}

/// On the forecast's scale. If only a win counts, the rest merely breaks ties: how near a shot came to
/// winning was found to say little of whether it would win in another world.
double result_of(const Trial& trial, double worth, bool needs_win) {
  constexpr double kShareOfScore = 0.2;
  constexpr double kShareOfKills = 0.8;
  constexpr double kResultOfNearMiss = 0.1;
  constexpr double kShareOfTieBreak = 0.03;
  if (trial.after.pigs_left() == 0) return std::lerp(1, trial.value, kShareOfScore);
  return (needs_win ? kShareOfTieBreak : 1) *
         (kShareOfKills * (1 + trial.value / worth) + kResultOfNearMiss * (1 - trial.miss_u / kFarMissU));
}

/// Weighs in how much of the gap between a miss and a win the shot has closed for the later birds.
double with_next_bird(double result, const NextBird& next_bird, double chance_after) {
  constexpr double kShareOfNextBird = 0.85;
  /// Above 1, so that a level that is as good as won leaves a gap to divide by.
  constexpr double kResultOfWin = 1.1;
  // The root tells a small chance from none, and so a shot that prepares from one that buries a pig.
  const double of_miss = std::sqrt(next_bird.after_miss());
  const double gain = (std::sqrt(chance_after) - of_miss) / (kResultOfWin - of_miss);
  return std::lerp(result, gain, kShareOfNextBird);
}

/// What a rehearsal of the plan is expected to give.
double promise_of(const Proposal& plan, double worth, bool needs_win,
                  const std::optional<NextBird>& next_bird) {
  const double share = plan.merit / worth;
  if (plan.chances.empty()) return share;
  if (needs_win) return std::reduce(plan.chances.begin(), plan.chances.end(), 1.0, std::multiplies<>());
  return next_bird ? (share + with_next_bird(share, *next_bird, next_bird->after(plan))) / 2 : share;
}

double cautious_mean(const Forecast& forecast, std::size_t option) {
  return forecast.mean(option) - kCaution * forecast.deviation(option);
}

/// With the plan that it is, or that it varies.
Candidate candidate_for(const Shot& shot, const std::vector<Proposal>& ranked) {
  if (const auto same = std::ranges::find(ranked, shot, &Leg::shot); same != ranked.end())
    return {shot, Origin::planned, static_cast<std::size_t>(same - ranked.begin())};
  const auto close = std::ranges::find_if(ranked, [&](const Proposal& each) {
    return each.shot.power == shot.power && std::abs(each.shot.angle_deg - shot.angle_deg) < 3;
  });
  if (close == ranked.end()) return {shot, Origin::blind};
  return {shot, Origin::variation, static_cast<std::size_t>(close - ranked.begin())};
}

struct Runner {
  Candidate candidate;
  Scene after;
  std::size_t lane = 0;
  std::vector<double> health{};  ///< Of each pig, as a mean over the rehearsals that it outlived.
  std::vector<double> outlived{};

  void note_health(const std::vector<double>& left) {
    health.resize(left.size());
    outlived.resize(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (left[i] > 0) health[i] += (left[i] - health[i]) / ++outlived[i];
    }
  }
};

bool is_sure_of_win(const std::map<std::size_t, Runner>& runners, const Forecast& forecast) {
  std::size_t wins = 0;
  for (const auto& [option, runner] : runners) {
    if (cautious_mean(forecast, option) >= kForecastOfSureWin) wins += runner.candidate.wins;
  }
  return wins >= kWinsToTrust;
}

Verdict verdict_of(const std::map<std::size_t, Runner>& runners, const Forecast& forecast, bool needs_win) {
  constexpr double kCloseDeg = 1;
  std::vector<std::size_t> order;
  for (const auto& entry : runners) order.push_back(entry.first);
  std::ranges::stable_sort(order, std::greater<>(),
                           [&](std::size_t option) { return cautious_mean(forecast, option); });
  const Runner& winner = runners.at(order.at(0));
  Verdict verdict{{}, "", winner.after, winner.health, winner.lane};
  Candidate close;
  for (const std::size_t option : order) {
    const Candidate& each = runners.at(option).candidate;
    verdict.rehearsals += each.trials;
    if (runners.at(option).lane == winner.lane) verdict.candidates.push_back(each);
    if (each.shot.power != winner.candidate.shot.power ||
        std::abs(each.shot.angle_deg - winner.candidate.shot.angle_deg) > kCloseDeg)
      continue;
    close.trials += each.trials;
    close.wins += each.wins;
  }
  // The winner of a race has had luck, so it is charged one loss more.
  verdict.chance_of_win = static_cast<double>(close.wins) / static_cast<double>(close.trials + 1);
  verdict.reason =
      close.wins > 0 ? fmt::format("It and the shots within a degree of it won in {} of {}", close.wins,
                                   counted(close.trials, "rehearsal"))
                     : fmt::format("It is {}: {:.1f} pigs on average in {}",
                                   needs_win ? "the likeliest to win, though it left some"
                                             : "likely to leave the easiest level",
                                   winner.candidate.pigs_left, counted(winner.candidate.trials, "rehearsal"));
  verdict.reason +=
      fmt::format(". In all, {} shots were tried in {} rehearsals.", runners.size(), verdict.rehearsals);
  return verdict;
}

}  // namespace

Verdict race(const Racecourse& course, std::size_t rehearsals, const AgentOptions& options,
             const std::stop_token& stop) {
  const Stages& stages = *course.lanes.at(0).stages;
  const Survey survey(stages.view(), stages.view_rules(), 0);
  double worth = 0;
  for (const Survey::Item* pig : survey.all(Category::pig))
    worth += pig_worth(survey, *pig, stages.view_rules());
  worth = std::max(1.0, worth);
  std::optional<NextBird> next_bird;
  if (course.plan_next)
    next_bird.emplace(stages, course.world(0), *course.lanes[0].proposals, course.plan_next);
  std::vector<Forecast::Option> entries;
  std::vector<std::size_t> lanes;
  for (std::size_t lane = 0; lane < course.lanes.size(); ++lane) {
    append(entries,
           options_for(
               course.lanes[lane],
               [&](const Proposal& plan) { return promise_of(plan, worth, course.needs_win, next_bird); },
               course.needs_win, options.may_pull_partly));
    lanes.resize(entries.size(), lane);
  }
  for (Forecast::Option& entry : entries) {
    if (course.recollection != nullptr)
      entry.promise = course.recollection->revise(entry.shot, entry.promise, 1, kTrustInPromise);
  }
  Forecast forecast(std::move(entries), course.needs_win ? kRepeatabilityOfWin : kRepeatability);
  std::map<std::size_t, Runner> runners;
  for (std::size_t done = 0; done < rehearsals && !is_sure_of_win(runners, forecast);) {
    std::vector<std::size_t> heat;
    std::vector<Rehearsal> trials;
    for (; heat.size() < kHeatSize && done < rehearsals; ++done) {
      // Only a shot that has been rehearsed is played, so the first and the last turn go to the favourite.
      heat.push_back(done == 0 || done + 1 == rehearsals ? forecast.favourite() : forecast.most_telling());
      forecast.await(heat.back());
      trials.push_back({&course.world(done), stages.frame().map(forecast.shot(heat.back())),
                        forecast.wait_s(heat.back())});
    }
    const std::vector<Trial> results = rehearse(trials, options.threads, stop);
    for (std::size_t i = 0; i < heat.size(); ++i) {
      const World& after = results[i].after;
      const Shot& shot = forecast.shot(heat[i]);
      double result = result_of(results[i], worth, course.needs_win);
      if (next_bird && after.pigs_left() > 0)
        result = with_next_bird(result, *next_bird, next_bird->after(after));
      // A shot that has failed in earnest may well win again in rehearsal, by the same error of the world.
      if (course.recollection != nullptr && result > 0)
        result = course.recollection->revise(shot, result, result, kTrustInRehearsals);
      forecast.learn(result);
      if (!runners.contains(heat[i]))
        runners[heat[i]] = {candidate_for(shot, course.lanes[lanes[heat[i]]].proposals->ranked),
                            after.scene(), lanes[heat[i]]};
      runners[heat[i]].candidate.note(after);
      runners[heat[i]].note_health(health_of_pigs(*trials[i].world, after));
    }
  }
  return verdict_of(runners, forecast, course.needs_win);
}

}  // namespace skua::birds
