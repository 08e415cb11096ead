#pragma once

// The state as variables with few values: groups of facts that exclude each other, and fluents with a short
// range of whole numbers. Groups may overlap.

#include <bitset>

#include "planner/optimal/mutexes.h"

namespace skua::optimal {

enum class VariableId : std::uint32_t {};
using Value = std::uint8_t;
using Values = IdVector<VariableId, Value>;

inline constexpr std::size_t kMostValues = 256;
using ValueSet = std::bitset<kMostValues>;

struct Variable {
  /// One for each value. A further value, if there is one, means that none holds.
  std::vector<FactId> facts{};
  std::optional<FluentId> fluent = std::nullopt;
  double least = 0;  ///< What the fluent is at the value 0.
  std::size_t size = 0;
};

/// What the steps do to one variable.
struct Behaviour {
  /// The pairs of values before and after.
  using Relation = std::vector<std::pair<Value, Value>>;

  std::vector<Relation> relations;
  IdVector<ActionId, std::uint32_t> relation_of;
  std::vector<ActionId> movers;  ///< The steps that may change it.
  ValueSet goals;
};

class Variables {
 public:
  /// Its work, now and later, is added to `work`.
  Variables(const StepTask& task, const Mutexes& mutexes, const Budget& budget, Work& work);

  std::size_t size() const { return variables_.size(); }
  const Variable& operator[](VariableId id) const { return variables_[id]; }
  /// Worked out when it is first asked for.
  const Behaviour& behaviour_of(VariableId id);
  /// Those that tell whether the literal holds, or bear on the threshold alone.
  std::vector<VariableId> telling(Literal literal) const;
  std::vector<VariableId> telling(const Threshold& threshold) const;
  std::vector<VariableId> telling(const Needs& needs) const;
  /// Whether the two values are in no state of a plan together.
  bool exclude(VariableId one, Value its, VariableId other, Value others) const;
  /// A state that is in no plan may get any values.
  void read(StateView state, Values& values) const;

 private:
  struct Place {
    VariableId variable;
    Value value;
  };

  void add_groups();
  void add_fluents();
  Behaviour find_behaviour(const Variable& variable);

  const StepTask& task_;
  const Mutexes& mutexes_;
  const Budget& budget_;
  Work& work_;
  IdVector<VariableId, Variable> variables_;
  IdVector<VariableId, std::optional<Behaviour>> behaviours_;
  Lists<FactId, Place> places_;
  Lists<FactId, ActionId> writers_;
  std::vector<std::pair<FluentId, VariableId>> numeric_;
  Values last_values_;
};

}  // namespace skua::optimal
