#include "planner/search/search_space.h"

#include <utility>

namespace skua::search {
namespace {

constexpr Seconds kProgressPeriod{0.1};

}  // namespace

SearchSpace::SearchSpace(const heuristics::Context& setting, const ground::Symmetries& known_symmetries,
                         const Options& options, Keys keys, Statistics& statistics, Client client)
    : context(setting),
      task(setting.task),
      symmetries(known_symmetries),
      store(task, keys, context.budget),
      options_(options),
      statistics_(statistics),
      expanded_before_(statistics.expanded),
      stored_before_(statistics.stored),
      client_(std::move(client)),
      workers_(thread_count(options.threads)),
      team_(workers_.size()),
      next_progress_(context.budget.elapsed() + kProgressPeriod) {}

SearchSpace::Worker& SearchSpace::worker(std::size_t thread) {
  if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(*this, options_);
  return *workers_[thread];
}

bool SearchSpace::start() {
  dynamics::Simulator& initial = simulator(0);
  if (!initial.reset() || !initial.run_ahead()) return false;
  const Word* state = initial.state().words();
  store.insert(state, store.hash(state), kInitialState, Move::wait);
  return true;
}

dynamics::Simulator& SearchSpace::at(const Word* state) {
  simulator(0).load(state);
  return simulator(0);
}

// One state of a large task may have gigabytes of successors.
void SearchSpace::make_room(Worker& worker) const {
  constexpr std::size_t kWordsWorthChecking = 1 << 17;
  const std::size_t words = 2 * (worker.words.size() + task.layout.words);
  if (words >= kWordsWorthChecking) {
    context.budget.check();
    context.budget.check_room_for(words * sizeof(Word));
  }
  worker.words.resize(words);
}

void SearchSpace::generate_from(StateId parent, Worker& worker) const {
  dynamics::Simulator& simulator = worker.simulator;
  const Word* from = store[parent];
  simulator.load(from);
  simulator.find_applicable(worker.actions);
  worker.symmetry.prune(simulator.state(), worker.actions);
  const std::size_t words = task.layout.words;
  bool has_moved = false;
  const auto try_move = [&](Move move) {
    worker.poller.tick();
    if (std::exchange(has_moved, true)) simulator.load(from);
    if (!simulator.make(move) || !simulator.run_ahead()) return;
    if (worker.words_used + words > worker.words.size()) make_room(worker);
    Word* to = worker.words.data() + worker.words_used;
    simulator.store(to);
    worker.words_used += words;
    worker.successors.push_back({nullptr, parent, move, store.hash(to), simulator.is_goal()});
  };
  for (const ground::ActionId action : worker.actions) try_move(dynamics::move_of(action));
  if (task.source.has_time) try_move(Move::wait);
}

void SearchSpace::generate(std::span<const StateId> states) {
  for (const std::unique_ptr<Worker>& each : workers_) {
    if (!each) continue;
    each->successors.clear();
    each->words_used = 0;
  }
  shares_.resize(states.size());
  team_.run(states.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
    Worker& own = worker(thread);
    for (std::size_t i = first; i < last; ++i) {
      const auto before = static_cast<std::uint32_t>(own.successors.size());
      generate_from(states[i], own);
      shares_[i] = {static_cast<std::uint32_t>(thread), before,
                    static_cast<std::uint32_t>(own.successors.size())};
    }
  });
  successors_.clear();
  for (const Share& share : shares_) {
    const Worker& from = *workers_[share.worker];
    for (std::size_t i = share.first; i < share.last; ++i) {
      successors_.emplace_back(from.successors[i]).state = from.words.data() + i * task.layout.words;
    }
  }
  statistics_.expanded += states.size();
}

// The stored state may have run ahead, so the move is made again to learn the times of its actions.
void SearchSpace::append_steps(StateId from, Move move, std::map<ground::ActivityId, std::size_t>& started,
                               pddl::Plan& plan) {
  const std::optional<ground::ActionId> action = dynamics::action_of(move);
  if (!action) return;
  const ground::Operator& op = task.source.actions[*action];
  dynamics::Simulator& replay = at(from);
  for (std::uint32_t done = 0; done < dynamics::repeats_of(move) && replay.is_applicable(*action); ++done) {
    replay.make(dynamics::move_of(*action));
    const double time = task.source.has_time ? replay.time() : static_cast<double>(plan.steps.size() + 1);
    if (op.role == ground::Operator::Role::end) {
      pddl::PlanStep& start = plan.steps[started[op.activity]];
      start.duration = pddl::round_time(pddl::time_between(start.time, time));
      continue;
    }
    // An action that takes no time has no end among the moves.
    const bool is_start = op.role == ground::Operator::Role::start;
    if (is_start) started[op.activity] = plan.steps.size();
    plan.steps.push_back({time, op.name, op.arguments, is_start ? std::optional(0.0) : std::nullopt});
  }
}

Next SearchSpace::offer(StateId id, std::optional<Move> last_move) {
  dynamics::Simulator& goal = at(id);
  if (last_move && goal.make(*last_move)) goal.run_ahead();
  const std::optional<double> cost = goal.cost();
  if (!client_.wants(cost)) return Next::go_on;
  const double end_time = goal.time();

  std::vector<std::pair<StateId, Move>> path;
  if (last_move) path.emplace_back(id, *last_move);
  for (; id != kInitialState; id = store.parent_of(id))
    path.emplace_back(store.parent_of(id), store.move_to(id));
  pddl::Plan plan;
  std::map<ground::ActivityId, std::size_t> started;
  for (auto step = path.rbegin(); step != path.rend(); ++step)
    append_steps(step->first, step->second, started, plan);
  plan.end_time = task.source.has_time ? end_time : static_cast<double>(plan.steps.size());
  return client_.take(plan, cost);
}

void SearchSpace::count_states(std::size_t open_bytes) {
  statistics_.stored = stored_before_ + store.size();
  statistics_.peak_state_bytes = std::max(statistics_.peak_state_bytes, store.peak_bytes() + open_bytes);
}

void SearchSpace::checkpoint(std::size_t open_bytes) {
  count_states(open_bytes);
  context.budget.check();
  if (statistics_.expanded > options_.max_expansions) throw OutOfWork();
  if (!options_.on_progress || context.budget.elapsed() < next_progress_) return;
  options_.on_progress(statistics_);
  next_progress_ = context.budget.elapsed() + kProgressPeriod;
}

std::size_t SearchSpace::batch_size(std::size_t counted_from) const {
  constexpr std::size_t kExpansionsPerExtraState = 64;
  constexpr std::size_t kLargestBatch = 16;
  return std::min(kLargestBatch, 1 + (expansions() - counted_from) / kExpansionsPerExtraState);
}

ground::Losses SearchSpace::losses() const {
  ground::Losses losses = task.source.losses;
  for (const std::unique_ptr<Worker>& each : workers_) {
    if (each) losses.report(each->simulator.losses());
  }
  if (store.has_merged_distinct()) losses.report(ground::Loss::rounded_key);
  // Events fire in a fixed order, which can tell two like objects apart.
  if (!symmetries.swaps.empty() && !task.events.empty()) losses.report(ground::Loss::symmetry);
  return losses;
}

std::optional<dynamics::ModelFault> SearchSpace::fault() const {
  std::optional<dynamics::ModelFault> first;
  for (const std::unique_ptr<Worker>& each : workers_) {
    const std::optional<dynamics::ModelFault> found = each ? each->simulator.fault() : std::nullopt;
    if (found && (!first || *found < *first)) first = found;
  }
  return first;
}

}  // namespace skua::search
