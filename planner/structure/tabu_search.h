#pragma once

// Tabu search for the least makespan of a flexible job shop. A move takes an operation of a critical path to
// an end of its block, an end into the block, or the operation to another machine. Each run starts between
// two of the best schedules so far.

#include "planner/structure/project.h"
#include "support/random.h"
#include "support/work.h"

namespace skua::structure {

class TabuSearch {
 public:
  /// Whether only the makespan counts, each mode takes one machine at most, and no window closes.
  static bool suits(const Project& project);

  TabuSearch(const Project& project, const Timetable& first, std::uint64_t seed);

  /// Makes a few moves.
  void step();
  const Timetable& best() const { return best_; }

  Work work = 0;

 private:
  /// An activity, or the one past the last, which takes no time and stands for none.
  using Node = std::uint32_t;
  static constexpr std::uint32_t kNoMachine = UINT32_MAX;

  struct Operation {
    double duration = 0;
    double release = 0;
    std::uint32_t machine = kNoMachine;
    std::uint32_t mode = 0;
    std::uint32_t place = 0;  ///< In its machine's sequence.
    Node before = 0;          ///< On its machine.
    Node after = 0;
    double head = 0;  ///< Its earliest start.
    double tail = 0;  ///< The longest path from its start on.
    /// The same through its job alone, and less its own duration.
    double job_head = 0;
    double job_tail = 0;
  };
  struct Move {
    Node node = 0;
    std::uint32_t mode = 0;
    std::uint32_t place = 0;  ///< In the sequence without it.
    double estimate = HUGE_VAL;
  };

  void begin_run();
  void load(const Timetable& timetable);
  void set_mode(Node node, std::uint32_t mode);
  void link(std::uint32_t machine);
  void sort_nodes();
  void find_heads_and_tails();
  void find_critical_path();
  void try_shift(Node node, std::uint32_t place);
  void try_other_modes(Node node);
  void consider(const Move& move, bool is_tabu);
  void find_moves();
  void make(const Move& move);
  Timetable timetable() const;
  double end_of(Node node) const { return operations_[node].head + operations_[node].duration; }
  std::uint32_t& tabu_of(Node first, Node second) { return tabu_until_[std::size_t{first} * none_ + second]; }
  const Activity& activity_of(Node node) const { return project_.activities[ActivityId{node}]; }

  const Project& project_;
  const Node none_;
  Random random_;
  std::vector<Operation> operations_;
  std::vector<std::vector<Node>> sequences_;
  std::vector<Node> order_;  ///< Topological.
  std::vector<Node> path_;
  double makespan_ = 0;

  /// Until which iteration the first may not be put before the second. With itself: it keeps its machine.
  std::vector<std::uint32_t> tabu_until_;
  std::uint32_t iteration_ = 0;
  Move chosen_;
  Move fallback_;
  std::size_t tabu_moves_ = 0;

  Timetable best_;
  Timetable run_best_;
  double run_makespan_ = HUGE_VAL;
  std::uint32_t gained_at_ = 0;
  std::size_t runs_ = 0;
  std::vector<Timetable> elite_;

  std::vector<Node> segment_;
  std::vector<double> heads_;
  std::vector<std::uint32_t> waiting_;
};

}  // namespace skua::structure
