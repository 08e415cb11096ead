#include "agent/birds/skua/proposals.h"

#include <algorithm>
#include <numeric>

#include "agent/birds/aiming.h"
#include "agent/birds/shot_reader.h"

namespace skua::birds {
namespace {

constexpr std::size_t kOpenings = 4;
constexpr double kAlikeDeg = 2;
constexpr double kOwnShare = 0.45;
constexpr double kDoubtPerRank = 0.04;
constexpr double kAlikeTapU = 0.6;

struct Prospect {
  Shot shot;
  double tap_x;
  double harm;
  double safe_harm = 0;
};

bool are_near(const Prospect& a, const Prospect& b, double within_deg, double within_u) {
  return std::abs(a.shot.angle_deg - b.shot.angle_deg) < within_deg && a.shot.power == b.shot.power &&
         a.shot.tap_s.has_value() == b.shot.tap_s.has_value() && std::abs(a.tap_x - b.tap_x) < within_u;
}

/// Ranks a shot partly by its neighbours, since the middle of a good range survives errors that its edge does
/// not. Each shot that is taken then lowers those like it, so that the list covers different ideas.
std::vector<std::size_t> shortlist(std::vector<Prospect> entries, std::size_t count) {
  constexpr double kNeighbourDeg = 1.01;
  constexpr double kNearbyShare = 0.8;
  for (Prospect& entry : entries) {
    std::array<double, 2> sides{};
    for (const Prospect& other : entries) {
      if (!are_near(entry, other, kNeighbourDeg, 0.2) || other.shot.angle_deg == entry.shot.angle_deg)
        continue;
      double& side = sides[other.shot.angle_deg > entry.shot.angle_deg ? 1 : 0];
      side = side == 0 ? other.harm : (side + other.harm) / 2;
    }
    entry.safe_harm = kOwnShare * entry.harm + (1 - kOwnShare) * (sides[0] + sides[1]) / 2;
  }
  std::vector<std::size_t> order;
  while (order.size() < count && !entries.empty()) {
    const auto best = std::ranges::max_element(entries, {}, &Prospect::safe_harm);
    if (best->safe_harm <= 0) break;
    order.push_back(static_cast<std::size_t>(best - entries.begin()));
    for (Prospect& other : entries) {
      if (std::abs(other.shot.angle_deg - best->shot.angle_deg) < 3 * kAlikeDeg)
        other.safe_harm *= kNearbyShare;
      if (are_near(*best, other, kAlikeDeg, kAlikeTapU)) other.safe_harm = 0;
    }
  }
  return order;
}

/// The first plan with each opening, which is the best.
std::vector<std::size_t> one_for_each_opening(const std::vector<solver::Solution>& plans) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < plans.size(); ++i) {
    const pddl::PlanStep* const release = ShotReader::first_release(plans[i].plan);
    const auto opens_alike = [&](std::size_t known) {
      return ShotReader::first_release(plans[known].plan)->arguments == release->arguments;
    };
    if (release != nullptr && std::ranges::none_of(order, opens_alike)) order.push_back(i);
  }
  return order;
}

solver::Options survey_options(const AgentOptions& options, std::size_t count, solver::Shortlist choose) {
  return {.max_refinements = 0,
          .threads = options.threads,
          .aim = solver::Aim::survey,
          .plans = count,
          .shortlist = std::move(choose),
          // A rehearsal says more of a shot than the validator can, and costs no more.
          .validates_only_best = options.rehearsals != 0U};
}

std::vector<Proposal> proposals_from(loop::StagedPlan found) {
  const auto task = std::make_shared<const pddl::Task>(std::move(found.task));
  const ShotReader reader(*task);
  found.alternatives.insert(found.alternatives.begin(), {std::move(found.plan), found.metric});
  std::vector<Proposal> proposals;
  for (solver::Solution& solution : found.alternatives) {
    if (const std::optional<Shot> shot = reader.first_shot(solution.plan))
      proposals.push_back({*shot, solution.metric.value_or(0), task, std::move(solution.plan)});
  }
  return proposals;
}

void plan_second_bird(Proposals& proposals, const detailed::Setting& setting, ProblemForm form,
                      const AgentOptions& options, const std::stop_token& stop) {
  std::vector<Proposal>& ranked = proposals.ranked;
  std::vector<Shot> openings;
  for (std::size_t i = 0; i < std::min(kOpenings, ranked.size()); ++i) openings.push_back(ranked[i].shot);
  const loop::Stage stage{proposals.stage, [&] { return detailed::to_task(setting, form, openings); },
                          survey_options(options, openings.size(), one_for_each_opening),
                          options.stage_timeout - proposals.attempts.back().time};
  loop::Deliberation deliberation = loop::plan_in_stages({&stage, 1}, stop);
  proposals.attempts.back().time += deliberation.attempts.back().time;
  if (!deliberation.found) return;
  std::vector<Proposal> pairs = proposals_from(std::move(*deliberation.found));
  // The earlier ranking knew how safe each shot is, so it keeps a say.
  std::vector<std::pair<double, Proposal>> scored;
  for (std::size_t i = 0; i < openings.size(); ++i) {
    const auto pair = std::ranges::find_if(pairs, [&](const Proposal& each) {
      return each.task->problem.objects[ShotReader::first_release(each.plan)->arguments.at(1)].name ==
             "opening-" + std::to_string(i + 1);
    });
    Proposal proposal = pair == pairs.end() ? ranked[i] : *pair;
    proposal.shot = openings[i];
    scored.emplace_back(proposal.harm * (1 - kDoubtPerRank * static_cast<double>(i)), std::move(proposal));
  }
  std::ranges::stable_sort(scored, std::greater<>(), [](const auto& each) { return each.first; });
  for (std::size_t i = 0; i < scored.size(); ++i) ranked[i] = std::move(scored[i].second);
}

}  // namespace

Proposals propose(const detailed::Setting& setting, const AgentOptions& options, std::size_t count,
                  Foresight foresight, const std::stop_token& stop) {
  const Ballistics ballistics(setting.scene, setting.rules);
  std::optional<ShotReader> reader;
  ProblemForm form{};
  count = std::max(count, foresight == Foresight::two_birds ? kOpenings : 1);
  const auto choose = [&](const std::vector<solver::Solution>& plans) {
    std::vector<Prospect> entries;
    for (const solver::Solution& solution : plans) {
      const Shot shot = reader->first_shot(solution.plan).value_or(Shot{});
      entries.push_back(
          {shot, shot.tap_s ? ballistics.position(shot, *shot.tap_s).x : 0, solution.metric.value_or(0)});
    }
    return shortlist(std::move(entries), count);
  };
  std::vector<loop::Stage> stages;
  for (const ProblemForm each : {ProblemForm::single_shot, ProblemForm::no_blocks}) {
    const auto make_task = [&, each] {
      pddl::Task task = detailed::to_task(setting, form = each);
      reader.emplace(task);
      return task;
    };
    stages.push_back(
        {std::string(name(each)), make_task, survey_options(options, count, choose), options.stage_timeout});
  }
  auto [attempts, found] = loop::plan_in_stages(stages, stop);
  if (!found) return {std::string(loop::kDefaultStageName), attempts, {}};
  Proposals proposals{found->stage, attempts, {}};
  proposals.ranked = proposals_from(std::move(*found));
  if (foresight == Foresight::two_birds && bird_queue(setting.scene).size() > 1 &&
      proposals.ranked.size() > 1)
    plan_second_bird(proposals, setting, form, options, stop);
  return proposals;
}

}  // namespace skua::birds
