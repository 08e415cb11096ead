#include "planner/editor/references.h"

#include <stdexcept>

#include <fmt/format.h>

#include "planner/editor/glossary.h"
#include "planner/pddl/characters.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::editor {
namespace {

std::vector<Reference> mentions_of(const Meanings& meanings, Namespace space, const Mention& wanted) {
  std::vector<Reference> found;
  for (const Mention& each : meanings.context.self->names.mentions) {
    if (each.name == wanted.name && each.binder == wanted.binder && meanings.namespace_of(each) == space)
      found.push_back({meanings.context.self, each.span, each.slot == Slot::new_name});
  }
  return found;
}

/// The files in which the mention's name means the same.
std::vector<Context> files_that_see(Workspace& workspace, const Meanings& meanings, const Mention& mention) {
  const Context& context = meanings.context;
  const Definition definition = meanings.of(mention);
  if (!definition) return {};
  if (definition->kind == Kind::variable) return {context};
  // A domain may name an object that it leaves to each of its problems to declare.
  const bool is_in_domain = context.domain && !mentions_of(Meanings({context.domain, context.domain}),
                                                           meanings.namespace_of(mention), mention)
                                                   .empty();
  const DocumentPtr home = is_in_domain ? context.domain : definition.document;
  std::vector<Context> files{{home, context.domain, context.problem}};
  append(files, workspace.users_of(home));
  if (std::ranges::count(files, context.self, &Context::self) == 0) files.push_back(context);
  return files;
}

bool is_name(std::string_view word) {
  const auto is_letter = [](unsigned char byte) { return (byte >= 'a' && byte <= 'z') || byte >= 0x80; };
  const SourceFile file{"", std::string(word)};
  Diagnostics foreign;
  pddl::note_foreign_characters(file, file.text, foreign);
  return !word.empty() && is_letter(word.front()) && foreign.all().empty() &&
         std::ranges::all_of(word, [&](char byte) {
           return is_letter(byte) || (byte >= '0' && byte <= '9') || byte == '-' || byte == '_';
         });
}

void refuse_capture(const Names& names, const Declaration& variable, const std::string& name) {
  const auto clashes = [&](const Declaration& other) {
    return other.name == name && &other != &variable && other.whole.begin < variable.whole.end &&
           variable.whole.begin < other.whole.end;
  };
  if (std::ranges::any_of(names.declarations, clashes))
    throw std::invalid_argument(fmt::format("there is already a variable {} here", name));
}

}  // namespace

std::vector<Reference> local_references(const Meanings& meanings, const Mention& mention) {
  if (!meanings.of(mention)) return {};
  return mentions_of(meanings, meanings.namespace_of(mention), mention);
}

std::vector<Reference> references_to(Workspace& workspace, const Meanings& meanings, const Mention& mention) {
  std::vector<Reference> found;
  for (const Context& file : files_that_see(workspace, meanings, mention))
    append(found, mentions_of(Meanings(file), meanings.namespace_of(mention), mention));
  return found;
}

Renaming rename(Workspace& workspace, const Meanings& meanings, const Mention& mention,
                std::string_view typed) {
  const Definition definition = meanings.of(mention);
  if (!definition)
    throw std::invalid_argument(
        fmt::format("'{}' is declared nowhere, so it cannot be renamed", mention.name));
  const bool is_variable = definition->kind == Kind::variable;
  typed = trim(typed);
  if (is_variable && typed.starts_with('?')) typed.remove_prefix(1);
  if (!is_name(lower_case(typed)))
    throw std::invalid_argument("a name is a letter, and then letters, digits, hyphens and underscores");
  const std::string written = (is_variable ? "?" : "") + std::string(typed);
  const std::string name = lower_case(written);
  const Namespace space = meanings.namespace_of(mention);
  if (name == mention.name) return {references_to(workspace, meanings, mention), written};

  // Public domains have a predicate `at` and objects such as `start`, which the reader tells from its own
  // words.
  const bool may_clash =
      space == Namespace::symbol ? name != "at" : is_variable || name == "object" || name == "number";
  if (may_clash && keyword_named(name) != nullptr)
    throw std::invalid_argument(fmt::format("'{}' is a word of PDDL", name));
  if (is_variable) refuse_capture(meanings.context.self->names, *definition.declaration, name);
  for (const Context& file : files_that_see(workspace, meanings, mention)) {
    if (const Definition taken = Meanings(file).find(space, name)) {
      throw std::invalid_argument(fmt::format("{} already has the {} '{}'", taken.document->file_name(),
                                              editor::name(taken->kind), name));
    }
  }
  return {references_to(workspace, meanings, mention), written};
}

}  // namespace skua::editor
