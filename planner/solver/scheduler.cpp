#include "planner/solver/scheduler.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "support/hash.h"
#include "support/parallel.h"

namespace skua::solver {
namespace {

constexpr Work kShortestTurn = kWorkPerSecond / 2000;
/// Waking the threads takes longer than a shorter turn gains.
constexpr Work kShortestSharedTurn = kWorkPerSecond / 1000;
constexpr Work kLongestSlice = kWorkPerSecond / 250;
/// A smaller share of the cost does not count as a gain when it comes to giving up.
constexpr double kLeastGain = 0.001;
/// One subsolver may build on another's last turn, but two could trade small gains for ever.
constexpr int kMostLastTurns = 2;

constexpr auto kNameOf = [](const auto& member) { return member.entry.name; };
constexpr auto kIsRunning = [](const auto* member) {
  return member->subsolver->is_in_turn() && !member->failure;
};
constexpr auto kIsOnTrial = [](const auto& member) {
  return member.counted.work < member.entry.trial && member.subsolver->wants_turn();
};

}  // namespace

void Scheduler::begin(Phase phase, model::Model& model, const Judge& judge, const Budget& budget) {
  assert(batch_.empty() && "a phase ends between batches");
  std::deque<Member> before = std::exchange(members_, {});
  if (!phase.resumes || phase.plans_wanted != phase_.plans_wanted) before.clear();
  phase_ = std::move(phase);
  allowance_ = {.total = phase_.allowance};
  skipped_ = 0;
  least_charge_ = 0;
  is_concluded_ = false;
  has_run_out_ = false;
  const auto make = [&](const Entry& entry) {
    return entry.make({model, judge, pool_.snapshot(), allowance_, budget, options_.parameters, phase_.goal,
                       phase_.plans_wanted, options_.threads, mix_hash(options_.seed, members_.size())});
  };
  std::erase_if(phase_.entries, [](const Entry& entry) { return entry.share == 0; });
  for (const Entry& entry : phase_.entries) {
    const auto known = std::ranges::find(before, entry.name, kNameOf);
    Member& member =
        members_.emplace_back(known != before.end() ? std::move(*known) : Member{entry, make(entry)});
    member.entry = entry;
    member.charge = 0;
  }
  for (const Entry& entry : phase_.entries) {
    if (entry.has_twin) members_.push_back({entry, make(entry), true});
  }
}

Work Scheduler::end_of_spell() const {
  return phase_.spell ? std::max(*phase_.spell, 2 * allowance_.gained_at) : Allowance::kEndless;
}

bool Scheduler::is_spell_over() const {
  return phase_.spell && (pool_.gap() <= options_.parameters.narrow_gap ||
                          (allowance_.spent >= end_of_spell() && std::ranges::none_of(members_, kIsOnTrial)));
}

bool Scheduler::is_phase_over() const {
  const bool has_enough =
      phase_.plans_wanted > 1 ? pool_.plans().size() >= phase_.plans_wanted : pool_.is_optimal();
  return has_enough || pool_.is_unsolvable() || is_spell_over() || is_concluded_ ||
         (has_run_out_ && allowance_.spent >= phase_.grace) || allowance_.spent >= allowance_.total ||
         statistics_.expanded >= options_.max_expansions ||
         (phase_.gives_way && phase_.gives_way(allowance_.spent, statistics_));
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
    if (!member.is_twin && member.subsolver->wants_turn()) ready.push_back(&member);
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
  // Whichever of two twins has found the best plan, they share what that earns.
  double urgency = 0;
  for (const Member& each : members_) {
    if (each.entry.name == member.entry.name) urgency = std::max(urgency, each.subsolver->urgency());
  }
  return member.entry.share * urgency + favour;
}

Work Scheduler::turn_work() const {
  const Parameters& tuning = options_.parameters;
  const double work = std::min(static_cast<double>(statistics_.work) / tuning.turns_per_doubling,
                               tuning.longest_turn_s * kWorkPerSecond);
  return std::max(kShortestTurn, static_cast<Work>(work));
}

/// The threads wait for each other after a batch, and more turns even out better. But a search for a first
/// plan may end at any turn, and a short phase must not overrun.
std::size_t Scheduler::turns_per_batch() const {
  const Parameters& tuning = options_.parameters;
  if (phase_.plans_wanted != 1) return static_cast<std::size_t>(tuning.batch_size);
  auto work = static_cast<Work>(static_cast<double>(statistics_.work) / tuning.batches_per_doubling);
  for (const Work end : {allowance_.total, end_of_spell()}) {
    if (end > allowance_.spent) work = std::min(work, end - allowance_.spent);
  }
  const std::size_t pairs = std::min(work / turn_work(), static_cast<std::size_t>(tuning.longest_batch)) / 2;
  return std::max(2 * pairs, static_cast<std::size_t>(tuning.batch_size));
}

/// Null unless it has one, and has itself worked long enough for that to be worth starting.
Scheduler::Member* Scheduler::twin_of(const Member& member) {
  if (static_cast<double>(member.counted.work) < options_.parameters.twin_delay_s * kWorkPerSecond)
    return nullptr;
  const auto twin = std::ranges::find_if(members_, [&](const Member& each) {
    return each.is_twin && each.entry.name == member.entry.name && each.subsolver->wants_turn();
  });
  return twin == members_.end() ? nullptr : &*twin;
}

void Scheduler::deal_turns(const std::vector<Member*>& ready) {
  const std::size_t turns = turns_per_batch();
  const std::size_t half = (turns + 1) / 2;
  const bool is_improving = phase_.plans_wanted == 1;
  const auto next_charge = [&, work = static_cast<double>(turn_work())](const Member* each) {
    const bool pays_later = is_improving && !phase_.is_open_ended() && each->subsolver->is_midway();
    if (each->turns >= half && phase_.is_open_ended()) return HUGE_VAL;
    return each->charge + (pays_later ? 0 : static_cast<double>(each->turns) * work / share_of(*each));
  };
  for (std::size_t i = 0; i < turns; ++i) {
    Member* next = std::ranges::min(ready, {}, next_charge);
    const auto on_trial = std::ranges::find_if(
        ready, [&](const Member* each) { return each->turns < half && kIsOnTrial(*each); });
    if (next->turns >= half && on_trial != ready.end()) next = *on_trial;
    if (next->turns > 0 && !is_improving) break;
    if (next->turns++ == 0) batch_.push_back(next);
  }
  Member* const leader = std::ranges::max(batch_, {}, &Member::turns);
  if (Member* const twin = leader->turns > half ? twin_of(*leader) : nullptr) {
    twin->turns = leader->turns - half;
    leader->turns = half;
    batch_.push_back(twin);
  }
}

void Scheduler::deal_last_turns() {
  if (pool_.is_optimal()) return;
  for (Member& member : members_) {
    if (member.subsolver->is_finished() || !member.subsolver->wants_last_turn() ||
        ++member.last_turns > kMostLastTurns ||
        static_cast<double>(batch_.size()) >= options_.parameters.batch_size)
      continue;
    member.turns = 1;
    batch_.push_back(&member);
  }
}

bool Scheduler::draw() {
  assert(batch_.empty() && "a batch is merged before the next is drawn");
  for (Member& member : members_) member.turns = 0;
  const std::vector<Member*> ready = is_phase_over() ? std::vector<Member*>() : find_ready();
  const bool is_last = ready.empty();
  is_last ? deal_last_turns() : deal_turns(ready);
  if (batch_.empty()) return false;
  is_concluded_ |= is_last;
  allowance_.expansions_left =
      options_.max_expansions - std::min(options_.max_expansions, statistics_.expanded);
  for (Member* member : batch_) {
    member->subsolver->is_last_turn = is_last;
    member->subsolver->begin_turn(member->turns * turn_work());
    if (!std::exchange(member->has_begun, true) && !member->is_twin)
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

Work Scheduler::advance(Member& member, Work work) {
  Subsolver& subsolver = *member.subsolver;
  const Work before = subsolver.statistics.work;
  const Stopwatch stopwatch;
  try {
    subsolver.advance(work);
  } catch (const InputError&) {
    // Another form of the task may be too large to ground, which must not lose the plan.
    const bool is_needed = pool_.plans().empty() || options_.aim == Aim::optimal;
    if (is_needed) member.failure = std::current_exception();
    subsolver.abandon();
  } catch (...) {
    member.failure = std::current_exception();
  }
  member.time += stopwatch.elapsed();
  return subsolver.statistics.work - before + 1;
}

/// Each thread takes a slice of the turn that has longest to go, so that the turns end together.
Work Scheduler::run_side_by_side(std::vector<Member*> waiting, std::size_t threads, Work work) {
  const auto time_left = [](const Member* each) {
    const Subsolver& subsolver = *each->subsolver;
    // One that has not worked yet may have much to prepare.
    if (subsolver.statistics.work == 0) return HUGE_VAL;
    return each->time.count() * static_cast<double>(subsolver.work_left()) /
           static_cast<double>(subsolver.statistics.work);
  };
  const Work slice = std::min(kLongestSlice, work / waiting.size());
  Work spent = 0;
  std::mutex mutex;
  run_in_parallel(threads, std::min(threads, waiting.size()), [&](std::size_t /*thread*/) {
    std::unique_lock lock(mutex);
    while (!waiting.empty() && spent < work) {
      Member* const member = std::ranges::max(waiting, {}, time_left);
      std::erase(waiting, member);
      lock.unlock();
      const Work taken = advance(*member, slice);
      lock.lock();
      spent += taken;
      if (kIsRunning(member)) waiting.push_back(member);
    }
  });
  return spent;
}

Work Scheduler::run(Work work) {
  std::vector<Member*> running;
  std::ranges::copy_if(batch_, std::back_inserter(running), kIsRunning);
  const std::size_t threads =
      std::min(work, turn_work()) < kShortestSharedTurn ? 1 : thread_count(options_.threads);
  const Stopwatch stopwatch;
  // A search that is alone in its batch has all the threads for itself.
  const Work spent = threads == 1 || running.size() == 1 ? advance(*running.front(), work)
                                                         : run_side_by_side(running, threads, work);
  batch_time_ += stopwatch.elapsed();
  return spent;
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
  Member& payer = member.is_twin ? *std::ranges::find(members_, member.entry.name, kNameOf) : member;
  payer.unpaid_gain += gain;
  payer.unpaid_work += static_cast<double>(work);
  if (subsolver.is_midway() && !phase_.is_open_ended()) return;
  const double memory = subsolver.is_midway() ? 1 : std::pow(options_.parameters.gain_memory, member.turns);
  payer.recent_gain = memory * payer.recent_gain + std::exchange(payer.unpaid_gain, 0);
  payer.recent_work = memory * payer.recent_work + payer.unpaid_work;
  payer.charge += std::exchange(payer.unpaid_work, 0) / share_of(payer);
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
