#pragma once

#include <optional>
#include <vector>

#include "planner/search/search_space.h"

namespace skua::search {

/// The state at the end of an edge, evaluated and with its own edges listed, but not yet stored.
struct Expansion {
  enum class Verdict {
    useless,   ///< The move fails, or leads to a state that is known.
    too_late,  ///< The state is later than the search allows for now, and was not evaluated.
    fresh,     ///< It is worth storing. If it is a dead end it has no moves, and storing it spares a second
               ///< look.
  };
  struct Successor {
    Move move;
    bool is_preferred;
    bool is_goal;
  };

  Verdict verdict = Verdict::useless;
  double time = 0;
  std::vector<Word> state;
  std::uint32_t hash = 0;
  std::vector<double> estimates;
  std::vector<Successor> successors;
  /// For each evaluator, whether it has judged the successors. Otherwise they inherit the state's estimate.
  std::vector<bool> is_eager;
  /// For each successor in turn, one number for each evaluator.
  std::vector<double> successor_estimates;
};

/// One thread's share of a lazy search. It only reads the space, so that threads need no locks.
class Expander final : SuccessorVisitor {
 public:
  Expander(SearchSpace& space, std::size_t thread);

  /// Without a move, it expands the stored state itself.
  void expand(StateId parent, std::optional<Move> move, double latest_time, Expansion& expansion);

 private:
  void list_successors(Expansion& expansion);
  void visit(std::size_t place, const Word* state, bool is_goal) override;

  SearchSpace& space_;
  Cursor& cursor_;
  Evaluation& evaluation_;
  std::vector<bool> is_always_eager_;
  std::vector<Move> moves_;
  std::vector<heuristics::Candidate> candidates_;
  std::vector<double> estimates_;
  Expansion* expansion_ = nullptr;
  bool skips_known_ = false;
};

}  // namespace skua::search
