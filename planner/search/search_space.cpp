#include "planner/search/search_space.h"

#include <utility>

namespace skua::search {

/// One thread's tools, and the successors that it has made for the present batch. It is aligned so that two
/// threads share no cache line.
class alignas(128) SearchSpace::Worker final : public SuccessorVisitor {
 public:
  explicit Worker(const SearchSpace& space)
      : cursor(space.system_.make_cursor(space.store, space.context.budget)),
        evaluation(space.context, space.stage.evaluators),
        space_(space),
        state_words_(space.task.layout.words) {}

  void generate_from(StateId parent) {
    parent_ = parent;
    cursor->go_to(parent, std::nullopt);
    cursor->list_moves(Waits::short_only, moves_);
    cursor->generate(moves_, *this);
  }

  void visit(std::size_t place, const Word* state, bool is_goal) override {
    const std::size_t used = successors.size() * state_words_;
    if (used + state_words_ > words.size()) make_room();
    dynamics::copy_state(state, state_words_, words.data() + used);
    successors.push_back({nullptr, {parent_, moves_[place]}, space_.store.hash(state), is_goal});
  }

  std::unique_ptr<Cursor> cursor;
  Evaluation evaluation;
  std::vector<Word> viewed;
  std::vector<Word> words;
  std::vector<Successor> successors;

 private:
  // One state of a large task may have gigabytes of successors.
  void make_room() {
    constexpr std::size_t kWordsWorthChecking = 1 << 17;
    const std::size_t size = 2 * (words.size() + state_words_);
    if (size >= kWordsWorthChecking) {
      space_.context.budget.check();
      space_.context.budget.check_room_for(size * sizeof(Word));
    }
    words.resize(size);
  }

  const SearchSpace& space_;
  std::size_t state_words_;
  StateId parent_{};
  std::vector<Move> moves_;
};

SearchSpace::SearchSpace(const TransitionSystem& system, const heuristics::Context& setting,
                         const Stage& planned, Statistics& statistics, Client client)
    : context(setting),
      task(setting.task),
      stage(planned),
      store(task, client.keys, context.budget),
      system_(system),
      statistics_(statistics),
      expanded_before_(statistics.expanded),
      stored_before_(statistics.stored),
      work_before_(statistics.work),
      client_(std::move(client)),
      workers_(thread_count(client_.threads)),
      generating_(workers_.size()),
      evaluating_(workers_.size()) {
  for (const heuristics::EvaluatorSpec& spec : stage.evaluators) {
    has_history_.push_back(spec.has_history);
    is_stateless.push_back(!spec.has_history);
  }
}

SearchSpace::~SearchSpace() = default;

SearchSpace::Worker& SearchSpace::worker(std::size_t thread) {
  if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(*this);
  return *workers_[thread];
}

Cursor& SearchSpace::cursor(std::size_t thread) {
  return *worker(thread).cursor;
}

Evaluation& SearchSpace::evaluation(std::size_t thread) {
  return worker(thread).evaluation;
}

dynamics::StateView SearchSpace::view(StateId id, std::size_t thread) {
  return {task.layout, store.read(id, worker(thread).viewed)};
}

bool SearchSpace::start() {
  if (!cursor().go_to_start()) return false;
  const Word* state = cursor().state();
  store.insert(state, store.hash(state), kInitialState, Move::wait);
  return true;
}

void SearchSpace::generate(std::span<const StateId> states) {
  for (const std::unique_ptr<Worker>& each : workers_) {
    if (each) each->successors.clear();
  }
  shares_.resize(states.size());
  generating_.run(states.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
    Worker& own = worker(thread);
    for (std::size_t i = first; i < last; ++i) {
      const auto before = static_cast<std::uint32_t>(own.successors.size());
      own.generate_from(states[i]);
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

void SearchSpace::evaluate(std::span<const StateId> states,
                           const std::function<void(StateId, std::span<const double>)>& visit) {
  constexpr std::size_t kStatesBetweenChecks = 8;
  const std::size_t width = stage.evaluators.size();
  estimates_.resize(states.size() * width);
  const auto row = [&](std::size_t i) { return std::span(estimates_).subspan(i * width, width); };
  evaluating_.run(states.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      if (i % kStatesBetweenChecks == 0) context.budget.check();
      if (!evaluation(thread).evaluate(view(states[i], thread), is_stateless, row(i)))
        row(i).front() = heuristics::kDeadEnd;
    }
  });
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (row(i).front() == heuristics::kDeadEnd) continue;
    evaluate_in_order(states[i], row(i));
    visit(states[i], row(i));
  }
}

void SearchSpace::evaluate_in_order(StateId id, std::span<double> estimates) {
  evaluation(0).evaluate(view(id), has_history_, estimates);
}

Next SearchSpace::offer(StateId id, std::optional<Move> last_move) {
  cursor().go_to(id, last_move);
  const std::optional<double> metric = cursor().metric_in(cursor().state());
  if (!client_.wants(metric)) return Next::go_on;
  std::vector<Edge> path;
  store.path_to(id, path);
  if (last_move) path.push_back({id, *last_move});
  return client_.take(cursor().plan_along(path), path, metric);
}

void SearchSpace::count_states(std::size_t open_bytes) {
  constexpr Work kWorkOfStoring = 30;
  statistics_.stored = stored_before_ + store.size();
  statistics_.work = work_before_ + store.size() * (kWorkOfStoring + task.layout.words / 2);
  for (const std::unique_ptr<Worker>& each : workers_)
    statistics_.work += each ? each->cursor->work() + each->evaluation.spent() : 0;
  statistics_.peak_state_bytes = std::max(statistics_.peak_state_bytes, store.peak_bytes() + open_bytes);
}

std::size_t SearchSpace::batch_size(std::size_t counted_from) const {
  constexpr std::size_t kExpansionsPerExtraState = 64;
  constexpr std::size_t kLargestBatch = 16;
  return std::min(kLargestBatch, 1 + (expansions() - counted_from) / kExpansionsPerExtraState);
}

ground::Losses SearchSpace::losses() const {
  ground::Losses losses = task.source.losses;
  for (const std::unique_ptr<Worker>& each : workers_) {
    if (!each) continue;
    losses.report(each->cursor->losses());
    if (each->evaluation.has_guessed_dead_end()) losses.report(ground::Loss::callers_pruning);
  }
  if (store.has_merged_distinct()) losses.report(ground::Loss::rounded_key);
  return losses;
}

std::optional<dynamics::ModelFault> SearchSpace::fault() const {
  std::optional<dynamics::ModelFault> first;
  for (const std::unique_ptr<Worker>& each : workers_) {
    const std::optional<dynamics::ModelFault> found = each ? each->cursor->fault() : std::nullopt;
    if (found && (!first || *found < *first)) first = found;
  }
  return first;
}

}  // namespace skua::search
