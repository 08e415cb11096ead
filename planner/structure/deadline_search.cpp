#include "planner/structure/deadline_search.h"

#include <set>

namespace skua::structure {

DeadlineSearch::DeadlineSearch(const RelaxedProject& project)
    : project_(project),
      predecessors_(project.heads.size()),
      pairs_of_(project.heads.size()),
      failures_(project.heads.size(), 1),
      is_changed_(project.heads.size()) {
  for (Job job = 0; job < project.heads.size(); ++job) {
    for (const Job later : project.successors[job]) predecessors_[later].push_back(job);
  }
  std::set<std::pair<Job, Job>> known;
  for (const RelaxedProject::Pool& pool : project.pools) {
    bool is_disjunctive = true;
    for (const auto& [one, amount] : pool.users) {
      for (const auto& [other, more] : pool.users) {
        if (other >= one) break;
        is_disjunctive &= amount + more > pool.capacity;
        if (amount + more <= pool.capacity || !known.emplace(one, other).second) continue;
        pairs_of_[one].push_back(pairs_.size());
        pairs_of_[other].push_back(pairs_.size());
        pairs_.push_back({one, other});
      }
    }
    if (!is_disjunctive) cumulatives_.push_back(&pool);
  }
}

void DeadlineSearch::begin(Ticks deadline) {
  undo(0);
  decisions_.clear();
  earliest_ = project_.heads;
  latest_.resize(earliest_.size());
  has_failed_ = false;
  for (Job job = 0; job < earliest_.size(); ++job) {
    latest_[job] = deadline - project_.tails[job] - project_.durations[job];
    has_failed_ |= latest_[job] < earliest_[job];
    changed_.push_back(job);
    is_changed_[job] = true;
  }
  has_failed_ = has_failed_ || !propagate();
  until_restart_ = restart_interval_ = 100;
}

void DeadlineSearch::set(Ticks& place, Ticks value) {
  trail_.emplace_back(&place, std::exchange(place, value));
}

void DeadlineSearch::undo(std::size_t trail_size) {
  for (; trail_.size() > trail_size; trail_.pop_back()) *trail_.back().first = trail_.back().second;
  for (const Job job : changed_) is_changed_[job] = false;
  changed_.clear();
}

bool DeadlineSearch::raise(Job job, Ticks earliest) {
  if (earliest <= earliest_[job]) return true;
  set(earliest_[job], earliest);
  if (!is_changed_[job]) changed_.push_back(job);
  is_changed_[job] = true;
  return earliest <= latest_[job];
}

bool DeadlineSearch::lower(Job job, Ticks latest) {
  if (latest >= latest_[job]) return true;
  set(latest_[job], latest);
  if (!is_changed_[job]) changed_.push_back(job);
  is_changed_[job] = true;
  return latest >= earliest_[job];
}

bool DeadlineSearch::precede(Job first, Job second) {
  const Ticks duration = project_.durations[first];
  return raise(second, earliest_[first] + duration) && lower(first, latest_[second] - duration);
}

bool DeadlineSearch::propagate(Pair& pair) {
  if (pair.order == 0) {
    if (earliest_[pair.one] + project_.durations[pair.one] > latest_[pair.other]) {
      set(pair.order, -1);
    } else if (earliest_[pair.other] + project_.durations[pair.other] > latest_[pair.one]) {
      set(pair.order, 1);
    } else {
      return true;
    }
  }
  if (pair.order > 0 ? precede(pair.one, pair.other) : precede(pair.other, pair.one)) return true;
  ++pair.failures;
  ++failures_[pair.one];
  ++failures_[pair.other];
  return false;
}

bool DeadlineSearch::propagate_orders() {
  while (!changed_.empty()) {
    const Job job = changed_.front();
    changed_.pop_front();
    is_changed_[job] = false;
    work += 2 + (pairs_of_[job].size() + project_.successors[job].size()) / 2;
    if (!std::ranges::all_of(project_.successors[job], [&](Job later) { return precede(job, later); }) ||
        !std::ranges::all_of(predecessors_[job], [&](Job earlier) { return precede(earlier, job); }) ||
        !std::ranges::all_of(pairs_of_[job], [&](std::size_t pair) { return propagate(pairs_[pair]); }))
      return false;
  }
  return true;
}

/// What is in use from each time on, if each job runs from its start here to its earliest end.
void DeadlineSearch::find_profile(const RelaxedProject::Pool& pool, const std::vector<Ticks>& starts) {
  profile_.clear();
  for (const auto& [job, amount] : pool.users) {
    const Ticks end = earliest_[job] + project_.durations[job];
    if (starts[job] >= end) continue;
    profile_.emplace_back(starts[job], amount);
    profile_.emplace_back(end, -amount);
  }
  std::ranges::sort(profile_);
  std::size_t count = 0;
  double used = 0;
  for (std::size_t i = 0; i < profile_.size(); ++i) {
    used += profile_[i].second;
    if (i + 1 == profile_.size() || profile_[i + 1].first != profile_[i].first)
      profile_[count++] = {profile_[i].first, used};
  }
  work += pool.users.size() + 3 * profile_.size();
  profile_.resize(count);
}

/// Time-tabling: no job may start where it would not fit beside what the others are sure to use.
bool DeadlineSearch::propagate(const RelaxedProject::Pool& pool) {
  find_profile(pool, latest_);
  for (const auto& [job, amount] : pool.users) {
    const Ticks duration = project_.durations[job];
    const Ticks sure_from = latest_[job];
    const Ticks sure_to = earliest_[job] + duration;
    const auto blocks = [&, amount = amount, job = job](std::size_t i) {
      const bool is_own = profile_[i].first >= sure_from && profile_[i].first < sure_to;
      return profile_[i].second + (is_own ? 0 : amount) > pool.capacity + 1e-9 &&
             profile_[i + 1].first > earliest_[job] && profile_[i].first < latest_[job] + duration;
    };
    bool fits = true;
    for (std::size_t i = 0; fits && i + 1 < profile_.size() && profile_[i].first < earliest_[job] + duration;
         ++i)
      fits = !blocks(i) || raise(job, profile_[i + 1].first);
    for (std::size_t i = profile_.size(); fits && i-- > 1 && profile_[i].first > latest_[job];)
      fits = !blocks(i - 1) || lower(job, profile_[i - 1].first - duration);
    work += 1 + profile_.size() / 4;
    if (fits) continue;
    ++failures_[job];
    return false;
  }
  return true;
}

bool DeadlineSearch::propagate() {
  do {
    if (!propagate_orders() || !std::ranges::all_of(cumulatives_, [&](const RelaxedProject::Pool* pool) {
          return propagate(*pool);
        }))
      return false;
  } while (!changed_.empty());
  return true;
}

std::optional<DeadlineSearch::Decision> DeadlineSearch::choose_pair() {
  Pair* chosen = nullptr;
  double least = HUGE_VAL;
  const auto room = [&](Job first, Job second) {
    return latest_[second] - earliest_[first] - project_.durations[first];
  };
  for (Pair& pair : pairs_) {
    if (pair.order != 0) continue;
    const auto size = static_cast<double>(latest_[pair.one] - earliest_[pair.one] + latest_[pair.other] -
                                          earliest_[pair.other] + 2);
    if (size >= least * pair.failures) continue;
    least = size / pair.failures;
    chosen = &pair;
  }
  work += pairs_.size() / 4;
  if (chosen == nullptr) return std::nullopt;
  return Decision{.pair = chosen,
                  .value = room(chosen->one, chosen->other) >= room(chosen->other, chosen->one) ? 1 : -1};
}

/// Halves the starts of a job that takes part in an overload when all start as early as they can.
std::optional<DeadlineSearch::Decision> DeadlineSearch::choose_start() {
  std::optional<Decision> chosen;
  double least = HUGE_VAL;
  for (const RelaxedProject::Pool* pool : cumulatives_) {
    find_profile(*pool, earliest_);
    std::erase_if(profile_, [&](const auto& piece) { return piece.second <= pool->capacity + 1e-9; });
    for (const auto& [job, amount] : pool->users) {
      const auto next =
          std::ranges::lower_bound(profile_, earliest_[job], {}, &std::pair<Ticks, double>::first);
      const Ticks room = latest_[job] - earliest_[job];
      const double size = static_cast<double>(room) / failures_[job];
      if (room == 0 || size >= least || next == profile_.end() ||
          next->first >= earliest_[job] + project_.durations[job])
        continue;
      least = size;
      chosen = {.job = job, .value = earliest_[job] + room / 2};
    }
  }
  return chosen;
}

bool DeadlineSearch::take(const Decision& decision, bool is_negated) {
  if (decision.pair == nullptr)
    return (is_negated ? raise(decision.job, decision.value + 1) : lower(decision.job, decision.value)) &&
           propagate();
  set(decision.pair->order, is_negated ? -decision.value : decision.value);
  return propagate(*decision.pair) && propagate();
}

DeadlineSearch::Answer DeadlineSearch::step() {
  work += 10;
  if (has_failed_) {
    if (decisions_.empty()) return Answer::refuted;
    const Decision last = decisions_.back();
    decisions_.pop_back();
    undo(last.trail_size);
    has_failed_ = !take(last, true);
    until_restart_ -= std::min<std::size_t>(1, until_restart_);
    return Answer::unknown;
  }
  // The first decisions were made before it was known where the trouble lies.
  if (until_restart_ == 0 && !decisions_.empty()) {
    undo(decisions_.front().trail_size);
    decisions_.clear();
    until_restart_ = restart_interval_ *= 2;
  }
  std::optional<Decision> decision = choose_pair();
  if (!decision) decision = choose_start();
  if (!decision) return Answer::met;
  decision->trail_size = trail_.size();
  decisions_.push_back(*decision);
  has_failed_ = !take(*decision, false);
  return Answer::unknown;
}

}  // namespace skua::structure
