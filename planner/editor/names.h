#pragma once

// What one file declares, and each place where it has a word. It needs no other file and no valid text.

#include <optional>

#include "planner/editor/outline.h"

namespace skua::editor {

enum class Kind : std::uint8_t {
  domain,
  problem,
  type,
  object,
  predicate,
  function,
  action,
  event,
  process,
  constraint,
  preference,
  variable,
};

/// Two names clash only within one of these.
enum class Namespace : std::uint8_t {
  none,
  domain,
  problem,
  type,
  object,
  symbol,
  schema,
  preference,
  variable
};

Namespace namespace_of(Kind kind);
std::string_view name(Kind kind);

/// What belongs at a place in the text.
enum class Slot : std::uint8_t {
  new_name,
  file,
  title,
  domain_section,
  problem_section,
  operator_field,
  durative_field,
  requirement,
  domain_name,
  type,
  condition,
  timed_condition,
  constraint,
  effect,
  timed_effect,
  fact,
  endpoint,
  direction,
  expression,
  argument,
  preference,
  step,
};

struct Parameter {
  std::string name;
  std::vector<std::string> types;  ///< Several stand for `either`, and none for any object.
};

struct Declaration {
  Kind kind;
  std::string name;
  Span span;                         ///< Of the name.
  Span whole;                        ///< For a variable, its scope.
  std::vector<std::string> types{};  ///< Of an object, a variable or a function's value; or a type's parents.
  std::vector<Parameter> parameters{};
};

struct Mention {
  std::string name;
  Span span;
  Slot slot;
  Namespace space = Namespace::none;
  bool is_head = false;     ///< It follows a parenthesis.
  bool is_changed = false;  ///< An effect changes it.
  /// For an argument: the mention that it is given to, and its place there.
  std::optional<std::size_t> head = std::nullopt;
  std::size_t place = 0;
  /// For a variable: its declaration.
  std::optional<std::size_t> binder = std::nullopt;
};

struct Names {
  std::vector<Declaration> declarations;
  std::vector<Mention> mentions;
  std::string domain_used;  ///< By the problem.

  /// The name of the domain or the problem that the file defines.
  std::optional<std::string> title(Kind kind) const;
  const Mention* mention_at(Offset offset) const;
};

Names names_in_model(const Outline& outline);
/// It takes the layouts of all planners alike: a step is the name of an action and then its arguments.
Names names_in_plan(std::string_view text);

}  // namespace skua::editor
