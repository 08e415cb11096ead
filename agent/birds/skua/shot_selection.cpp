#include "agent/birds/skua/shot_selection.h"

#include <algorithm>

#include <fmt/format.h>

#include "agent/birds/survey.h"
#include "support/random.h"
#include "support/text.h"

namespace skua::birds {
namespace {

/// In World::effort. It takes a few seconds of one core, so a small level gets many more trials than a large
/// one.
constexpr double kUsualEffort = 160e3;
/// For making a world, and for judging it.
constexpr double kEffortPerTrial = 300;
constexpr double kEffortPerStep = 0.7;
/// Fixed, so that the choice is the same on any machine.
constexpr std::size_t kSmallBatch = 2;
constexpr std::size_t kLargeBatch = 6;
/// What a miss by nothing is worth beside a kill.
constexpr double kWorthOfNearMiss = 0.15;
constexpr std::size_t kRepeatsToTrust = 3;
constexpr std::size_t kRoughRepeatsToTrust = 5;
/// The error with which a shot is repeated, and the weight in trials of the belief that it is only typical.
/// Each is for an exact scene, and then for a coarse one.
constexpr double kErrorDeg = 0.02;
constexpr double kRoughErrorDeg = 0.4;
constexpr double kDoubt = 0.25;
constexpr double kRoughDoubt = 0.7;
/// Of a search's allowance, the most that goes on planned shots.
constexpr double kPlannedShare = 0.7;
/// A sure win ends the search, but not before this much has gone on finding one with a higher score.
constexpr double kShareForScore = 0.12;
constexpr double kOverdraft = 1.6;
constexpr double kTroubleFactor = 6;
constexpr double kLastBirdFactor = 12;

struct Entry {
  Candidate candidate;
  std::optional<World> after = std::nullopt;
  std::vector<SceneId> survivors{};  ///< The pigs in `after`.
  double sum = 0;
  /// What the best next shot was found to add.
  double follow_up_gain = 0;
  /// What is taken off because shots like it have failed in earnest.
  double discredit = 0;

  double mean() const { return sum / static_cast<double>(candidate.trials); }
  bool always_wins() const { return candidate.wins == candidate.trials; }
};

class ShotSelection {
 public:
  ShotSelection(Stages& stages, double most_trials, double most_effort, const Recollection* recollection,
                const AgentOptions& options, const std::stop_token& stop)
      : stages_(stages),
        world_(stages.drawn(0)),
        scene_(stages.view()),
        survey_(scene_, stages.view_rules(), 0.06),
        is_approximate_(stages.is_uncertain()),
        most_trials_(most_trials),
        most_effort_(most_effort),
        recollection_(recollection),
        options_(options),
        stop_(stop),
        random_(options.seed) {}

  /// Goes through the shots, and then explores, until `share` of the allowance is used or a win is sure.
  void search(const std::vector<Shot>& planned, double share) {
    for (std::size_t next = 0; has_room(share) && !(is_sure_of_win() && used() >= kShareForScore);) {
      std::vector<std::size_t> batch;
      const bool prefers_plans = used() < kPlannedShare * share;
      while (batch.size() < room(share)) {
        batch.push_back(entries_.size());
        if (next < planned.size() && (prefers_plans || next == 0)) {
          entries_.push_back({{planned[next], Origin::planned, next}});
          ++next;
        } else {
          entries_.push_back({explore()});
        }
      }
      run(batch);
      while (has_room(share) && repeat_leaders(share, true)) {
      }
    }
  }

  /// A shot that kills little may still be the one that opens the level, and one that kills much may close
  /// it.
  void look_ahead(const Proposer& plan_next, double share) {
    constexpr std::size_t kOutcomes = 6;
    constexpr double kLeastTrialsEach = 24;
    if (is_sure_of_win() || world_.birds_left() < 2) return;
    const double trials_left = (share - used()) / used() * trials_;
    const std::size_t count =
        std::min(kOutcomes, static_cast<std::size_t>(std::max(0.0, trials_left / kLeastTrialsEach)));
    const std::vector<std::size_t> openings = distinct_leaders(count);
    if (openings.size() < 2) return;
    const double each = (share - used()) / static_cast<double>(openings.size());
    for (const std::size_t place : openings) {
      Entry& entry = entries_[place];
      if (entry.candidate.wins > 0) continue;
      const std::unique_ptr<Stages> following = stages_.following(*entry.after);
      if (following->drawn(0).birds_left() != world_.birds_left() - 1 || following->drawn(0).pigs_left() == 0)
        continue;
      ShotSelection next(*following, each * most_trials_, each * most_effort_, nullptr, options_, stop_);
      next.search(plan_next(*following), 1);
      trials_ += next.trials_;
      effort_ += next.effort_;
      if (next.entries_.empty()) continue;
      const Entry& best = next.entries_[next.ranking().front()];
      entry.candidate.next_wins = best.candidate.wins > 0;
      // It stays below a win with this bird.
      entry.follow_up_gain = std::max(0.0, std::min(best.mean(), 0.5) - entry.mean()) * 0.9;
    }
  }

  /// The best of many single trials is mostly luck, so one that leads is repeated even beyond the allowance.
  void confirm() {
    while (has_room(1) && !is_sure_of_win() && repeat_leaders(1, false)) {
    }
    while (trials_ < most_trials_ && used() < kOverdraft && entries_[ranking().front()].candidate.trials < 2)
      run({ranking().front()});
  }

  Verdict verdict() const {
    Verdict result;
    for (const std::size_t place : ranking()) result.candidates.push_back(entries_[place].candidate);
    const Candidate& best = result.candidates.at(0);
    result.expected = entries_[ranking().front()].after->scene();
    result.health = health_of_pigs(world_, *entries_[ranking().front()].after);
    if (best.wins > 0) {
      result.reason = fmt::format("It won in {} of {} rehearsals", best.wins, best.trials);
    } else if (best.next_wins) {
      result.reason = "After it, the next bird won in rehearsal";
    } else {
      result.reason = fmt::format("It left the easiest level: {:.1f} pigs on average in {}", best.pigs_left,
                                  counted(best.trials, "rehearsal"));
    }
    result.reason += fmt::format(". In all, {} shots were tried in {} rehearsals.", entries_.size(), trials_);
    return result;
  }

  /// Spends more, as long as the cap on trials allows.
  void extend(double factor) { most_effort_ *= factor; }
  /// Whether even the best shot kills nothing, or leaves more pigs than birds.
  bool is_in_trouble() const {
    const Candidate& best = entries_[ranking().at(0)].candidate;
    return !best.next_wins && best.pigs_left > std::min(world_.birds_left(), world_.pigs_left()) - 1;
  }
  double effort_per_trial() const { return effort_ / std::max(1.0, trials_); }

 private:
  /// A win that fails costs most with the last bird.
  std::size_t repeats_to_trust() const {
    return is_approximate_ || world_.birds_left() == 1 ? kRoughRepeatsToTrust : kRepeatsToTrust;
  }
  double used() const { return std::max(trials_ / most_trials_, effort_ / most_effort_); }
  std::size_t room(double share) const {
    return static_cast<std::size_t>(std::clamp(std::ceil(share * most_trials_ - 1e-9) - trials_, 0.0,
                                               most_trials_ <= kFewTrials ? kSmallBatch : kLargeBatch * 1.0));
  }
  bool has_room(double share) const { return used() < share && room(share) > 0; }

  /// One lucky trial counts for less than several that agree.
  double merit(const Entry& entry, double typical) const {
    const double doubt = is_approximate_ ? kRoughDoubt : kDoubt;
    return (entry.sum + doubt * typical) / (static_cast<double>(entry.candidate.trials) + doubt) +
           entry.follow_up_gain - entry.discredit;
  }

  std::vector<std::size_t> ranking() const {
    std::vector<std::size_t> order;
    double typical = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i].candidate.trials == 0) continue;
      order.push_back(i);
      typical += entries_[i].mean();
    }
    typical /= static_cast<double>(std::max<std::size_t>(1, order.size()));
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](std::size_t i) { return merit(entries_[i], typical); });
    return order;
  }

  /// The best shots that end differently: first those that kill different pigs, then those that are far
  /// apart.
  std::vector<std::size_t> distinct_leaders(std::size_t count) const {
    std::vector<std::size_t> chosen;
    for (const bool needs_other_pigs : {true, false}) {
      for (const std::size_t place : ranking()) {
        const auto is_alike = [&](std::size_t known) {
          return entries_[known].survivors == entries_[place].survivors &&
                 (needs_other_pigs || std::abs(entries_[known].mean() - entries_[place].mean()) < 1e-4 ||
                  std::abs(entries_[known].candidate.shot.angle_deg -
                           entries_[place].candidate.shot.angle_deg) < 2);
        };
        if (chosen.size() < count && std::ranges::none_of(chosen, is_alike)) chosen.push_back(place);
      }
    }
    return chosen;
  }

  bool is_sure_of_win() const {
    return std::ranges::any_of(entries_, [&](const Entry& entry) {
      return entry.candidate.trials >= repeats_to_trust() && entry.always_wins();
    });
  }

  /// False if no leader needs it.
  bool repeat_leaders(double share, bool only_winners) {
    const std::vector<std::size_t> order = ranking();
    std::vector<std::size_t> batch;
    for (std::size_t i = 0; i < std::min<std::size_t>(2, order.size()); ++i) {
      const Entry& entry = entries_[order[i]];
      if (entry.candidate.trials >= repeats_to_trust() || (only_winners && !entry.always_wins())) continue;
      batch.insert(batch.end(), 2, order[i]);
      if (only_winners) break;
    }
    batch.resize(std::min(batch.size(), room(share)));
    if (!batch.empty()) run(batch);
    return !batch.empty();
  }

  /// At a block or a pig near the pigs that the bird can reach, at an angle that has not been tried.
  std::optional<Shot> aim_at_something() {
    constexpr int kMostTries = 24;
    constexpr double kNearU = 5;
    const std::vector<const Survey::Item*> pigs = survey_.all(Category::pig);
    for (int tries = 0; tries < kMostTries && !pigs.empty(); ++tries) {
      const Survey::Item& item = survey_.items[random_.below(survey_.items.size())];
      const double distance_u = (pigs[random_.below(pigs.size())]->centre() - item.centre()).length();
      if (!item.type.can_move() ||
          (item.is_on_ground && item.neighbours.empty() && distance_u > kNearU / 2) ||
          random_.chance(distance_u / (distance_u + kNearU)))
        continue;
      const std::vector<Shot> shots =
          survey_.ballistics.shots_through({random_.between(item.box.low.x, item.centre().x),
                                            random_.between(item.box.low.y, item.box.high.y)});
      if (shots.empty()) continue;
      const Shot shot = shots[random_.below(shots.size())];
      const std::vector<Survey::Encounter> met =
          survey_.along(shot, stages_.view_rules().bird_radius_u(BirdKind::red));
      const auto is_alike = [&](const Entry& entry) {
        return entry.candidate.shot.power == 1 &&
               std::abs(entry.candidate.shot.angle_deg - shot.angle_deg) < 0.6;
      };
      if (!met.empty() && met.front().item->type.can_move() && std::ranges::none_of(entries_, is_alike))
        return shot;
    }
    return std::nullopt;
  }

  /// In turns, a variation of a leading shot and a blind one. Blind shots fill the range ever more finely.
  Candidate explore() {
    const std::vector<std::size_t> order = ranking();
    if (++explored_ % 2 == 1 && !order.empty()) {
      const Candidate& parent =
          entries_[order[random_.below(std::min<std::size_t>(4, order.size()))]].candidate;
      Shot shot = parent.shot;
      shot.angle_deg += random_.between(-1, 1) * random_.one_of({0.7, 1.2, 2.5});
      if (shot.tap_s) shot.tap_s = std::max(0.0, *shot.tap_s + random_.between(-0.15, 0.15));
      return {shot, Origin::variation, parent.plan};
    }
    if (const std::optional<Shot> aimed = blind_shots_ % 3 != 2 ? aim_at_something() : std::nullopt) {
      ++blind_shots_;
      return {with_tap(*aimed, scene_, stages_.view_rules(), random_.between(0, 1)), Origin::blind};
    }
    const double place = std::fmod(static_cast<double>(++blind_shots_) * std::numbers::phi, 1);
    const double lowest_deg = -to_degrees(std::atan2(scene_.slingshot().high.y - scene_.ground_y(), 6));
    Shot shot{lowest_deg + place * (85 - lowest_deg)};
    if (options_.may_pull_partly && blind_shots_ > 40 && blind_shots_ % 3 == 0)
      shot.power = random_.between(0.55, 1);
    return {random_.chance(0.15) ? shot : with_tap(shot, scene_, stages_.view_rules(), random_.between(0, 1)),
            Origin::blind};
  }

  /// A shot that has been tried before is tried in another world, with a small error to either side in turn.
  void run(const std::vector<std::size_t>& batch) {
    const double error_deg = is_approximate_ ? kRoughErrorDeg : kErrorDeg;
    std::vector<Rehearsal> rehearsals;
    for (auto place = batch.begin(); place != batch.end(); ++place) {
      const Candidate& candidate = entries_[*place].candidate;
      const std::size_t repeat =
          candidate.trials + static_cast<std::size_t>(std::count(batch.begin(), place, *place));
      Shot shot = candidate.shot;
      if (repeat > 0) shot.angle_deg += error_deg * random_.between(0.3, 1) * (repeat % 2 == 0 ? 1 : -1);
      const bool is_fine = !is_approximate_ && (repeat > 0 || options_.rehearsals);
      rehearsals.push_back({is_fine ? &stages_.fine() : &stages_.drawn(repeat), stages_.frame().map(shot)});
    }
    std::vector<Trial> trials = rehearse(rehearsals, options_.threads, stop_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      Entry& entry = entries_[batch[i]];
      World& after = trials[i].after;
      ++trials_;
      effort_ += kEffortPerTrial + static_cast<double>(after.effort() - world_.effort()) +
                 kEffortPerStep * (after.time_s() - world_.time_s()) / world_.rules().world.step_s;
      // A coarse trial is only a screening, where a fine one can be had.
      if (!is_approximate_ && entry.candidate.trials == 1 && !options_.rehearsals)
        entry.sum = std::lerp(entry.sum, trials[i].value, 0.7);
      entry.sum += trials[i].value +
                   (after.pigs_left() > 0 ? kWorthOfNearMiss * (1 - trials[i].miss_u / kFarMissU) : 0);
      entry.candidate.note(after);
      if (entry.after) continue;
      for (const Sprite& sprite : after.sprites()) {
        if (sprite.type.category == Category::pig) entry.survivors.push_back(sprite.id);
      }
      entry.after = std::move(after);
      if (recollection_ != nullptr)
        entry.discredit = (1 - recollection_->revise(entry.candidate.shot, 1, 1, kTrustInRehearsals)) *
                          std::max(kWorthOfNearMiss, trials[i].value + world_.pigs_left());
    }
  }

  Stages& stages_;
  const World& world_;
  const Scene& scene_;
  Survey survey_;
  bool is_approximate_;
  double most_trials_;
  double most_effort_;
  const Recollection* recollection_;
  const AgentOptions& options_;
  const std::stop_token& stop_;
  Random random_;
  std::vector<Entry> entries_;
  double trials_ = 0;
  double effort_ = 0;
  std::size_t explored_ = 0;
  std::size_t blind_shots_ = 0;
};

}  // namespace

Verdict select_shot(Stages& stages, const std::vector<Shot>& planned, const Proposer& plan_next,
                    const Recollection& recollection, const AgentOptions& options,
                    const std::stop_token& stop) {
  constexpr std::size_t kUsualMostTrials = 2000;
  constexpr double kCheapTrialEffort = 2500;
  const World& world = stages.drawn(0);
  const auto most_trials = static_cast<double>(options.rehearsals.value_or(kUsualMostTrials));
  // It thinks harder when it has no bird to spare.
  const double urgency = std::clamp(1.0 * world.pigs_left() / world.birds_left(), 0.7, 1.5);
  ShotSelection session(stages, most_trials, urgency * kUsualEffort, &recollection, options, stop);
  session.search(planned, most_trials < 12 ? 1 : 0.4);
  if (world.birds_left() > 1 && session.effort_per_trial() < kCheapTrialEffort && !options.rehearsals &&
      session.is_in_trouble()) {
    session.extend(3);
    session.search({}, 0.35);
    session.look_ahead(plan_next, 0.95);
  }
  session.search({}, 0.75);
  if (!options.rehearsals) session.confirm();
  if (session.is_in_trouble()) {
    session.extend(world.birds_left() == 1 ? kLastBirdFactor : kTroubleFactor);
    session.search({}, 0.75);
  }
  session.confirm();
  return session.verdict();
}

}  // namespace skua::birds
