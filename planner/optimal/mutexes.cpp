#include "planner/optimal/mutexes.h"

#include <bit>

#include "support/ranges.h"

namespace skua::optimal {
namespace {

using dynamics::kWordBits;
using dynamics::Word;

/// A step in the direction of a sweep.
struct Passage {
  std::vector<Literal> before;
  std::vector<Literal> after;
  std::vector<Literal> brings;  ///< What may hold after it without having held before.
  std::vector<Literal> ends;    ///< What holds after it only if it is brought.
};

Passage forwards(const Step& step) {
  Passage passage{step.needs.literals, step.outcome(), step.sets, {}};
  append(passage.brings, step.may_set);
  for (const Literal literal : step.sets) passage.ends.push_back(negation_of(literal));
  return passage;
}

Passage backwards(const Step& step) {
  Passage passage{step.outcome(), step.needs.literals, {}, {}};
  for (const auto* made : {&step.sets, &step.may_set}) {
    for (const Literal literal : *made) passage.brings.push_back(negation_of(literal));
  }
  return passage;
}

/// One fixpoint of h^2, within the pairs that are still possible.
class PairSweep {
  using Row = LiteralPairs::Row;

 public:
  PairSweep(const LiteralPairs& possible, std::size_t literals, const Budget& budget, Work& work)
      : reached(literals), possible_(possible), singles_(reached[Literal{}]), poller_(budget), work_(work) {
    alive_ = singles_;
    for (const Literal literal : IdRange<Literal>(literals)) {
      if (LiteralPairs::has(possible[literal], literal)) LiteralPairs::add(alive_, literal);
    }
    work_ += literals * singles_.size();
  }

  /// Starts from every state in which these hold.
  void start(const std::vector<Literal>& literals) {
    beside_ = alive_;
    for (const Literal literal : literals) keep(beside_, possible_[literal]);
    for (const Literal literal : IdRange<Literal>(beside_.size() * kWordBits)) {
      if (!LiteralPairs::has(beside_, literal)) continue;
      LiteralPairs::add(singles_, literal);
      reached[literal] = beside_;
      keep(reached[literal], possible_[literal]);
    }
  }

  /// False if the work has run out first.
  bool run(const IdVector<ActionId, std::optional<Passage>>& passages, Work end) {
    is_taken = IdVector<ActionId, bool>(passages.size());
    while (std::exchange(has_grown_, false)) {
      for (const ActionId id : passages.ids()) {
        if (work_ > end) return false;
        if (const std::optional<Passage>& passage = passages[id]) is_taken[id] = take(*passage);
      }
    }
    return true;
  }

  LiteralPairs reached;
  IdVector<ActionId, bool> is_taken;

 private:
  static void keep(Row& row, const Row& allowed) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] &= allowed[i];
  }
  bool has_all(const std::vector<Literal>& literals) const {
    return std::ranges::all_of(literals, [&](Literal each) { return LiteralPairs::has(beside_, each); });
  }

  bool take(const Passage& passage) {
    poller_.tick();
    const Work work_per_row = 1 + singles_.size() / 12;
    beside_ = singles_;
    work_ += 2;
    if (!has_all(passage.before)) return false;
    work_ += work_per_row * (passage.before.size() + passage.after.size() + 2 * passage.brings.size());
    for (const Literal literal : passage.before) keep(beside_, reached[literal]);
    if (!has_all(passage.before)) return false;
    for (const Literal literal : passage.ends) LiteralPairs::remove(beside_, literal);
    for (const Literal literal : passage.brings) LiteralPairs::add(beside_, literal);
    keep(beside_, alive_);
    for (const Literal literal : passage.after) keep(beside_, possible_[literal]);
    if (!has_all(passage.after)) return false;
    for (const Literal literal : passage.brings) {
      if (LiteralPairs::has(beside_, literal)) pair_up(literal);
    }
    return true;
  }

  void pair_up(Literal literal) {
    LiteralPairs::add(singles_, literal);
    Row& row = reached[literal];
    const Row& allowed = possible_[literal];
    for (std::size_t i = 0; i < row.size(); ++i) {
      Word fresh = beside_[i] & allowed[i] & ~row[i];
      row[i] |= fresh;
      for (; fresh != 0; fresh &= fresh - 1) {
        const auto other =
            static_cast<Literal>(i * kWordBits + static_cast<unsigned>(std::countr_zero(fresh)));
        LiteralPairs::add(reached[other], literal);
        has_grown_ = true;
        ++work_;
      }
    }
  }

  const LiteralPairs& possible_;
  Row singles_, alive_, beside_;
  BudgetPoller poller_;
  Work& work_;
  bool has_grown_ = true;
};

LiteralPairs consistent_pairs(std::size_t literals) {
  LiteralPairs pairs(literals);
  LiteralPairs::Row all = pairs[Literal{}];
  for (const Literal literal : IdRange<Literal>(literals)) LiteralPairs::add(all, literal);
  for (const Literal literal : IdRange<Literal>(literals))
    LiteralPairs::remove(pairs[literal] = all, negation_of(literal));
  return pairs;
}

}  // namespace

Mutexes::Mutexes(StepTask& task, Work most_work, const Budget& budget, Work& work) {
  constexpr std::size_t kMostLiterals = 10'000;
  const std::size_t literals = task.literal_count();
  if (literals == 0 || literals > kMostLiterals) return;
  const Work end = work + most_work;
  std::vector<Literal> initial;
  for (const FactId fact : task.source.facts.ids())
    initial.push_back(literal_of(fact, task.source.facts[fact].initially));
  possible_ = consistent_pairs(literals);
  LiteralPairs reachable;
  for (bool is_forwards = true, has_shrunk = true; has_shrunk; is_forwards = !is_forwards) {
    IdVector<ActionId, std::optional<Passage>> passages;
    for (const Step& step : task.steps)
      passages.add(step.is_useless ? std::nullopt
                                   : std::optional((is_forwards ? forwards : backwards)(step)));
    work += 4 * task.size;
    PairSweep sweep(possible_, literals, budget, work);
    sweep.start(is_forwards ? initial : task.goal.literals);
    if (!sweep.run(passages, end)) break;
    for (const ActionId id : task.steps.ids()) task.steps[id].is_useless = !sweep.is_taken[id];
    has_shrunk = reachable.empty() || sweep.reached != possible_;
    possible_ = std::move(sweep.reached);
    if (reachable.empty()) reachable = possible_;
  }
  if (!reachable.empty()) note_fatal_pairs(task, reachable);
  work += literals * literals / 32;
}

void Mutexes::note_fatal_pairs(const StepTask& task, const LiteralPairs& reachable) {
  const std::size_t facts = task.source.facts.size();
  for (const FactId fact : task.source.facts.ids()) {
    const Literal one = literal_of(fact);
    if (reachable[one] == possible_[one] || task.is_derived[fact]) continue;
    std::vector<Word> others;
    for (const FactId other : IdRange<FactId>(index(fact) + 1)) {
      if (task.is_derived[other] || !LiteralPairs::has(reachable[one], literal_of(other)) ||
          !exclude(one, literal_of(other)))
        continue;
      others.resize((facts + kWordBits - 1) / kWordBits);
      others[index(other) / kWordBits] |= Word{1} << (index(other) % kWordBits);
    }
    if (!others.empty()) fatal_.emplace_back(fact, std::move(others));
  }
}

bool Mutexes::is_dead_end(StateView state, Work& work) const {
  work += fatal_.size() / 4;
  for (const auto& [fact, others] : fatal_) {
    if (!state.holds(fact)) continue;
    for (std::size_t i = 0; i < others.size(); ++i) {
      if ((others[i] & state.words()[i]) != 0) return true;
    }
  }
  return false;
}

}  // namespace skua::optimal
