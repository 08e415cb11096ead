#include "planner/editor/meaning.h"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/editor/glossary.h"

namespace skua::editor {
namespace {

/// Which operators change a predicate or a function.
std::string changes_to(const Meanings& meanings, const std::string& symbol) {
  if (!meanings.context.domain) return "";
  const Names& names = meanings.context.domain->names;
  constexpr std::size_t kMostNamed = 8;
  std::set<std::string> changers;
  for (const Mention& mention : names.mentions) {
    if (!mention.is_changed || mention.name != symbol) continue;
    const auto schema = std::ranges::find_if(names.declarations, [&](const Declaration& each) {
      return namespace_of(each.kind) == Namespace::schema && each.whole.touches(mention.span.begin);
    });
    if (schema == names.declarations.end()) return "It is derived by a rule.";
    changers.insert(fmt::format("{} {}", name(schema->kind), schema->name));
  }
  if (changers.empty()) return "No operator changes it.";
  const std::size_t named = std::min(changers.size(), kMostNamed);
  return fmt::format(
      "Changed by {}{}.",
      fmt::join(changers.begin(), std::next(changers.begin(), static_cast<std::ptrdiff_t>(named)), ", "),
      named < changers.size() ? fmt::format(" and {} more", changers.size() - named) : "");
}

}  // namespace

Meanings::Meanings(Context its_context) : context(std::move(its_context)) {
  for (const DocumentPtr& document : {context.domain, context.problem, context.self}) {
    if (!document) continue;
    for (const Declaration& declaration : document->names.declarations) {
      if (declaration.kind == Kind::variable) continue;
      definitions_.try_emplace({editor::namespace_of(declaration.kind), declaration.name},
                               Definition{document, &declaration});
      if (declaration.kind != Kind::type) continue;
      for (const std::string& parent : declaration.types) parents_.emplace(declaration.name, parent);
    }
  }
}

Definition Meanings::find(Namespace space, const std::string& name) const {
  const auto found = definitions_.find({space, name});
  return found == definitions_.end() ? Definition{} : found->second;
}

Namespace Meanings::namespace_of(const Mention& mention) const {
  if (mention.space != Namespace::object || mention.slot != Slot::expression) return mention.space;
  if (mention.head && find(Namespace::symbol, context.self->names.mentions[*mention.head].name))
    return mention.space;
  const Definition symbol = find(Namespace::symbol, mention.name);
  return symbol && symbol->kind == Kind::function ? Namespace::symbol : mention.space;
}

Definition Meanings::of(const Mention& mention) const {
  if (mention.binder) return {context.self, &context.self->names.declarations[*mention.binder]};
  return find(namespace_of(mention), mention.name);
}

std::vector<Definition> Meanings::all() const {
  std::vector<Definition> found;
  for (const auto& [key, definition] : definitions_) found.push_back(definition);
  return found;
}

const Parameter* Meanings::parameter_for(const Mention& argument) const {
  const Definition head = argument.head ? of(context.self->names.mentions[*argument.head]) : Definition{};
  return head && argument.place < head->parameters.size() ? &head->parameters[argument.place] : nullptr;
}

bool Meanings::fits(const std::vector<std::string>& types, const std::vector<std::string>& wanted) const {
  std::set<std::string> seen(types.begin(), types.end());
  for (std::vector<std::string> open = types; !open.empty();) {
    const auto [first, last] = parents_.equal_range(open.back());
    open.pop_back();
    for (auto parent = first; parent != last; ++parent) {
      if (seen.insert(parent->second).second) open.push_back(parent->second);
    }
  }
  if (!seen.contains("number")) seen.insert("object");
  if (wanted.empty()) return seen.contains("object");
  return std::ranges::any_of(wanted, [&](const std::string& type) { return seen.contains(type); });
}

std::string text_of(const Parameter& parameter) {
  if (parameter.types.empty()) return parameter.name;
  if (parameter.types.size() == 1) return fmt::format("{} - {}", parameter.name, parameter.types.front());
  return fmt::format("{} - (either {})", parameter.name, fmt::join(parameter.types, " "));
}

std::string signature_of(const Declaration& declaration) {
  std::string text = declaration.name;
  for (const Parameter& parameter : declaration.parameters) text += ' ' + text_of(parameter);
  const Namespace space = namespace_of(declaration.kind);
  return text_of({space == Namespace::symbol || space == Namespace::schema ? '(' + text + ')' : text,
                  declaration.types});
}

std::string describe(const Meanings& meanings, const Mention& mention) {
  const Definition definition = meanings.of(mention);
  if (!definition) {
    const Keyword* keyword = mention.slot == Slot::requirement ? nullptr : keyword_named(mention.name);
    return keyword == nullptr ? "" : std::string(keyword->meaning);
  }
  std::vector<std::string> parts{
      fmt::format("{} {}", name(definition->kind), signature_of(*definition.declaration)),
      definition.document->comment_on(*definition.declaration)};
  if (namespace_of(definition->kind) == Namespace::symbol)
    parts.push_back(changes_to(meanings, definition->name));
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "\n\n"));
}

}  // namespace skua::editor
