#include "planner/optimal/guide.h"

#include <cassert>

#include <fmt/format.h>

namespace skua::optimal {

Guide::Guide(const dynamics::CompiledTask& task, Work effort, const Budget& budget, Work& work)
    : effort_(effort),
      budget_(budget),
      work_(work),
      task_(task.source, budget),
      simulator_(task, {}, std::nullopt, budget) {
  assert(StepTask::can_hold(task.source) && "its actions have costs");
  work_ += StepTask::kWorkPerPart * task_.size;
  cuts_.emplace(task_, budget_, work_);
}

void Guide::prepare(const Sample& start) {
  assert(!databases_ && "it is prepared once");
  mutexes_ = Mutexes(task_, effort_, budget_, work_);
  if (std::ranges::any_of(task_.steps, &Step::is_useless)) cuts_.emplace(task_, budget_, work_);
  orbits_ = Orbits(task_, simulator_.task().layout, effort_, budget_, work_);
  databases_.emplace(task_, mutexes_, simulator_, start, budget_, work_);
  if (!potentials_.emplace(task_, effort_, budget_, work_).suits_task()) potentials_.reset();
  if (StubbornSets::can_hold(task_.source)) stubborn_sets_.emplace(task_, work_);
}

void Guide::learn(const std::vector<Sample>& samples, Work effort) {
  assert(databases_ && "it is prepared first");
  databases_->learn(samples, effort);
  ++version_;
}

double Guide::quick_estimate(StateView state) {
  if (mutexes_.is_dead_end(state, work_)) return HUGE_VAL;
  return task_.rounded_up(
      std::max(databases_ ? databases_->estimate(state) : 0, potentials_ ? potentials_->estimate(state) : 0));
}

// A program that brings nothing puts the next off by some times its own work.
bool Guide::solves_program(StateView state, Care care, double known) {
  constexpr Work kPauseIfQuick = 40;
  constexpr Work kLongestPause = 20;
  const Work before = work_;
  if (!potentials_ || before < next_program_at_[index(care)]) return false;
  const bool has_helped = potentials_->learn(state, known);
  failed_programs_ = has_helped ? 0 : failed_programs_ + 1;
  const Work pause = care == Care::quick ? kPauseIfQuick : std::min(kLongestPause, failed_programs_ / 8);
  next_program_at_[index(care)] = work_ + pause * (work_ - before);
  version_ += has_helped ? 1 : 0;
  return has_helped;
}

double Guide::careful_estimate(StateView state, Care care, double known) {
  if (solves_program(state, care, known)) known = std::max(known, quick_estimate(state));
  if (care == Care::quick || !cuts_) return known;
  return std::max(known, task_.rounded_up(cuts_->estimate(state, effort_)));
}

void Guide::prune(StateView state, bool is_goal, std::vector<ActionId>& actions) {
  // Stubborn sets take time at every state, and in most tasks they drop next to nothing.
  constexpr std::size_t kPruningsPerTrial = 500;
  constexpr double kMostKept = 0.9;
  std::erase_if(actions, [&](ActionId id) { return task_.steps[id].is_useless; });
  if (!stubborn_sets_ || is_goal) return;
  moves_before_ += actions.size();
  stubborn_sets_->prune(state, actions);
  moves_after_ += actions.size();
  if (++prunings_ % kPruningsPerTrial == 0 &&
      static_cast<double>(moves_after_) > kMostKept * static_cast<double>(moves_before_))
    stubborn_sets_.reset();
}

std::string Guide::describe() const {
  return fmt::format("{} useless actions, {} symmetries, {} tables{}{}",
                     std::ranges::count_if(task_.steps, &Step::is_useless), orbits_.generator_count(),
                     databases_ ? databases_->table_count() : 0, potentials_ ? ", potentials" : "",
                     stubborn_sets_ ? ", stubborn sets" : "");
}

}  // namespace skua::optimal
