#include "planner/slots/search.h"

#include <algorithm>

namespace skua::slots {
namespace {

constexpr std::size_t kMostDecisions = 30'000;
constexpr std::size_t kMostPoints = 5000;
constexpr std::size_t kMostDecisionsAtOnce = 3000;
constexpr double kNoShortfall = 1e-6;
constexpr double kHighestPenalty = 1e7;
constexpr double kFirstSize = 200;
constexpr double kLeastSize = 8;
constexpr Work kWorkForWhole = kWorkPerSecond / 3;
constexpr Work kWorkForPart = kWorkPerSecond / 100;
constexpr std::size_t kLeastPatience = 25;

}  // namespace

void Search::Size::adapt(bool was_closed) {
  const double factor = 1 + 1 / std::sqrt(++calls + 1);
  share = was_closed ? std::min(share * factor, 1 - (1 - share) / factor)
                     : std::max(share / factor, 1 - (1 - share) * factor);
}

Search::Search(const Task& task, Grid::Shape shape, double penalty, std::uint64_t seed, const Budget& budget)
    : task_(task), budget_(budget), penalty_(penalty), random_(seed) {
  start_afresh(shape);
}

bool Search::use_grid(Grid::Shape shape) {
  if (shape.horizon > shape.step * kMostPoints || shape.step < 10 * task_.epsilon) return false;
  auto grid = std::make_unique<Grid>(task_, shape, kMostDecisions, budget_);
  work_ += task_.actions.size() * 10 * (task_.epochs.size() + grid->times.size());
  if (grid->decisions.size() > kMostDecisions || grid->decisions.empty()) return false;
  choices_ = grid->take_over(grid_ ? *grid_ : *grid, grid_ ? choices_ : Choices(grid->decisions.size(), 0));
  grid_ = std::move(grid);
  neighbourhoods_.emplace(task_, *grid_);
  sizes_.fill({std::min(0.5, kFirstSize / static_cast<double>(grid_->decisions.size()))});
  failures_ = 0;
  is_solved_ = false;
  return true;
}

void Search::start_afresh(Grid::Shape shape) {
  constexpr int kMostCoarsenings = 3;
  attempt_.reset();
  annealing_.reset();
  grid_.reset();
  cost_ = HUGE_VAL;
  is_feasible_ = false;
  for (int i = 0; i <= kMostCoarsenings && !use_grid(shape); ++i) shape.step *= 2;
  if (grid_ && !begin_annealing(1) && grid_->decisions.size() <= kMostDecisionsAtOnce)
    begin(grid_->all_decisions(), std::nullopt, kWorkForWhole);
}

bool Search::begin_annealing(double heat) {
  constexpr Work kWorkPerDecision = 40'000;
  const Work length = std::min(kWorkPerDecision * grid_->decisions.size(), 2 * kWorkForWhole) * ++annealings_;
  annealing_ = Annealing::make(task_, *grid_, choices_, heat, length, random_.below(SIZE_MAX), work_);
  annealing_length_ = annealing_ ? length : 0;
  return annealing_ != nullptr;
}

bool Search::consider(const Choices& found) {
  const std::optional<Encoding> encoding = encode(task_, *grid_, found, {}, penalty_, work_);
  if (!encoding) return false;
  lp::BranchAndBound program(encoding->program, lp::BranchAndBound::Aim::solutions, cost_, work_);
  for (const Work ends_at = work_ + kWorkForWhole;
       !program.is_closed() && !program.best() && work_ < ends_at;)
    program.step(work_);
  const std::optional<IdVector<lp::Column, double>>& values = program.best();
  const bool is_feasible = values && encoding->shortfall.at(*values) < kNoShortfall;
  if (!values || (is_feasible_ && !is_feasible)) return false;
  choices_ = found;
  cost_ = program.best_cost();
  is_feasible_ = is_feasible;
  return true;
}

void Search::conclude_annealing() {
  if (consider(annealing_->result())) gained_at_ = work_;
  annealed_at_ = work_;
  annealing_.reset();
}

void Search::take_more_care() {
  if (!grid_) return;
  Grid::Shape shape = grid_->shape;
  std::exchange(shape.is_cautious, true) ? grid_.reset() : start_afresh(shape);
}

void Search::begin(std::span<const DecisionId> free, std::optional<Neighbourhoods::Kind> kind,
                   Work allowance) {
  const bool is_strict = is_feasible_ || !kind;
  std::optional<Encoding> encoding =
      encode(task_, *grid_, choices_, free, is_strict ? std::nullopt : std::optional(penalty_), work_);
  if (!encoding) return grid_.reset();
  // Another solution of the same cost may lead further.
  const double cutoff = cost_ + 1e-7 * (1 + std::abs(cost_));
  attempt_ = std::make_unique<Attempt>(Attempt{
      std::move(encoding->free), std::move(encoding->shortfall),
      lp::BranchAndBound(std::move(encoding->program), lp::BranchAndBound::Aim::solutions, cutoff, work_),
      kind, work_ + allowance});
}

void Search::learn_from(const pddl::Plan& plan) {
  // An attempt at a part rests on the other choices.
  if (grid_ && consider(choices_of(task_, *grid_, plan))) attempt_.reset();
}

void Search::weigh_again() {
  cost_ = HUGE_VAL;
  is_feasible_ = false;
  if (!consider(choices_)) choices_ = Choices(choices_.size());
}

bool Search::refine() {
  Grid::Shape finer = grid_->shape;
  finer.step /= 2;
  failures_ = 0;
  if (!use_grid(finer)) return false;
  // What is rounded to the grid may come out otherwise on a finer one.
  weigh_again();
  return true;
}

void Search::anneal_again() {
  constexpr double kGentle = 0.7;
  const bool is_finer = Annealing::can_hold(2 * grid_->decisions.size(), 2 * grid_->times.size()) &&
                        annealings_ % 2 == 1 && refine();
  begin_annealing(is_finer ? kGentle : 1);
}

void Search::begin_next() {
  const auto patience = kLeastPatience + static_cast<std::size_t>(10 / sizes_.front().share);
  // Programs get as much work as annealing only if they go on gaining.
  if (!is_solved_ && annealing_length_ > 0 &&
      work_ - annealed_at_ > annealing_length_ / (gained_at_ > annealed_at_ ? 1 : 4))
    return anneal_again();
  if (!is_feasible_ && failures_ > patience && penalty_ < kHighestPenalty) {
    penalty_ *= 10;
    weigh_again();
  }
  if ((is_solved_ || failures_ > patience) && !refine() && is_solved_) return grid_.reset();
  const std::size_t kind = attempts_++ % Neighbourhoods::kKinds;
  const auto size = static_cast<std::size_t>(
      std::max(kLeastSize, std::ceil(sizes_[kind].share * static_cast<double>(grid_->decisions.size()))));
  const auto drawn = static_cast<Neighbourhoods::Kind>(kind);
  begin(neighbourhoods_->draw(drawn, size, choices_, random_), drawn, kWorkForPart * (1 + failures_ / 10));
  ++failures_;
}

void Search::adopt(Attempt& attempt) {
  const std::optional<IdVector<lp::Column, double>>& values = attempt.program.best();
  if (!values || attempt.program.best_cost() >= attempt.seen_cost) return;
  attempt.seen_cost = attempt.program.best_cost();
  for (const auto& [id, count] : attempt.free)
    choices_[id] = static_cast<int>(std::lround(count.at(*values)));
  if (attempt.seen_cost < cost_ - 1e-5 * std::abs(attempt.seen_cost)) {
    failures_ = 0;
    gained_at_ = work_;
  }
  // The first solution of the whole is only a start, since parts gain faster.
  if (!attempt.kind && !is_feasible_) attempt.ends_at = std::min(attempt.ends_at, work_ + 3 * kWorkForPart);
  cost_ = attempt.seen_cost;
  is_feasible_ = attempt.shortfall.at(*values) < kNoShortfall;
}

void Search::conclude(const Attempt& attempt) {
  const bool is_closed = attempt.program.is_closed();
  is_solved_ = is_closed && attempt.free.size() == grid_->decisions.size();
  if (!attempt.kind) return;
  Size& size = sizes_[static_cast<std::size_t>(*attempt.kind)];
  size.adapt(is_closed);
  size.share = std::max(size.share, std::min(0.5, kLeastSize / static_cast<double>(grid_->decisions.size())));
}

void Search::step() {
  budget_.check();
  ++work_;
  if (annealing_) return annealing_->is_over() ? conclude_annealing() : annealing_->step(work_);
  if (!attempt_) return begin_next();
  if (!attempt_->program.is_closed()) attempt_->program.step(work_);
  adopt(*attempt_);
  if (!attempt_->program.is_closed() && work_ < attempt_->ends_at) return;
  conclude(*attempt_);
  attempt_.reset();
}

}  // namespace skua::slots
