#include <fmt/format.h>

#include "planner/pddl/modality.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

template <class Node>
std::string write_list(const Writer& writer, std::string_view head, const std::vector<Node>& parts) {
  std::string text = fmt::format("({}", head);
  for (const Node& part : parts) text += ' ' + writer.write(part);
  return text + ')';
}

template <class Node>
std::string quantified(const Writer& writer, std::string_view word, const Node& node) {
  return write_list(writer.within(node.variables), fmt::format("{} ({})", word, writer.write(node.variables)),
                    node.children);
}

/// The helper of a table has the number argument in its name, and that comes after the objects.
std::string enclosed(std::string_view name, std::string_view objects) {
  const std::size_t cut = std::min(name.find(" ("), name.size());
  return fmt::format("({}{}{})", name.substr(0, cut), objects, name.substr(cut));
}

std::string table_use(const Writer& writer, const Fluent& table, const Expression& argument) {
  std::string text = writer.write(table);
  return text.insert(text.size() - 1, ' ' + writer.write(argument));
}

}  // namespace

std::string write_types(const Domain& domain, const TypeSet& types) {
  if (types.size() <= 1) return domain.types[types.empty() ? kRootType : types.front()].name;
  std::string text = "(either";
  for (const TypeId type : types) text += ' ' + domain.types[type].name;
  return text + ')';
}

std::string write_call(const Task& task, std::string_view name, std::span<const ObjectId> arguments) {
  std::string text;
  for (const ObjectId object : arguments) text += ' ' + task.problem.objects[object].name;
  return enclosed(name, text);
}

Writer::Writer(const Task& task, const Variables& parameters) : task_(&task) {
  for (const TypedName& parameter : parameters) variables_.push_back(parameter.name);
}

Writer::Writer(const Task& task, const Schema& schema) : Writer(task, schema.parameters) {
  controls_ = schema.controls;
}

Writer::Writer(const Task& task, const Binding& binding) : task_(&task) {
  for (const ObjectId object : binding) variables_.push_back(task.problem.objects[object].name);
}

Writer Writer::within(const Variables& variables) const {
  Writer inner = *this;
  for (const TypedName& variable : variables) inner.variables_.push_back(variable.name);
  return inner;
}

Writer Writer::with_value_of(const Fluent& fluent) const {
  Writer inner = *this;
  inner.variables_.push_back(write(fluent));
  return inner;
}

std::string Writer::write(Term term) const {
  return term.is_variable() ? variables_[term.index] : task_->problem.objects[ObjectId{term.index}].name;
}

std::string Writer::call(std::string_view name, const std::vector<Term>& terms) const {
  std::string text;
  for (const Term& term : terms) text += ' ' + write(term);
  return enclosed(name, text);
}

std::string Writer::write(const Trajectory& trajectory) const {
  std::string head(kModalityForms[index(trajectory.modality)].word);
  for (const double time : trajectory.times) head += ' ' + plain_decimal(time);
  return write_list(*this, head, trajectory.conditions);
}

std::string Writer::write(PreferenceId preference, std::string_view body) const {
  const std::string& name = task_->name_of(preference);
  return fmt::format("(preference {}{})", name == kUnnamedPreference ? "" : name + ' ', body);
}

std::string Writer::for_all(const Variables& variables, std::string body) const {
  return variables.empty() ? std::move(body) : fmt::format("(forall ({}) {})", write(variables), body);
}

std::string Writer::write(std::span<const TypedName> names) const {
  std::string text;
  for (const TypedName& name : names) {
    text += (text.empty() ? "" : " ") + name.name;
    if (task_->domain.types.size() > 1) text += " - " + write_types(task_->domain, name.types);
  }
  return text;
}

std::string Writer::write(const Atom& atom) const {
  return call(task_->domain.predicates[atom.symbol].name, atom.arguments);
}

std::string Writer::write(const Fluent& fluent) const {
  return call(task_->domain.functions[fluent.symbol].name, fluent.arguments);
}

std::string Writer::write(const Expression& expression) const {
  switch (expression.kind) {
    case Expression::Kind::number:
      return plain_decimal(expression.number);
    case Expression::Kind::fluent:
      return expression.operands.empty() ? write(expression.fluent)
                                         : table_use(*this, expression.fluent, expression.operands.front());
    case Expression::Kind::operation:
      if (computes_table(expression))
        return table_use(*this, expression.fluent, table_argument(expression, expression.number));
      return write_list(*this, name(expression.operation), expression.operands);
    case Expression::Kind::duration:
      return "?duration";
    case Expression::Kind::control:
      return index(expression.control) < controls_.size() ? controls_[index(expression.control)] : "?control";
    case Expression::Kind::total_time:
      return "(total-time)";
    case Expression::Kind::violations:
      return fmt::format("(is-violated {})", task_->name_of(expression.preference));
    case Expression::Kind::object:
      return expression.fluent.arguments.empty() ? "undefined" : write(expression.fluent.arguments.front());
  }
  return "";
}

std::string Writer::write(const Condition& condition) const {
  switch (condition.kind) {
    case Condition::Kind::conjunction:
      return write_list(*this, "and", condition.children);
    case Condition::Kind::disjunction:
      if (is_split_by_table(condition)) return write_list(*this, name(condition.comparison), condition.sides);
      return write_list(*this, "or", condition.children);
    case Condition::Kind::negation:
      return write_list(*this, "not", condition.children);
    case Condition::Kind::forall:
      return quantified(*this, "forall", condition);
    case Condition::Kind::exists:
      return quantified(*this, "exists", condition);
    case Condition::Kind::atom:
      return write(condition.atom);
    case Condition::Kind::same_object:
      return call("=", condition.atom.arguments);
    case Condition::Kind::comparison:
      return write_list(*this, name(condition.comparison), condition.sides);
    case Condition::Kind::has_value:
      return fmt::format("(= {0} {0})", write(condition.sides.front()));
    case Condition::Kind::at_start:
      return write_list(*this, "at start", condition.children);
    case Condition::Kind::over_all:
      return write_list(*this, "over all", condition.children);
    case Condition::Kind::lookup:
      return with_value_of(condition.sides.front().fluent).write(condition.children.front());
  }
  return "";
}

std::string Writer::write(const Effect& effect) const {
  switch (effect.kind) {
    case Effect::Kind::conjunction:
      return is_split_by_table(effect) ? write(before_split(effect))
                                       : write_list(*this, "and", effect.children);
    case Effect::Kind::forall:
      return quantified(*this, "forall", effect);
    case Effect::Kind::when:
      return write_list(*this, "when " + write(effect.condition), effect.children);
    case Effect::Kind::lookup:
      return with_value_of(effect.target).write(effect.children.front());
    case Effect::Kind::add:
      return write(effect.atom);
    case Effect::Kind::remove:
      return fmt::format("(not {})", write(effect.atom));
    case Effect::Kind::update:
      return fmt::format("({} {} {})", name(effect.update), write(effect.target), write(effect.value));
    case Effect::Kind::flow:
      return fmt::format("({} {} (* #t {}))", name(effect.update), write(effect.target), write(effect.value));
  }
  return "";
}

}  // namespace skua::pddl
