#pragma once

#include <span>
#include <vector>

#include "planner/ground/tuple_table.h"
#include "planner/lifted/task.h"
#include "support/work.h"

namespace skua::lifted {

/// A ground fact or fluent. It is numbered when it is first met.
using AtomId = ground::TupleId;
using Objects = std::span<const ObjectId>;

/// One state at a time, changed in place. A fact has the value 0 or 1.
class Tables {
 public:
  /// In the initial state, with nothing derived.
  explicit Tables(const Task& task);

  AtomId intern(RelationId relation, Objects objects);
  AtomId intern(const Pattern& pattern, const Binding& binding) {
    return intern(pattern.relation, resolve(pattern.terms, binding));
  }
  RelationId relation_of(AtomId atom) const { return RelationId(atoms_.symbol_of(atom)); }
  /// Valid until the next atom is numbered.
  Objects objects_of(AtomId atom) const { return atoms_.objects_of(atom); }
  std::size_t size() const { return values_.size(); }

  double value(AtomId atom) const { return values_[atom]; }
  double value(RelationId relation, const std::vector<Term>& terms, const Binding& binding);
  /// Whether a fact is true, or a static fluent has a value.
  bool has(const Pattern& pattern, const Binding& binding);
  void set(AtomId atom, double value);

  /// The atoms that it has, in no particular order.
  std::span<const AtomId> rows(RelationId relation) const { return tables_[relation].rows; }
  /// Those with this object at this place. The relation must have at least two.
  std::span<const AtomId> rows(RelationId relation, std::size_t place, ObjectId object) const {
    const std::vector<Rows>& column = tables_[relation].columns[place];
    return index(object) < column.size() ? column[index(object)] : std::span<const AtomId>();
  }

  const Task& task;
  Work work = 0;  ///< Of everything that uses it.

 private:
  using Rows = std::vector<AtomId>;
  struct Table {
    Rows rows;
    std::vector<std::vector<Rows>> columns;  ///< By place and object.
  };

  Objects resolve(const std::vector<Term>& terms, const Binding& binding);
  void enter(AtomId atom);
  void leave(AtomId atom);

  ground::TupleTable atoms_;
  IdVector<AtomId, double> values_;
  IdVector<RelationId, Table> tables_;
  /// Each atom has a run of places: in the rows of its table, and then in each column.
  IdVector<AtomId, std::uint32_t> first_place_;
  std::vector<std::uint32_t> places_;
  Binding scratch_;
};

}  // namespace skua::lifted
