#include "agent/birds/skua/proposals.h"

#include <algorithm>

#include "agent/birds/aiming.h"
#include "agent/birds/skua/critic.h"
#include "agent/birds/skua/later_birds.h"
#include "support/platform/memory.h"

namespace skua::birds {
namespace {

constexpr double kAlikeDeg = 2;
constexpr double kOwnShare = 0.45;
constexpr double kAlikeTapU = 0.6;
constexpr double kNeighbourDeg = 1.01;

bool are_near(const Leg& a, const Leg& b, double within_deg, double within_u) {
  return std::abs(a.shot.angle_deg - b.shot.angle_deg) < within_deg && a.shot.power == b.shot.power &&
         a.shot.tap_s.has_value() == b.shot.tap_s.has_value() && std::abs(a.tap_x - b.tap_x) < within_u;
}

/// Whether they meet the same things, up to the first that is loose.
bool begin_alike(const Course& a, const Course& b) {
  for (std::size_t i = 0; i < std::min(a.contacts.size(), b.contacts.size()); ++i) {
    const Survey::Item* const item = a.contacts[i].item;
    if (item != b.contacts[i].item) return false;
    if (item != nullptr && item->type.can_move()) break;
  }
  return true;
}

/// Weighs in each shot's neighbours, since the middle of a good range survives errors that its edge does not.
/// The shots are in order of angle, and one that is missing does no harm.
void allow_for_errors(std::vector<Proposal>& shots, const Survey& survey, double step_deg) {
  constexpr double kWiderDeg = 3 * kNeighbourDeg;
  const std::vector<const Survey::Item*> pigs = survey.all(Category::pig);
  const double share = 0.5 / std::max(1.0, std::floor(kNeighbourDeg / step_deg));
  const auto angle_of = [](const Proposal& each) { return each.shot.angle_deg; };
  for (Proposal& entry : shots) {
    entry.safe_harm = kOwnShare * entry.harm;
    entry.nearby_upsets.resize(pigs.size());
    const auto add_upsets = [&](double NearbyUpsets::*side, const Proposal& other, double weight) {
      for (std::size_t i = 0; i < pigs.size(); ++i)
        entry.nearby_upsets[i].*side += weight * other.course.fates[survey.place_of(pigs[i])].upset;
    };
    double count = 0;
    for (auto other = std::ranges::lower_bound(shots, angle_of(entry) - kWiderDeg, {}, angle_of);
         other != shots.end() && angle_of(*other) < angle_of(entry) + kWiderDeg; ++other) {
      if (are_near(entry, *other, kWiderDeg, 2 * kAlikeTapU))
        entry.wide_harm += (other->harm - entry.wide_harm) / ++count;
      if (are_near(entry, *other, kWiderDeg, 0.2))
        add_upsets(&NearbyUpsets::wide, *other, step_deg / (2 * kWiderDeg + step_deg));
      if (!are_near(entry, *other, kNeighbourDeg, 0.2) || angle_of(*other) == angle_of(entry)) continue;
      entry.safe_harm += (1 - kOwnShare) * share * other->harm;
      entry.agreement += begin_alike(entry.course, other->course) ? share : 0;
      add_upsets(angle_of(*other) < angle_of(entry) ? &NearbyUpsets::lower : &NearbyUpsets::higher, *other,
                 2 * share);
    }
    entry.merit = entry.safe_harm;
  }
}

Spacing spacing_for(BirdKind bird, bool is_crowded, bool is_rough) {
  if (is_rough) return bird == BirdKind::red ? Spacing{2, 1} : Spacing{4, 2};
  if (bird == BirdKind::red) return {2, is_crowded ? 1 : 0.5};
  return {2, 1};
}

/// The search has to see the end of a shot that kills nothing, too.
pddl::Task task_of_any_shot(const detailed::Setting& setting, ProblemForm form) {
  pddl::Task task = detailed::to_task(setting, form);
  std::erase_if(task.problem.goal.children, [&](const pddl::Condition& part) {
    return task.domain.predicates[part.atom.symbol].name == "pig-killed";
  });
  return task;
}

std::vector<Proposal> plans_in(const detailed::Setting& setting, ProblemForm form, Foresight foresight,
                               unsigned threads, const Budget& budget) {
  /// The merit below which the best shot is no reason to think of no other.
  constexpr double kMeritWhenStuck = 0.6;
  const Prospector prospector(setting, form, budget);
  std::vector<Proposal> ranked =
      prospector.shots_after(prospector.start(), {}, foresight == Foresight::rough, threads);
  if (!ranked.empty() && (foresight == Foresight::all_birds ||
                          (foresight == Foresight::when_stuck && ranked.front().merit < kMeritWhenStuck)))
    plan_later_birds(ranked, prospector, threads);
  for (Proposal& proposal : ranked) {
    proposal.course = {};
    proposal.state = {};
  }
  return ranked;
}

}  // namespace

Prospector::Prospector(const detailed::Setting& setting, ProblemForm form, const Budget& budget)
    : queue_(bird_queue(setting.scene)),
      // It knows only the usual domain, with all its blocks.
      has_critic_(setting.domain == nullptr && form != ProblemForm::no_blocks),
      survey_(setting.scene, setting.rules, detailed::kContactGapU),
      cover_(cover_in(survey_, setting.rules.bird_radius_u(queue_.at(0)))),
      search_(task_of_any_shot(setting, form), survey_, budget),
      finder_(std::make_unique<ClueFinder>(survey_, setting.rules, setting.roughness)) {}

Prospector::~Prospector() = default;

std::size_t Prospector::birds_after(const Leg& before) const {
  return queue_.size() - ShotReader::count_releases(before.plan);
}

std::vector<Proposal> Prospector::shots_after(const Leg& before, const std::vector<double>& survivals,
                                              bool is_rough, unsigned threads) const {
  const std::size_t birds = birds_after(before);
  const BirdKind bird = queue_.at(queue_.size() - birds);
  const Spacing spacing =
      spacing_for(bird, survey_.items.size() > detailed::kMostSolidsFollowedClosely, is_rough);
  std::vector<Proposal> shots;
  std::vector<Leg> legs = search_.shots_after(before, spacing, threads);
  // A far pig can lie between two of the wide angles.
  if (!is_rough && std::ranges::none_of(legs, &Leg::kills))
    legs = search_.shots_after(before, {spacing.wide_deg / 2, spacing.narrow_deg}, threads);
  for (Leg& leg : legs) shots.push_back({std::move(leg)});
  allow_for_errors(shots, survey_, spacing.narrow_deg);
  if (has_critic_) criticise(shots, *finder_, {bird, birds == 1, survivals}, threads);
  std::ranges::stable_sort(shots, std::greater<>(), &Proposal::merit);
  return shots;
}

ProblemForm Proposals::form_of(const Proposal& proposal) const {
  if (!has_blocks) return ProblemForm::no_blocks;
  return proposal.kills ? ProblemForm::single_shot : ProblemForm::any_harm;
}

Proposals propose(const detailed::Setting& setting, const AgentOptions& options, Foresight foresight,
                  const std::stop_token& stop) {
  Proposals proposals;
  // One search finds the shots that kill and those that only do harm.
  for (const ProblemForm form : {ProblemForm::any_harm, ProblemForm::no_blocks}) {
    const Budget budget({options.stage_timeout, default_memory_limit_bytes()}, stop);
    solver::Status status = solver::Status::exhausted;
    proposals.has_blocks = form != ProblemForm::no_blocks;
    try {
      proposals.ranked = plans_in(setting, form, foresight, options.threads, budget);
    } catch (const Stopped& stopped) {
      if (stopped.reason() == StopReason::interrupted) throw;
      status = solver::status_of(stopped.reason());
    }
    if (!proposals.has_blocks)
      std::erase_if(proposals.ranked, [](const Proposal& each) { return !each.kills; });
    const bool kills = std::ranges::any_of(proposals.ranked, &Leg::kills);
    proposals.attempts.push_back({std::string(name(proposals.has_blocks ? ProblemForm::single_shot : form)),
                                  kills ? solver::Status::solved : status, budget.elapsed()});
    if (proposals.ranked.empty()) continue;
    if (!kills) proposals.attempts.push_back({std::string(name(form)), solver::Status::solved, {}});
    break;
  }
  return proposals;
}

// Each shot that is taken lowers those like it, so that the list covers different ideas.
std::vector<std::size_t> shortlist(const std::vector<Proposal>& ranked, std::size_t count) {
  constexpr double kNearbyShare = 0.8;
  std::vector<double> claims;
  for (const Proposal& each : ranked) claims.push_back(std::max(1e-9, each.merit));
  std::vector<std::size_t> order;
  while (order.size() < std::min(count, ranked.size())) {
    const auto best = static_cast<std::size_t>(std::ranges::max_element(claims) - claims.begin());
    if (claims[best] == 0) break;
    order.push_back(best);
    for (std::size_t i = 0; i < ranked.size(); ++i) {
      if (std::abs(ranked[i].shot.angle_deg - ranked[best].shot.angle_deg) < 3 * kAlikeDeg)
        claims[i] *= kNearbyShare;
      if (are_near(ranked[best], ranked[i], kAlikeDeg, kAlikeTapU)) claims[i] = 0;
    }
  }
  return order;
}

}  // namespace skua::birds
