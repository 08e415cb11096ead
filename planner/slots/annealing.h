#pragma once

// Simulated annealing on a grid, for a task in which the effects of all decisions add up. Where things are
// switched on and off at a cost, a linear program runs everything a little all the while, and branching gains
// slowly. Moving the switches does better.

#include "planner/slots/encoding.h"
#include "support/random.h"

namespace skua::slots {

class Annealing {
 public:
  /// It begins at the choices, and cools over the given work. Null if some effects do not add up, or the grid
  /// is too large. The grid must outlive it.
  static std::unique_ptr<Annealing> make(const Task& task, const Grid& grid, const Choices& choices,
                                         double heat, Work length, std::uint64_t seed, Work& work);
  Annealing(const Grid& grid, double heat, Work length, std::uint64_t seed)
      : grid_(grid), heat_(heat), length_(length), random_(seed) {}

  /// Whether a grid of so many decisions and points is small enough.
  static bool can_hold(std::size_t decisions, std::size_t points);

  void step(Work& work);
  bool is_over() const { return spent_ >= length_; }
  /// The cheapest that met every row, or else the last.
  const Choices& result() const { return best_ ? *best_ : choices_; }

 private:
  struct Row : Range {
    double value = 0;
    double change = 0;  ///< By the move that is being tried.
    double weight = 0;  ///< The price of each unit by which it fails.
    double first_weight = 0;
    /// A strict row is never broken. A priced one may stay broken, at a weight that is part of the metric.
    enum class Kind : std::uint8_t { strict, eased, priced } kind = Kind::eased;
    bool is_touched = false;

    double failure(double at) const { return std::max({0.0, least - at, at - most}); }
  };
  struct Effect {
    double cost = 0;
    std::vector<std::pair<std::uint32_t, double>> rows{};  ///< In order.
  };
  /// The starts or the ends of one action.
  struct Lane {
    std::vector<DecisionId> decisions{};
    std::optional<std::size_t> partner = std::nullopt;  ///< The lane that undoes what this one does.
  };
  struct Place {
    std::size_t lane = 0;
    std::size_t rank = 0;
  };

  bool read_rows(const Encoding& encoding);
  void add_row(const lp::MixedProgram::Constraint& row,
               const IdVector<lp::Column, std::optional<DecisionId>>& owners, Row added);
  void find_lanes(const Task& task);
  void weigh_rows();
  void add(const Effect& effect, double times);
  bool change(DecisionId id, int by);
  bool shift(DecisionId id, std::ptrdiff_t by);
  std::optional<DecisionId> next_of_partner(DecisionId id, bool is_later) const;
  std::optional<DecisionId> draw_relative(DecisionId id);
  std::optional<DecisionId> draw_simultaneous(DecisionId id);
  std::ptrdiff_t draw_distance();
  bool make_up_for(DecisionId id, std::ptrdiff_t points);
  bool propose_insertion();
  bool propose();
  double rise() const;
  void conclude(bool accepts);
  void adapt_weights();

  const Grid& grid_;
  double heat_;
  Work length_;
  Random random_;
  std::vector<Row> rows_;
  IdVector<DecisionId, Effect> effects_;
  IdVector<DecisionId, Effect> delays_;  ///< Of moving one step from here to the next decision of its lane.
  IdVector<DecisionId, Place> places_;
  IdVector<DecisionId, int> most_;
  std::vector<Lane> lanes_;
  double usual_cost_ = 1;  ///< Of a move by one point.

  Choices choices_;
  std::vector<DecisionId> taken_;  ///< With repeats.
  double cost_ = 0;
  std::size_t broken_ = 0;
  std::optional<Choices> best_;
  double best_cost_ = HUGE_VAL;
  Work spent_ = 0;

  // The move that is being tried.
  std::vector<std::pair<DecisionId, int>> changes_;
  std::vector<std::uint32_t> touched_;
  double cost_change_ = 0;
};

}  // namespace skua::slots
