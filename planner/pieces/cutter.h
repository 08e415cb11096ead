#pragma once

// Chooses a few goals that go well together, and the objects that they need. Of the many agents of one sort
// it considers only a few, those that are free soonest, and it leaves out the subjects of all other goals.

#include "planner/pieces/scout.h"
#include "support/random.h"

namespace skua::pieces {

struct Piece {
  std::vector<GoalId> goals;  ///< Of one kind.
  std::vector<GoalId> siblings;
  ObjectSet objects;
};

class Cutter {
 public:
  Cutter(const Survey& survey, Ledger& ledger, Random& random, const Budget& budget);

  /// A kind that puts the subjects of others to work, as parcels do vans, comes before those.
  std::vector<KindId> order_kinds();
  /// From now on the subjects of this kind are no longer at hand for other goals.
  void begin(KindId kind);
  /// It holds, and later pieces will keep it so.
  void note_reached(GoalId goal);
  /// A piece for a goal that does not hold, with at most `most_goals` of its kind. Each step of width doubles
  /// the objects of each sort. Empty if it is too much work to find out what the goal needs.
  std::optional<Piece> cut(GoalId goal, std::size_t most_goals, int width);
  Work work() const { return work_ + scout_.work(); }

 private:
  using Objects = std::vector<ObjectId>;

  template <class Visit>
  void for_each_neighbour(ObjectId object, bool only_static, const Visit& visit);
  Objects surroundings_of(GoalId goal);
  void add_ties(Objects& objects);
  void add_belongings(Objects& objects);
  ObjectSet all_but_subjects() const;
  double ready_time_of(ObjectId object);
  ObjectSet with_few_agents(ObjectSet admitted);
  std::size_t fair_share(GoalId goal, const Objects& lead, std::size_t most_goals) const;
  std::vector<GoalId> companions_of(GoalId goal, std::size_t count);
  std::vector<GoalId> family_of(GoalId goal, int width) const;
  void add_family(std::span<const GoalId> family, Objects lead, Piece& piece);
  void add_companions(Piece& piece, std::size_t count, int width);
  void add_nearby_nodes(ObjectSet& objects);
  void widen(ObjectSet& objects, int width);

  const Survey& survey_;
  Ledger& ledger_;
  Random& random_;
  Scout scout_;
  ObjectSet always_in_;
  /// The goals that had the object around them at first, less some that have been found to hold.
  IdVector<ObjectId, std::vector<GoalId>> goals_near_;
  IdVector<KindId, std::vector<GoalId>> open_;  ///< Likewise.
  IdVector<KindId, std::size_t> open_counts_;
  IdVector<GoalId, bool> is_open_;
  IdVector<GoalId, std::size_t> surrounding_counts_;
  IdVector<KindId, bool> is_begun_;
  ObjectSet helpers_;  ///< All but the subjects of the kinds that have been begun.
  Work work_ = 0;
};

}  // namespace skua::pieces
