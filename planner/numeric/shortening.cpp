#include "planner/numeric/shortening.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "planner/numeric/stocks.h"
#include "planner/numeric/trail.h"

namespace skua::numeric {
namespace {

/// It works from the end back, since an early step is needless only once those that use it are gone. What
/// comes before a cut stays as it is, so the marks and the loops there stay true.
class Shortening {
 public:
  Shortening(Actions plan, const heuristics::Context& context, Work most_work)
      : stocks_(context.search_cache->get<Stocks>(context.task, context.budget)),
        trail_(context),
        plan_(std::move(plan)),
        most_work_(most_work) {}

  Actions run() && {
    for (std::size_t length = SIZE_MAX; plan_.size() < length && has_work_left();) {
      length = plan_.size();
      survey();
      for (std::size_t end = plan_.size(); end > 0 && has_work_left();) end = drop_loops_before(end);
      survey();
      for (std::size_t end = plan_.size(); end > 0 && has_work_left(); --end) drop(end - 1, end, true);
    }
    return std::move(plan_);
  }

 private:
  static constexpr std::size_t kMostMarks = 256;
  static constexpr std::size_t kNoLoop = SIZE_MAX;

  bool has_work_left() const { return trail_.work() < most_work_; }

  void survey() {
    stride_ = 1 + plan_.size() / kMostMarks;
    marks_.resize(1 + plan_.size() / stride_);
    loop_starts_.clear();
    std::unordered_map<std::uint64_t, std::size_t> last_visits;
    trail_.begin_at(trail_.start().state.data());
    for (std::size_t place = 0; place <= plan_.size(); ++place) {
      if (place % stride_ == 0) trail_.mark(marks_[place / stride_]);
      std::size_t& last = last_visits.try_emplace(stocks_->hash_place(trail_.state()), kNoLoop).first->second;
      loop_starts_.push_back(std::exchange(last, place));
      if (place < plan_.size()) trail_.take(plan_[place]);
    }
  }

  /// Drops as many as it can of the loops that end here, and returns where to go on.
  std::size_t drop_loops_before(std::size_t end) {
    for (std::size_t count = 1; count > 0 && loop_starts_[end] != kNoLoop;) {
      std::size_t first = end;
      for (std::size_t i = 0; i < count && loop_starts_[first] != kNoLoop; ++i) first = loop_starts_[first];
      const bool is_dropped = drop(first, end, false);
      if (is_dropped) end = first;
      count = is_dropped ? 2 * count : count / 4;
    }
    return end - std::min<std::size_t>(end, 1);
  }

  bool drop(std::size_t first, std::size_t end, bool passes_over_failures) {
    const Trail::Mark& mark = marks_[first / stride_];
    trail_.begin_at(mark.state.data());
    for (std::size_t place = mark.length; place < first; ++place) trail_.take(plan_[place]);
    for (std::size_t place = end; place < plan_.size(); ++place) {
      if (!trail_.take(plan_[place]) && !passes_over_failures) return false;
    }
    if (!trail_.is_goal()) return false;
    plan_.resize(mark.length);
    plan_.insert(plan_.end(), trail_.actions().begin(), trail_.actions().end());
    return true;
  }

  std::shared_ptr<const Stocks> stocks_;
  Trail trail_;
  Actions plan_;
  Work most_work_;
  std::size_t stride_ = 1;
  std::vector<Trail::Mark> marks_;
  /// For each point of the plan, the last before it that differs only in stocks.
  std::vector<std::size_t> loop_starts_;
};

}  // namespace

Actions shortened(Actions plan, const heuristics::Context& context, Work most_work) {
  return Shortening(std::move(plan), context, most_work).run();
}

}  // namespace skua::numeric
