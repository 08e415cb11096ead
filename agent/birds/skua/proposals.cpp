#include "agent/birds/skua/proposals.h"

#include <algorithm>
#include <numeric>

#include "agent/birds/aiming.h"
#include "agent/birds/shot_reader.h"
#include "agent/loop/enumeration.h"

namespace skua::birds {
namespace {

constexpr std::size_t kOpenings = 4;
constexpr double kAlikeDeg = 2;
constexpr double kOwnShare = 0.45;
constexpr double kShareOfSecondBird = 0.8;
constexpr double kAlikeTapU = 0.6;

bool are_near(const Prospect& a, const Prospect& b, double within_deg, double within_u) {
  return std::abs(a.shot.angle_deg - b.shot.angle_deg) < within_deg && a.shot.power == b.shot.power &&
         a.shot.tap_s.has_value() == b.shot.tap_s.has_value() && std::abs(a.tap_x - b.tap_x) < within_u;
}

/// Weighs in each shot's neighbours, since the middle of a good range survives errors that its edge does not.
void allow_for_errors(std::vector<Prospect>& entries) {
  constexpr double kNeighbourDeg = 1.01;
  for (Prospect& entry : entries) {
    std::array<double, 2> sides{};
    double count = 0;
    for (const Prospect& other : entries) {
      if (are_near(entry, other, 3 * kNeighbourDeg, 2 * kAlikeTapU))
        entry.wide_harm += (other.harm - entry.wide_harm) / ++count;
      if (!are_near(entry, other, kNeighbourDeg, 0.2) || other.shot.angle_deg == entry.shot.angle_deg)
        continue;
      double& side = sides[other.shot.angle_deg > entry.shot.angle_deg ? 1 : 0];
      side = side == 0 ? other.harm : (side + other.harm) / 2;
    }
    entry.safe_harm = kOwnShare * entry.harm + (1 - kOwnShare) * (sides[0] + sides[1]) / 2;
  }
}

/// Each shot that is taken lowers those like it, so that the list covers different ideas.
std::vector<std::size_t> shortlist(std::vector<Prospect> entries, const Listing& listing) {
  constexpr double kNearbyShare = 0.8;
  std::vector<std::size_t> order;
  while (order.size() < listing.count && !entries.empty()) {
    const auto best = std::ranges::max_element(entries, {}, &Prospect::safe_harm);
    if (best->safe_harm <= 0) break;
    order.push_back(static_cast<std::size_t>(best - entries.begin()));
    for (Prospect& other : entries) {
      if (std::abs(other.shot.angle_deg - best->shot.angle_deg) < 3 * kAlikeDeg)
        other.safe_harm *= kNearbyShare;
      if (are_near(*best, other, kAlikeDeg, kAlikeTapU)) other.safe_harm *= listing.share_of_alike;
    }
    best->safe_harm = 0;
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

auto enumerating(const AgentOptions& options, std::size_t count, loop::Shortlist choose) {
  return [count, choose = std::move(choose), threads = options.threads](const pddl::Task& task,
                                                                        const Budget& budget) {
    return loop::enumerate_plans(task, count, choose, threads, budget);
  };
}

std::vector<Proposal> proposals_from(loop::StagedPlan found, const std::vector<Prospect>& surveyed) {
  const auto task = std::make_shared<const pddl::Task>(std::move(found.task));
  const ShotReader reader(*task);
  found.alternatives.insert(found.alternatives.begin(), {std::move(found.plan), found.metric});
  std::vector<Proposal> proposals;
  for (solver::Solution& solution : found.alternatives) {
    const std::optional<Shot> shot = reader.first_shot(solution.plan);
    if (!shot) continue;
    const double harm = solution.metric.value_or(0);
    const auto known = std::ranges::find(surveyed, *shot, &Prospect::shot);
    const Prospect prospect = known != surveyed.end() ? *known : Prospect{*shot, 0, harm, harm, harm};
    proposals.push_back({prospect, task, std::move(solution.plan), prospect.safe_harm});
  }
  return proposals;
}

}  // namespace

void plan_second_bird(Proposals& proposals, const detailed::Setting& setting, const AgentOptions& options,
                      const std::stop_token& stop) {
  std::vector<Proposal>& ranked = proposals.ranked;
  if (bird_queue(setting.scene).size() < 2 || ranked.size() < 2) return;
  std::vector<Shot> openings;
  for (std::size_t i = 0; i < std::min(kOpenings, ranked.size()); ++i) openings.push_back(ranked[i].shot);
  const loop::Stage stage{proposals.stage,
                          [&] { return detailed::to_task(setting, proposals.form, openings); },
                          enumerating(options, openings.size(), one_for_each_opening),
                          options.stage_timeout - proposals.attempts.back().time};
  loop::Deliberation deliberation = loop::plan_in_stages({&stage, 1}, stop);
  proposals.attempts.back().time += deliberation.attempts.back().time;
  if (!deliberation.found) return;
  const std::vector<Proposal> pairs = proposals_from(std::move(*deliberation.found), {});
  for (std::size_t i = 0; i < openings.size(); ++i) {
    const auto pair = std::ranges::find_if(pairs, [&](const Proposal& each) {
      return each.task->problem.objects[ShotReader::first_release(each.plan)->arguments.at(1)].name ==
             "opening-" + std::to_string(i + 1);
    });
    if (pair == pairs.end()) continue;
    ranked[i].merit += kShareOfSecondBird * (pair->harm - ranked[i].harm);
    ranked[i].harm = pair->harm;
    ranked[i].task = pair->task;
    ranked[i].plan = pair->plan;
  }
  std::ranges::stable_sort(std::span(ranked).first(openings.size()), std::greater<>(), &Proposal::merit);
}

Proposals propose(const detailed::Setting& setting, const AgentOptions& options, const Listing& listing,
                  const std::stop_token& stop) {
  const Ballistics ballistics(setting.scene, setting.rules);
  std::optional<ShotReader> reader;
  ProblemForm form{};
  std::vector<Prospect> entries;
  const auto choose = [&](const std::vector<solver::Solution>& plans) {
    entries.clear();
    for (const solver::Solution& solution : plans) {
      const Shot shot = reader->first_shot(solution.plan).value_or(Shot{});
      entries.push_back(
          {shot, shot.tap_s ? ballistics.position(shot, *shot.tap_s).x : 0, solution.metric.value_or(0)});
    }
    allow_for_errors(entries);
    return shortlist(entries, listing);
  };
  std::vector<loop::Stage> stages;
  for (const ProblemForm each : {ProblemForm::single_shot, ProblemForm::no_blocks}) {
    const auto make_task = [&, each] {
      pddl::Task task = detailed::to_task(setting, form = each);
      reader.emplace(task);
      return task;
    };
    stages.push_back({std::string(name(each)), make_task, enumerating(options, listing.count, choose),
                      options.stage_timeout});
  }
  auto [attempts, found] = loop::plan_in_stages(stages, stop);
  if (!found) return {std::string(loop::kDefaultStageName), attempts};
  return {found->stage, attempts, proposals_from(std::move(*found), entries), entries, form};
}

}  // namespace skua::birds
