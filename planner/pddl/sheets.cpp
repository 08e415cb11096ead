#include "planner/pddl/sheets.h"

#include <algorithm>
#include <array>
#include <deque>
#include <set>
#include <span>
#include <stdexcept>
#include <unordered_map>

#include <fmt/format.h>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"
#include "support/hash.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

using FluentKey = std::vector<std::uint32_t>;
using PlacesOfFluents = std::unordered_map<FluentKey, std::size_t, RangeHash>;

FluentKey key_of_fluent(const Fluent& fluent) {
  FluentKey key{static_cast<std::uint32_t>(fluent.symbol)};
  for (const Term& term : fluent.arguments) key.push_back(term.index);
  return key;
}

std::string hyphenated(std::string_view text) {
  std::string name = lower_case(trim(text));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\n'; }, '-');
  return name;
}

bool truth_in(const Csv& csv, const CsvCell& cell) {
  constexpr auto kYes = std::to_array<std::string_view>({"1", "x", "y", "yes", "true"});
  constexpr auto kNo = std::to_array<std::string_view>({"0", "", "-", "n", "no", "false"});
  const std::string word = csv.is_number(cell) ? plain_decimal(csv.number(cell)) : lower_case(cell.text);
  if (std::ranges::count(kYes, word) > 0) return true;
  if (std::ranges::count(kNo, word) > 0) return false;
  throw csv.error(cell, fmt::format("expected yes or no (or 1, 0, x or a blank), not '{}'", cell.text));
}

}  // namespace

std::string object_name_in(const Csv& csv, const CsvCell& cell) {
  if (cell.text.empty()) throw csv.error(cell, "this cell is blank, and should name an object");
  std::string name = hyphenated(cell.text);
  const auto is_allowed = [](unsigned char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte >= 0x80 || byte == '-' ||
           byte == '_' || byte == '.';
  };
  if (!std::ranges::all_of(name, is_allowed) || name.find_first_of("-.") == 0)
    throw csv.error(cell,
                    fmt::format("'{}' cannot name an object; a name has letters, digits, spaces, '-', '_' "
                                "and '.', and begins with none of the signs",
                                cell.text));
  return name;
}

std::string name_in_heading(const CsvCell& cell) {
  return hyphenated(std::string_view(cell.text).substr(0, cell.text.find_first_of("([")));
}

class Sheets::Reader {
 public:
  Reader(Sheets& sheets, Diagnostics& diagnostics)
      : sheets_(sheets),
        scope_(sheets.scope_),
        domain_(sheets.task_.domain),
        objects_(sheets.task_.problem.objects),
        listed_(objects_.size()),
        diagnostics_(diagnostics),
        poller_(sheets.budget_) {}

  void read(const SheetSource& source) {
    files_.emplace_back(source.file);
    is_symmetric_ = source.is_symmetric;
    if (source.name.empty()) return read_by_headings();
    const std::optional<Symbol> symbol = symbol_named(lower_case(source.name));
    if (!symbol)
      throw std::invalid_argument(fmt::format("there is no predicate or function called '{}'{}", source.name,
                                              suggest_symbol(source.name)));
    read_for(*symbol);
  }

  /// A type is plain if a heading states it, or nothing is below it.
  void check_new_objects() {
    std::set<TypeId> parents;
    for (const Type& type : domain_.types) parents.insert(type.parents.begin(), type.parents.end());
    std::set<TypeSet> listed_types;
    for (std::size_t i = domain_.constants.size(); i < listed_; ++i)
      listed_types.insert(objects_[static_cast<ObjectId>(i)].types);
    for (std::size_t i = 0; i < newcomers_.size(); ++i) {
      const auto& [csv, cell, is_type_stated] = newcomers_[i];
      const auto& [name, types] = objects_[static_cast<ObjectId>(listed_ + i)];
      const bool is_plain = is_type_stated || (types.size() == 1 && !parents.contains(types.front()));
      if (name == "total" || name == "sum")
        diagnostics_.warning(
            csv->file(), cell->position,
            fmt::format("'{}' is read as an object; delete it if it only adds up the others", name));
      if (is_plain && !listed_types.contains(types)) continue;
      const std::string hint = suggestion(name, scope_.objects.names().first(listed_));
      const std::string type = write_types(domain_, types);
      if (!is_plain)
        throw csv->error(*cell,
                         fmt::format("'{}' is not declared, and could be of several types of {}; head its "
                                     "column with its type, or list it in :objects{}",
                                     name, type, hint));
      diagnostics_.warning(
          csv->file(), cell->position,
          fmt::format("'{}' is not among the problem's objects of the type {}, and is added{}", name, type,
                      hint));
    }
  }

 private:
  struct Symbol {
    const Signature* signature;
    std::optional<FunctionId> function;
    PredicateId predicate{};

    std::size_t arity() const { return signature->parameters.size(); }
  };
  /// Where an object that the problem does not list first appears.
  struct Newcomer {
    const Csv* csv;
    const CsvCell* cell;
    bool is_type_stated = false;
  };

  const Csv& csv() const { return files_.back(); }

  std::optional<Symbol> symbol_named(const std::string& name) const {
    if (const std::optional<FunctionId> function = scope_.functions.find(name))
      return Symbol{&domain_.functions[*function], function};
    if (const std::optional<PredicateId> predicate = scope_.predicates.find(name))
      return Symbol{&domain_.predicates[*predicate], std::nullopt, *predicate};
    return std::nullopt;
  }

  std::string suggest_symbol(std::string_view name) const {
    const std::string function = suggestion(name, scope_.functions.names());
    return function.empty() ? suggestion(name, scope_.predicates.names()) : function;
  }

  void check_usable(const Symbol& symbol, const CsvCell& where) const {
    const std::string& name = symbol.signature->name;
    if (is_table(*symbol.signature))
      throw csv().error(where, fmt::format("'{}' is a function of a number; give it with --table", name));
    if (!symbol.function && std::ranges::count(domain_.axioms, symbol.predicate, &Axiom::predicate) > 0)
      throw csv().error(where, fmt::format("'{}' is derived, so no file can give it", name));
    if (is_symmetric_ && (symbol.arity() != 2 || !fits(domain_, symbol.signature->parameters[0].types,
                                                       symbol.signature->parameters[1].types)))
      throw csv().error(where,
                        fmt::format("'{}' cannot be symmetric: it needs two arguments of one type", name));
  }

  Term object_in(const CsvCell& cell, TypeSet wanted, const CsvCell* heading = nullptr) {
    const std::optional<TypeId> headed =
        heading != nullptr ? scope_.types.find(name_in_heading(*heading)) : std::nullopt;
    const bool is_stated = headed && fits(domain_, {*headed}, wanted);
    const std::string name = object_name_in(csv(), cell);
    if (!scope_.objects.find(name)) {
      scope_.objects.add(name);
      objects_.add({name, wanted});
      newcomers_.push_back({&csv(), &cell});
    }
    const ObjectId object = scope_.objects.look_up(name, "object");
    TypeSet& types = objects_[object].types;
    if (index(object) >= listed_) {
      if (is_stated) wanted = {*headed};
      if (wanted.size() == 1 && wanted != types && fits(domain_, wanted, types)) types = wanted;
      newcomers_[index(object) - listed_].is_type_stated |= is_stated;
    }
    if (!fits(domain_, types, wanted))
      throw csv().error(cell, fmt::format("'{}' has the type {}, but {} is expected here", name,
                                          write_types(domain_, types), write_types(domain_, wanted)));
    return Term::of(object);
  }

  void add_value(Fluent fluent, double value, const CsvCell& cell) {
    std::vector<InitialValue>& values = sheets_.values_;
    const auto [earlier, is_new] = places_.try_emplace(key_of_fluent(fluent), values.size());
    if (is_new) return values.push_back({std::move(fluent), value});
    if (values[earlier->second].value != value)
      throw csv().error(
          cell, fmt::format("an earlier cell gives {} another value", Writer(sheets_.task_).write(fluent)));
  }

  /// Without a cell, the arguments make a fact.
  void add(const Symbol& symbol, std::vector<Term> arguments, const CsvCell* cell) {
    poller_.tick();
    std::optional<double> value;
    if (!symbol.function) {
      if (cell == nullptr || truth_in(csv(), *cell)) value = 1;
    } else if (symbol.signature->values.empty()) {
      value = csv().optional_number(*cell);
    } else if (!cell->text.empty()) {
      value = object_in(*cell, symbol.signature->values).index;
    }
    for (int turn = 0; value && turn < (is_symmetric_ ? 2 : 1); ++turn) {
      symbol.function ? add_value({*symbol.function, arguments}, *value, *cell)
                      : sheets_.facts_.push_back({symbol.predicate, arguments});
      std::ranges::reverse(arguments);
    }
  }

  /// The first `keys` columns hold arguments, and `column`, if there is one, the value, the truth or one more
  /// argument.
  void read_row(const Symbol& symbol, const CsvRow& row, std::size_t keys, std::size_t column) {
    const Variables& parameters = symbol.signature->parameters;
    std::vector<Term> arguments;
    for (std::size_t i = 0; i < keys; ++i)
      arguments.push_back(object_in(row[i], parameters[i].types, &csv().heading()[i]));
    const CsvCell* cell = column < row.size() ? &row[column] : nullptr;
    if (cell != nullptr && keys < symbol.arity()) {
      if (cell->text.empty()) return;
      arguments.push_back(object_in(*std::exchange(cell, nullptr), parameters.back().types));
    }
    add(symbol, std::move(arguments), cell);
  }

  void read_column(const Symbol& symbol, std::size_t keys, std::size_t column) {
    for (const CsvCell& cell : std::span(csv().heading()).first(keys)) {
      if (cell.text.empty())
        throw csv().error(cell,
                          "this column has no heading; head it, or delete it if it only numbers the rows");
    }
    for (const CsvRow& row : csv().rows()) read_row(symbol, row, keys, column);
  }

  void read_matrix(const Symbol& symbol) {
    const CsvRow& heading = csv().heading();
    const Variables& parameters = symbol.signature->parameters;
    std::vector<Term> columns;
    for (const CsvCell& cell : std::span(heading).subspan(1))
      columns.push_back(object_in(cell, parameters[1].types));
    for (const CsvRow& row : csv().rows()) {
      const Term first = object_in(row[0], parameters[0].types, heading.data());
      for (std::size_t i = 0; i < columns.size(); ++i) add(symbol, {first, columns[i]}, &row[i + 1]);
    }
  }

  /// Whether a cell of the heading is a known object, or appears again among the first columns.
  bool names_object(const CsvCell& cell, std::size_t columns) const {
    const std::string name = hyphenated(cell.text);
    return scope_.objects.find(name) || std::ranges::any_of(csv().rows(), [&](const CsvRow& row) {
             return std::ranges::any_of(std::span(row).first(columns),
                                        [&](const CsvCell& other) { return hyphenated(other.text) == name; });
           });
  }

  bool is_matrix() const {
    const CsvRow& heading = csv().heading();
    if (heading.size() < 2) return false;
    if (heading[0].text.empty() || heading.size() > 3) return true;
    if (names_object(heading[0], 1)) return false;
    if (std::ranges::all_of(std::span(heading).subspan(1), [&](auto& cell) { return names_object(cell, 1); }))
      return true;
    const auto holds_value = [&](const CsvRow& row) {
      return csv().is_number(row[1]) && !csv().is_number(row[0]) && !scope_.objects.find(row[1].text);
    };
    if (std::ranges::any_of(csv().rows(), holds_value) && !scope_.types.find(name_in_heading(heading[1])))
      throw csv().error(heading[1],
                        "this column may hold objects or values; head it with their type or, if the "
                        "file is a matrix, leave its corner blank");
    return false;
  }

  void read_for(const Symbol& symbol) {
    const CsvRow& heading = csv().heading();
    const std::size_t keys = symbol.arity();
    check_usable(symbol, heading[0]);
    for (std::size_t column = keys; column < heading.size(); ++column) {
      if (name_in_heading(heading[column]) == symbol.signature->name)
        return read_column(symbol, keys, column);
    }
    if (keys == 2 && is_matrix()) return read_matrix(symbol);
    if (heading.size() != keys + 1 && (symbol.function || heading.size() != keys))
      throw csv().error(
          heading[0],
          fmt::format("'{0}' needs a column for each of its {1}{2}, but the heading has {3}",
                      symbol.signature->name, counted(keys, "argument"),
                      symbol.function ? " and one for the value" : "", counted(heading.size(), "cell")));
    const bool lacks_heading =
        (keys < heading.size() && csv().is_number(heading[keys])) ||
        (keys > 0 && std::ranges::all_of(std::span(heading).first(keys),
                                         [&](auto& cell) { return names_object(cell, keys); }));
    if (lacks_heading) read_row(symbol, heading, keys, keys);
    read_column(symbol, keys, keys);
  }

  void read_objects() {
    const CsvRow& heading = csv().heading();
    const std::optional<TypeId> type = scope_.types.find(name_in_heading(heading[0]));
    if (!type || heading.size() > 1)
      throw csv().error(
          heading.back(),
          fmt::format("no heading names a predicate or a function; say what the file gives, as in "
                      "--data NAME=FILE.csv{}",
                      suggest_symbol(name_in_heading(heading.back()))));
    for (const CsvRow& row : csv().rows()) object_in(row[0], {*type}, heading.data());
  }

  void read_by_headings() {
    const CsvRow& heading = csv().heading();
    std::optional<std::size_t> keys;
    for (std::size_t column = 0; column < heading.size() && !keys; ++column) {
      const std::optional<Symbol> symbol = symbol_named(name_in_heading(heading[column]));
      if (symbol && (column > 0 || symbol->arity() == 0)) keys = std::min(column, symbol->arity());
    }
    if (!keys) return read_objects();
    for (std::size_t column = *keys; column < heading.size(); ++column) {
      const std::string name = name_in_heading(heading[column]);
      const std::optional<Symbol> symbol = symbol_named(name);
      if (!symbol) {
        diagnostics_.warning(csv().file(), heading[column].position,
                             fmt::format("'{}' is no predicate or function, so this column is not used{}",
                                         name, suggest_symbol(name)));
        continue;
      }
      check_usable(*symbol, heading[column]);
      if (symbol->arity() != *keys && (symbol->function || symbol->arity() != *keys + 1))
        throw csv().error(heading[column],
                          fmt::format("'{}' takes {}, but the file begins with {} of objects", name,
                                      counted(symbol->arity(), "argument"), counted(*keys, "column")));
      read_column(*symbol, *keys, column);
    }
  }

  Sheets& sheets_;
  Scope& scope_;
  const Domain& domain_;
  IdVector<ObjectId, TypedName>& objects_;
  std::size_t listed_;  ///< How many objects the PDDL files declare.
  Diagnostics& diagnostics_;
  BudgetPoller poller_;
  std::deque<Csv> files_;
  bool is_symmetric_ = false;
  std::vector<Newcomer> newcomers_;
  PlacesOfFluents places_;
};

Sheets::Sheets(const ProblemData& data, Scope& scope, Task& task, Diagnostics& diagnostics,
               const Budget& budget)
    : data_(data), scope_(scope), task_(task), budget_(budget) {
  if (data.sheets.empty()) return;
  Reader reader(*this, diagnostics);
  for (const SheetSource& source : data.sheets) reader.read(source);
  reader.check_new_objects();
}

void Sheets::add_to_initial_state() && {
  Problem& problem = task_.problem;
  std::ranges::move(facts_, std::back_inserter(problem.facts));
  PlacesOfFluents own;
  for (std::size_t i = 0; !values_.empty() && i < problem.values.size(); ++i)
    own.emplace(key_of_fluent(problem.values[i].fluent), i);
  for (InitialValue& initial : values_) {
    if (!own.contains(key_of_fluent(initial.fluent))) problem.values.push_back(std::move(initial));
  }
  for (const auto& [name, value] : data_.defaults) {
    const FunctionId function = scope_.functions.look_up(name, "function");
    if (is_table(task_.domain.functions[function])) continue;
    fill_values(
        task_, function, [fallback = value](const Binding& /*objects*/) { return fallback; }, budget_);
  }
}

}  // namespace skua::pddl
