#pragma once

// Evaluates a program in a state by Dijkstra's algorithm over atoms: each atom that is settled is joined with
// those settled before it. An atom costs the sum of its body, so the costs are those of h_add.

#include <array>
#include <queue>
#include <unordered_map>

#include "planner/lifted/program.h"
#include "planner/lifted/world.h"
#include "support/random.h"

namespace skua::lifted {

/// What decides between ways to the goal, besides their length.
struct Bias {
  Random* random = nullptr;      ///< For ties.
  std::vector<double> delays{};  ///< What the facts of the state cost, if they are not free.

  std::uint32_t cost_of(AtomId fact) const {
    return index(fact) < delays.size() ? static_cast<std::uint32_t>(delays[index(fact)]) : 0;
  }
};

class Datalog {
 public:
  enum class Outcome { reached, dead_end, too_large };
  /// The cheapest way to an atom.
  struct Derivation {
    const Rule* rule = nullptr;  ///< Null if it is given.
    std::array<AtomId, 2> body{};
    std::uint32_t cost = 0;
    std::uint32_t round = 0;
  };

  Datalog(World& world, const Coarseness& coarseness, const Budget& budget);

  /// It stops once all parts of the goal are settled, or it has done about as much as `most_atoms` take.
  /// After the latter it must not be run again.
  Outcome run(double most_atoms, const Bias& bias);

  bool is_reached(AtomId atom) const { return derivations_[atom].round >= round_; }
  const Derivation& derivation(AtomId atom) const { return derivations_[atom]; }
  RelationId symbol_of(AtomId atom) const { return RelationId(atoms_.symbol_of(atom)); }
  Objects objects_of(AtomId atom) const { return atoms_.objects_of(atom); }
  std::size_t size() const { return atoms_.size(); }
  /// Sets the world's binding to the atom's objects.
  void bind(const Pattern& pattern, AtomId atom);

  const Program program;
  std::vector<AtomId> goals;
  IdVector<RelationId, double> loads;  ///< How much of the last run went into each symbol.

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  /// An atom's place in the body of a rule.
  struct Use {
    const Rule* rule;
    std::uint32_t side;
    /// The atoms of both sides that agree on the shared variables have one bucket.
    std::uint32_t bucket = kNone;
    bool is_awaited = false;  ///< Atoms of the other side may still come.
  };
  struct Link {
    AtomId atom;
    std::uint32_t next;
  };

  AtomId intern(RelationId symbol, Objects objects);
  Objects resolve(const Pattern& pattern);
  void enqueue(AtomId atom, std::uint32_t cost);
  void give(RelationId symbol, Objects objects, std::uint32_t cost = 0);
  void give_all(bool are_static, const Bias& bias);
  void add_use(Use use, AtomId atom);
  void find_uses(AtomId atom);
  void fire(const Rule& rule, std::array<AtomId, 2> body, std::uint64_t cost);
  void settle(AtomId atom);
  bool propagate(double most_load);

  World& world_;
  BudgetPoller poller_;
  ground::TupleTable atoms_;
  IdVector<AtomId, Derivation> derivations_;
  IdVector<AtomId, std::pair<std::uint32_t, std::uint32_t>> use_spans_;
  std::vector<Use> uses_;
  IdVector<RelationId, std::vector<Use>> readers_;
  std::unordered_map<AtomId, std::vector<Use>> ground_readers_;
  ground::TupleTable bucket_keys_;
  std::vector<std::uint32_t> first_links_;  ///< Two for each bucket.
  std::vector<Link> links_;                 ///< Those of static atoms come first, and stay.
  std::size_t static_links_ = 0;
  std::vector<std::uint32_t> filled_lists_;

  std::uint32_t round_ = kNone;  ///< That of the static atoms is the highest, so they are always reached.
  std::uint32_t cost_ = 0;
  std::vector<AtomId> ready_;  ///< At the present cost.
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> later_;
  std::size_t goals_left_ = 0;
  double load_ = 0;
  Binding scratch_;
};

}  // namespace skua::lifted
