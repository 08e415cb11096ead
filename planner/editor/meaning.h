#pragma once

// What the words of a file stand for, given its domain and its problem.

#include <map>

#include "planner/editor/workspace.h"

namespace skua::editor {

struct Definition {
  DocumentPtr document{};
  const Declaration* declaration = nullptr;

  explicit operator bool() const { return declaration != nullptr; }
  const Declaration* operator->() const { return declaration; }
};

class Meanings {
 public:
  explicit Meanings(Context its_context);

  Definition find(Namespace space, const std::string& name) const;
  /// For a mention in the file itself. Empty for a word of the language, and for one that is not declared.
  Definition of(const Mention& mention) const;
  /// A function may be written without its parentheses, and then looks like an object.
  Namespace namespace_of(const Mention& mention) const;
  /// All that is declared but the variables.
  std::vector<Definition> all() const;
  /// The parameter that an argument is given for; null if it has none.
  const Parameter* parameter_for(const Mention& argument) const;
  /// Whether one of the types is a kind of one of the wanted.
  bool fits(const std::vector<std::string>& types, const std::vector<std::string>& wanted) const;

  const Context context;

 private:
  std::map<std::pair<Namespace, std::string>, Definition> definitions_;
  std::multimap<std::string, std::string> parents_;
};

/// `?v - van`
std::string text_of(const Parameter& parameter);
/// `(at ?v - van ?p - place)`, or `van - vehicle`
std::string signature_of(const Declaration& declaration);
/// What a hover shows, as plain text. Empty if there is nothing to say.
std::string describe(const Meanings& meanings, const Mention& mention);

}  // namespace skua::editor
