// The open list holds edges. The state at the end of an edge is stored only when the edge's turn comes. On a
// large task it is also evaluated only then, and until then the edge is ranked by the state that it leaves.
//
// Two kinds of edge are put off until the others fail: those to a state far later than the first estimate,
// and those to a state that differs from a known one only by a moment's flow.

#include <deque>

#include "planner/search/drivers.h"
#include "planner/search/expander.h"
#include "planner/search/near_duplicates.h"

namespace skua::search {
namespace {

// Long waits make it easy to drift to the goal at a crawl. So at first the search keeps to a few times the
// initial estimate, and allows ever later states only as it fails.
constexpr double kPatience = 3;
constexpr double kLeastPatienceSteps = 32;
constexpr std::size_t kFirstExtensionAt = 500;

class LazyGreedy final : public Driver {
 public:
  explicit LazyGreedy(SearchSpace& space)
      : space_(space),
        width_(space.stage.evaluators.size()),
        open_(make_open_list(space.stage.open_list)),
        loop_(space.threads()),
        expanders_(space.threads()),
        near_duplicates_(space.task.source, space.task.layout.fact_words, space.context.delta) {}

  Progress step() override {
    if (expansions_.empty()) return open_root() == Next::stop ? Progress::stopped : Progress::going_on;
    if (!take_batch()) return Progress::exhausted;
    if (expansions_.size() < batch_.size()) expansions_.resize(batch_.size());
    loop_.run(batch_.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i)
        expander(thread).expand(batch_[i].parent, batch_[i].move, latest_time_, expansions_[i]);
    });
    for (std::size_t i = 0; i < batch_.size(); ++i) {
      if (admit(batch_[i], expansions_[i]) == Next::stop) return Progress::stopped;
    }
    return Progress::going_on;
  }
  std::size_t bytes() const override { return edges_.size() * sizeof(Edge) + open_->bytes(); }

 private:
  Next open_root() {
    Expansion& root = expansions_.emplace_back();
    expander(0).expand(kInitialState, std::nullopt, latest_time_, root);
    if (space_.task.source.has_time) latest_time_ = first_time_limit(root);
    return open_successors(kInitialState, root);
  }

  Expander& expander(std::size_t thread) {
    if (!expanders_[thread]) expanders_[thread] = std::make_unique<Expander>(space_, thread);
    return *expanders_[thread];
  }

  double first_time_limit(const Expansion& root) const {
    double steps = root.estimates.front();
    for (std::size_t i = 1; i < width_; ++i) {
      if (space_.stage.evaluators[i].counts_steps && root.estimates[i] < heuristics::kHopeless)
        steps = std::max(steps, root.estimates[i]);
    }
    // A timer may have no value, and so show no distance, until the first action sets it.
    for (std::size_t row = 0; row < root.successor_estimates.size(); row += width_)
      steps = std::max(steps, root.successor_estimates[row]);
    const std::vector<ground::TimedOperator>& timed = space_.task.source.timed;
    return std::max(root.time, timed.empty() ? 0 : timed.back().time) +
           (kPatience * steps + kLeastPatienceSteps) * space_.context.delta;
  }

  bool is_near_duplicate(Edge edge, const Expansion& expansion) {
    if (space_.task.is_discrete || space_.task.processes.empty() || expansion.successors.empty())
      return false;
    return near_duplicates_.repeats({space_.task.layout, expansion.state.data()}) &&
           dynamics::action_of(edge.move);
  }

  Next admit(Edge edge, Expansion& expansion) {
    if (expansion.verdict == Expansion::Verdict::useless) return Next::go_on;
    if (expansion.verdict == Expansion::Verdict::too_late || is_near_duplicate(edge, expansion)) {
      (expansion.verdict == Expansion::Verdict::too_late ? late_ : similar_).push_back(edge);
      return Next::go_on;
    }
    const auto [id, is_new] =
        space_.store.insert(expansion.state.data(), expansion.hash, edge.parent, edge.move);
    return is_new ? open_successors(id, expansion) : Next::go_on;
  }

  Next open_successors(StateId id, Expansion& expansion) {
    if (expansion.successors.empty()) return Next::go_on;
    space_.count_expansion();
    if (expansion.estimates.front() < best_estimate_) {
      best_estimate_ = expansion.estimates.front();
      progress_at_ = space_.expansions();
      open_->note_progress();
    }
    for (const Expansion::Successor& successor : expansion.successors) {
      if (successor.is_goal && space_.offer(id, successor.move) == Next::stop) return Next::stop;
    }
    space_.evaluate_in_order(id, expansion.estimates);
    for (const bool preferred : {true, false}) open_group(id, expansion, preferred);
    return Next::go_on;
  }

  void open_group(StateId id, const Expansion& expansion, bool preferred) {
    if (edges_.size() + expansion.successors.size() >= UINT32_MAX) throw Stopped(StopReason::memory);
    const auto first = static_cast<std::uint32_t>(edges_.size());
    keys_.clear();
    for (std::size_t place = 0; place < expansion.successors.size(); ++place) {
      if (expansion.successors[place].is_preferred != preferred) continue;
      edges_.push_back({id, expansion.successors[place].move});
      for (std::size_t i = 0; i < width_; ++i)
        keys_.push_back(narrowed(expansion.is_eager[i] ? expansion.successor_estimates[place * width_ + i]
                                                       : expansion.estimates[i]));
    }
    is_taken_.resize(edges_.size());
    open_->push({first, static_cast<std::uint32_t>(edges_.size()), preferred, keys_, expansion.is_eager});
  }

  bool take_batch() {
    batch_.clear();
    // While the estimate keeps falling, all but the best edge of a batch would be wasted.
    for (const std::size_t size = space_.batch_size(progress_at_); batch_.size() < size;) {
      const std::optional<std::uint32_t> item = open_->pop(is_taken_);
      if (!item) break;
      is_taken_[*item] = true;
      batch_.push_back(edges_[*item]);
    }
    if (batch_.empty() || space_.expansions() >= next_extension_at_) extend_time();
    if (batch_.empty()) {
      near_duplicates_.refine();
      batch_.swap(similar_);
    }
    return !batch_.empty();
  }

  void extend_time() {
    latest_time_ *= 4;
    next_extension_at_ = std::max(kFirstExtensionAt, 2 * space_.expansions());
    batch_.insert(batch_.end(), late_.begin(), late_.end());
    late_.clear();
  }

  SearchSpace& space_;
  std::size_t width_;  ///< The number of evaluators.
  std::unique_ptr<OpenList> open_;
  ParallelLoop loop_;
  std::vector<std::unique_ptr<Expander>> expanders_;
  NearDuplicates near_duplicates_;
  std::deque<Edge> edges_;
  std::vector<bool> is_taken_;
  std::vector<float> keys_;
  double best_estimate_ = heuristics::kDeadEnd;
  std::size_t progress_at_ = 0;
  double latest_time_ = std::numeric_limits<double>::infinity();
  std::size_t next_extension_at_ = kFirstExtensionAt;
  std::vector<Edge> late_;
  std::vector<Edge> similar_;
  std::vector<Edge> batch_;
  std::vector<Expansion> expansions_;
};

}  // namespace

std::unique_ptr<Driver> lazy_greedy(SearchSpace& space) {
  return std::make_unique<LazyGreedy>(space);
}

}  // namespace skua::search
