#include "planner/solver/scheduler.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include <fmt/format.h>

#include "support/hash.h"
#include "support/parallel.h"

namespace skua::solver {
namespace {

constexpr Work kShortestTurn = kWorkPerSecond / 2000;
/// Waking the threads takes longer than a shorter turn gains.
constexpr Work kShortestSharedTurn = kWorkPerSecond / 1000;
/// A smaller share of the cost does not count as a gain when it comes to giving up.
constexpr double kLeastGain = 0.001;
/// One subsolver may build on another's last turn, but two could trade small gains for ever.
constexpr int kMostLastTurns = 2;

constexpr auto kIsOnTrial = [](const auto& member) {
  return member.counted.work < member.entry.trial && member.subsolver->wants_turn();
};

}  // namespace

void Scheduler::begin(Phase phase, model::Model& model, const Judge& judge, const Budget& budget) {
  assert(batch_.empty() && "a phase ends between batches");
  std::deque<Member> before = std::exchange(members_, {});
  if (!phase.resumes && (!phase.is_open_ended || phase_.plans_wanted != 1)) before.clear();
  phase_ = std::move(phase);
  allowance_ = {.total = phase_.allowance};
  skipped_ = 0;
  least_charge_ = 0;
  is_concluded_ = false;
  has_run_out_ = false;
  for (const Entry& entry : phase_.entries) {
    if (entry.share == 0) continue;
    const auto known =
        std::ranges::find(before, entry.name, [](const Member& each) { return each.entry.name; });
    if (known != before.end()) {
      Member& member = members_.emplace_back(std::move(*known));
      member.entry = entry;
      member.charge = 0;
      continue;
    }
    const Setting setting{model,
                          judge,
                          pool_.snapshot(),
                          allowance_,
                          budget,
                          options_.parameters,
                          phase_.goal,
                          phase_.plans_wanted,
                          options_.threads,
                          mix_hash(options_.seed, members_.size())};
    members_.push_back({entry, entry.make(setting)});
  }
}

bool Scheduler::is_spell_over() const {
  if (!phase_.spell) return false;
  return pool_.gap() <= options_.parameters.narrow_gap ||
         (allowance_.spent >= std::max(*phase_.spell, 2 * allowance_.gained_at) &&
          std::ranges::none_of(members_, kIsOnTrial));
}

bool Scheduler::is_phase_over() const {
  const bool has_enough =
      phase_.plans_wanted > 1 ? pool_.plans().size() >= phase_.plans_wanted : pool_.is_optimal();
  return has_enough || pool_.is_unsolvable() || is_spell_over() || is_concluded_ ||
         (has_run_out_ && allowance_.spent >= phase_.grace) || allowance_.spent >= allowance_.total ||
         statistics_.expanded >= options_.max_expansions ||
         (phase_.gives_way && phase_.gives_way(allowance_.spent));
}

/// The subsolvers after it in the batch will never run again, so one thread need not run them now.
bool Scheduler::ends_phase_at_once(const Member& member) const {
  const Report& report = member.subsolver->report;
  return phase_.plans_wanted == 0 && !member.subsolver->is_in_turn() &&
         ((report.is_conclusive && report.bound && report.bound->losses.empty()) || !report.plans.empty());
}

std::vector<Scheduler::Member*> Scheduler::find_ready() {
  std::vector<Member*> ready;
  for (Member& member : members_) {
    if (member.subsolver->wants_turn()) ready.push_back(&member);
  }
  if (ready.empty()) return ready;
  const Work soonest =
      std::ranges::min(ready, {}, [](const Member* each) { return each->entry.delay; })->entry.delay;
  skipped_ = std::max(skipped_, soonest - std::min(soonest, allowance_.spent));
  std::erase_if(ready, [&](const Member* each) { return each->entry.delay > allowance_.spent + skipped_; });
  // Waiting earns no credit.
  for (Member* member : ready) member->charge = std::max(member->charge, least_charge_);
  std::ranges::stable_sort(ready, {}, &Member::charge);
  least_charge_ = ready.front()->charge;
  return ready;
}

double Scheduler::share_of(const Member& member) const {
  const auto yield_of = [](const Member& each) { return each.recent_gain / (each.recent_work + 1); };
  const double best_yield = yield_of(*std::ranges::max_element(members_, {}, yield_of));
  const double favour = best_yield > 0 ? options_.parameters.favour * yield_of(member) / best_yield : 0;
  return member.entry.share * member.subsolver->urgency() + favour;
}

Work Scheduler::turn_work() const {
  const Parameters& tuning = options_.parameters;
  const double work = std::min(static_cast<double>(statistics_.work) / tuning.turns_per_doubling,
                               tuning.longest_turn_s * kWorkPerSecond);
  return std::max(kShortestTurn, static_cast<Work>(work));
}

bool Scheduler::draw() {
  assert(batch_.empty() && "a batch is merged before the next is drawn");
  if (!is_phase_over()) batch_ = find_ready();
  const bool is_last = batch_.empty();
  for (Member& member : members_) {
    if (is_last && !pool_.is_optimal() && !member.subsolver->is_finished() &&
        member.subsolver->wants_last_turn() && ++member.last_turns <= kMostLastTurns)
      batch_.push_back(&member);
  }
  if (batch_.empty()) return false;
  is_concluded_ |= is_last;
  const Work work = turn_work();
  if (!is_last && !phase_.is_open_ended) {
    // One that is not due before the first's next turn would get more than its share.
    const Member& first = *batch_.front();
    const double due = first.charge + (phase_.plans_wanted == 1 && first.subsolver->is_midway()
                                           ? 0
                                           : static_cast<double>(work) / share_of(first));
    std::erase_if(batch_, [&](const Member* each) {
      return each != &first && each->charge >= due && !kIsOnTrial(*each);
    });
  }
  batch_.resize(std::min(batch_.size(), static_cast<std::size_t>(options_.parameters.batch_size)));
  allowance_.expansions_left =
      options_.max_expansions - std::min(options_.max_expansions, statistics_.expanded);
  for (Member* member : batch_) {
    member->subsolver->is_last_turn = is_last;
    member->subsolver->begin_turn(work);
    if (!std::exchange(member->has_begun, true))
      member->subsolver->report.log = fmt::format("  {}\n", member->entry.name);
  }
  batch_time_ = {};
  return true;
}

bool Scheduler::is_batch_over() const {
  for (const Member* member : batch_) {
    if (member->failure || ends_phase_at_once(*member)) return true;
    if (member->subsolver->is_in_turn()) return false;
  }
  return true;
}

Work Scheduler::run(Work work) {
  std::vector<Member*> running;
  std::ranges::copy_if(batch_, std::back_inserter(running),
                       [](const Member* each) { return each->subsolver->is_in_turn() && !each->failure; });
  const std::size_t threads =
      std::min(work, turn_work()) < kShortestSharedTurn ? 1 : thread_count(options_.threads);
  if (threads == 1) running.resize(1);
  std::vector<Work> taken(running.size());
  const auto advance = [&](std::size_t i) {
    Subsolver& subsolver = *running[i]->subsolver;
    const Work before = subsolver.statistics.work;
    try {
      subsolver.advance(work / running.size());
    } catch (const InputError&) {
      // Another form of the task may be too large to ground, which must not lose the plan.
      const bool is_needed = pool_.plans().empty() || options_.aim == Aim::optimal;
      if (is_needed) running[i]->failure = std::current_exception();
      subsolver.abandon();
    } catch (...) {
      running[i]->failure = std::current_exception();
    }
    taken[i] = subsolver.statistics.work - before;
  };
  const Stopwatch stopwatch;
  // A search that is alone in its batch has all the threads for itself.
  running.size() == 1 ? advance(0) : run_in_parallel(threads, running.size(), advance);
  batch_time_ += stopwatch.elapsed();
  return std::reduce(taken.begin(), taken.end(), Work{1});
}

void Scheduler::count(Member& member, double cost_before) {
  const Subsolver& subsolver = *member.subsolver;
  const Statistics& now = subsolver.statistics;
  const Statistics before = std::exchange(member.counted, now);
  const Work work = now.work - before.work + 1;
  statistics_.expanded += now.expanded - before.expanded;
  statistics_.stored += now.stored - before.stored;
  statistics_.rejected_plans += now.rejected_plans - before.rejected_plans;
  statistics_.work += work;
  allowance_.spent += work;

  double cost =
      std::min(cost_before, subsolver.report.draft ? subsolver.report.draft->course.cost : HUGE_VAL);
  for (const Solution& each : subsolver.report.plans)
    cost = std::min(cost, pool_.snapshot().ranking.cost_of(each));
  const double gain = std::isinf(cost_before) ? 0 : (cost_before - cost) / (std::abs(cost_before) + 1e-9);
  if (gain > kLeastGain) allowance_.gained_at = allowance_.spent;
  member.unpaid_gain += gain;
  member.unpaid_work += static_cast<double>(work);
  if (subsolver.is_midway() && !phase_.is_open_ended) return;
  const double memory = subsolver.is_midway() ? 1 : options_.parameters.gain_memory;
  member.recent_gain = memory * member.recent_gain + std::exchange(member.unpaid_gain, 0);
  member.recent_work = memory * member.recent_work + member.unpaid_work;
  member.charge += std::exchange(member.unpaid_work, 0) / share_of(member);
}

Scheduler::Merged Scheduler::merge() {
  Merged merged;
  std::vector<Report*> reports;
  Seconds time_aside{};
  const double cost_before = pool_.leading_cost();
  bool is_decided = false;
  for (Member* member : std::exchange(batch_, {})) {
    member->is_dropped = is_decided;
    if (is_decided) continue;
    Report& report = member->subsolver->report;
    count(*member, cost_before);
    reports.push_back(&report);
    time_aside += report.time_aside;
    if (!merged.failure) merged.failure = member->failure;
    is_decided = ends_phase_at_once(*member);
    is_concluded_ |= is_decided;
    has_run_out_ |= report.is_conclusive;
  }
  std::size_t bytes = 0;
  for (const Member& member : members_) bytes += member.counted.peak_state_bytes;
  statistics_.peak_state_bytes = std::max(statistics_.peak_state_bytes, bytes);
  statistics_.search_time += std::max(Seconds(), batch_time_ - time_aside);
  merged.has_new_best = pool_.merge(reports);
  merged.reports.assign(reports.begin(), reports.end());
  return merged;
}

std::vector<std::pair<const search::Search*, const model::Grounding*>> Scheduler::searches() const {
  std::vector<std::pair<const search::Search*, const model::Grounding*>> searches;
  for (const Member& member : members_) {
    const auto latest = member.subsolver->latest_search();
    if (latest.first != nullptr && !member.is_dropped) searches.push_back(latest);
  }
  return searches;
}

}  // namespace skua::solver
