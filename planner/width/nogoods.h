#pragma once

// A relaxed plan is too dear to find for every successor. But when there is none, a few literals are to
// blame: none holds, and none can be reached unless another is. Any state without them is a dead end too.

#include "planner/width/relaxation.h"

namespace skua::width {

class Nogoods {
 public:
  /// The work must outlive it.
  Nogoods(std::size_t fact_words, std::size_t most, Work& work)
      : words_(fact_words), most_(most), work_(work) {}

  /// The plan must just have found the goal out of reach.
  void learn(const Graph& graph, const RelaxedPlan& plan);
  bool rule_out(const Word* state);

 private:
  /// Literals of one word, of which a state that is not ruled out may have one.
  struct Escape {
    std::size_t word;
    Word if_true;
    Word if_false;
  };

  std::size_t words_;
  std::size_t most_;
  Work& work_;
  std::vector<std::vector<Escape>> nogoods_;  ///< Those that have lately ruled a state out come first.
};

}  // namespace skua::width
