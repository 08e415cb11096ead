#include "planner/width/finder.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "planner/width/run.h"
#include "support/hash.h"

namespace skua::width {
namespace {

/// A type of its own, so that it has its own place in the cache.
struct SurveyWithMutexes : Survey {
  using Survey::Survey;
};

constexpr std::size_t kMostBytesOfRun = std::size_t{400} << 20;
constexpr std::size_t kMostExhaustedRuns = 200;
constexpr Work kLeastWorkOnShortening = kWorkPerSecond / 20;

class RestartingFinder final : public Finder {
 public:
  RestartingFinder(const dynamics::CompiledTask& task, Systems systems, const Options& options,
                   TypeCache& tables, const Budget& budget, search::Statistics& statistics)
      : task_(task),
        systems_(std::move(systems)),
        options_(options),
        tables_(tables),
        budget_(budget),
        statistics_(statistics),
        work_for_mutexes_(options.finds_mutexes ? Survey::work_for_mutexes(task.source) : 0),
        nogoods_(task.layout.fact_words, options.most_nogoods, statistics.work),
        patience_(options.patience) {}

  std::optional<Found> step(std::string& log) override {
    if (!run_) begin_run(log);
    if (const std::optional<std::vector<Move>> moves = run_->step()) {
      std::optional<Found> found =
          scheduled(run_->shortened(*moves, std::max(kLeastWorkOnShortening, statistics_.work / 8)));
      if (!found) found = scheduled(*moves);
      end_run();
      if (!found) systems_.unscheduled.reset();
      return found;
    }
    const std::size_t bytes = run_->bytes();
    statistics_.peak_state_bytes = std::max(statistics_.peak_state_bytes, bytes);
    const Work stalled = statistics_.work - run_->progressed_at();
    if (run_->is_exhausted() || bytes > kMostBytesOfRun ||
        stalled > std::max(patience_, run_->progressed_at() - begun_at_))
      end_run();
    return std::nullopt;
  }

  bool is_over() const override { return is_over_; }

 private:
  /// Mutexes may be of no use, so they wait until they cost no more than the search.
  void survey(std::string& log) {
    constexpr Work kMostOverrun = 4;
    if (work_for_mutexes_ > 0 && statistics_.work + options_.patience >= work_for_mutexes_) {
      const Work most_work = kMostOverrun * std::max(options_.patience, std::exchange(work_for_mutexes_, 0));
      survey_ = tables_.get<SurveyWithMutexes>(task_, most_work, budget_);
      log += fmt::format("    by h^2, {} actions are in no plan\n",
                         std::count(survey_->useless.begin(), survey_->useless.end(), true));
    } else if (!survey_) {
      survey_ = tables_.get<Survey>(task_, Work{0}, budget_);
    } else {
      return;
    }
    statistics_.work += survey_->work;
  }

  void begin_run(std::string& log) {
    survey(log);
    if (runs_ == 0) agenda_ = Agenda(survey_->true_goals);
    Options options = options_;
    options.seed = mix_hash(options.seed, runs_);
    // Landmarks, the order of goals and boosting each show the way in some tasks, and lure the search off it
    // in others.
    constexpr std::array<std::size_t, 3> kBoosts{1000, 100, 0};
    const std::size_t kind = runs_ % kBoosts.size();
    options.counts_landmarks &= kind == 0;
    options.reorders_goals &= kind == 1;
    follows_agenda_ = options.reorders_goals || runs_ == 0;
    ++runs_;
    begun_at_ = statistics_.work;
    run_ =
        std::make_unique<Run>(systems_.unscheduled ? *systems_.unscheduled : *systems_.exact, task_, *survey_,
                              options, kBoosts[kind], follows_agenda_ ? agenda_ : Agenda(survey_->true_goals),
                              nogoods_, budget_, statistics_);
  }

  void end_run() {
    if (follows_agenda_ && !run_->nearest().empty()) agenda_.promote(run_->nearest().data());
    if (run_->is_exhausted()) {
      is_over_ = !run_->has_dropped_states() || ++exhausted_runs_ == kMostExhaustedRuns;
    } else {
      patience_ += patience_ / 2;
    }
    run_.reset();
  }

  std::optional<Found> scheduled(std::vector<Move> moves) {
    search::StateStore store(task_, search::Keys::rounded, budget_);
    const std::unique_ptr<search::Cursor> cursor = systems_.exact->make_cursor(store, budget_);
    if (!cursor->go_to_start()) return std::nullopt;
    StateId last = store.add_waypoint(cursor->state(), {}, {});
    for (const Move move : moves) {
      if (!cursor->step(move)) return std::nullopt;
      last = store.add_waypoint(cursor->state(), last, move);
    }
    if (!cursor->is_goal()) return std::nullopt;
    std::vector<search::Edge> path;
    store.path_to(last, path);
    Found found{cursor->plan_along(path), std::move(moves)};
    statistics_.work += cursor->work();
    return found;
  }

  const dynamics::CompiledTask& task_;
  Systems systems_;
  const Options options_;
  TypeCache& tables_;
  const Budget& budget_;
  search::Statistics& statistics_;
  Work work_for_mutexes_;  ///< 0 if none are to be found.
  std::shared_ptr<const Survey> survey_;
  Agenda agenda_;
  Nogoods nogoods_;
  std::unique_ptr<Run> run_;
  bool follows_agenda_ = false;
  std::size_t runs_ = 0;
  std::size_t exhausted_runs_ = 0;
  Work begun_at_ = 0;
  Work patience_;
  bool is_over_ = false;
};

}  // namespace

std::unique_ptr<Finder> make_finder(const dynamics::CompiledTask& task, Systems systems,
                                    const Options& options, TypeCache& tables, const Budget& budget,
                                    search::Statistics& statistics) {
  return std::make_unique<RestartingFinder>(task, std::move(systems), options, tables, budget, statistics);
}

}  // namespace skua::width
