#pragma once

// Shares the work of a phase among its subsolvers by stride scheduling: each is charged its work divided by
// its share, and those that have been charged least go next. A share grows with the subsolver's recent gain.
//
// A batch is the next few turns, and a subsolver that is dealt several takes them as one. No two threads can
// run one subsolver, so one that is dealt over half of a batch leaves the rest to its twin, if it has one.
//
// The subsolvers of a batch run side by side. They all read the same snapshot, and their reports are merged
// in the order of the batch, so nothing depends on the number of threads.

#include <deque>
#include <exception>

#include "planner/solver/portfolio.h"

namespace skua::solver {

class Scheduler {
 public:
  Scheduler(const Options& options, Pool& pool) : options_(options), pool_(pool) {}

  void begin(Phase phase, model::Model& model, const Judge& judge, const Budget& budget);
  /// Chooses the next batch. False if the phase is over.
  bool draw();
  bool has_batch() const { return !batch_.empty(); }
  /// Goes on with the batch for about this much work, and returns how much it took.
  Work run(Work work);
  bool is_batch_over() const;

  struct Merged {
    bool has_new_best = false;
    std::vector<const Report*> reports{};  ///< Without their plans. They last until the next batch.
    std::exception_ptr failure{};          ///< The first that a subsolver has thrown.
  };
  Merged merge();

  const Statistics& statistics() const { return statistics_; }
  /// The latest search of each subsolver that has one.
  std::vector<std::pair<const search::Search*, const model::Grounding*>> searches() const;

 private:
  struct Member {
    Entry entry;
    std::unique_ptr<Subsolver> subsolver;
    bool is_twin = false;  ///< It is charged and credited as the first member of its name.
    bool has_begun = false;
    bool is_dropped = false;  ///< How far its last turn got depends on the threads, so nothing of it counts.
    int last_turns = 0;
    std::size_t turns = 0;  ///< In the present batch.
    double charge = 0;
    Statistics counted{};
    /// Since it was last charged, which waits while it is midway.
    double unpaid_work = 0;
    double unpaid_gain = 0;
    /// Both fade, so that their ratio is the recent gain for each unit of work.
    double recent_gain = 0;
    double recent_work = 0;
    std::exception_ptr failure{};
    Seconds time{};  ///< It only decides which thread does what.
  };

  Work end_of_spell() const;
  bool is_spell_over() const;
  bool is_phase_over() const;
  bool ends_phase_at_once(const Member& member) const;
  std::vector<Member*> find_ready();
  double share_of(const Member& member) const;
  Work turn_work() const;
  std::size_t turns_per_batch() const;
  Member* twin_of(const Member& member);
  void deal_turns(const std::vector<Member*>& ready);
  void deal_last_turns();
  Work advance(Member& member, Work work);
  Work run_side_by_side(std::vector<Member*> waiting, std::size_t threads, Work work);
  void count(Member& member, double cost_before);

  const Options& options_;
  Pool& pool_;
  Phase phase_;
  Allowance allowance_;
  std::deque<Member> members_;
  std::vector<Member*> batch_;
  Work skipped_ = 0;  ///< Of the delays, when no subsolver had anything to do.
  double least_charge_ = 0;
  bool is_concluded_ = false;
  bool has_run_out_ = false;  ///< Some search has, which proves nothing.
  Seconds batch_time_{};
  Statistics statistics_;
};

}  // namespace skua::solver
