#include "planner/editor/completion.h"

#include <map>

#include "planner/editor/glossary.h"

namespace skua::editor {
namespace {

/// With one more letter at the cursor there is always a word there, and its mention says what belongs.
Context with_letter_at(Context context, Offset cursor) {
  const DocumentPtr old = context.self;
  SourceFile file = *old->source;
  file.text.insert(cursor, "x");
  const auto typed = std::make_shared<const Document>(
      old->uri, std::make_shared<const SourceFile>(std::move(file)), old->is_plan);
  for (DocumentPtr* document : {&context.self, &context.domain, &context.problem}) {
    if (*document == old) *document = typed;
  }
  return context;
}

/// Whether what stands there is a list.
bool holds_list(Slot slot) {
  using enum Slot;
  const auto slots = {
      file,   title,        domain_section, problem_section, condition, timed_condition, constraint,
      effect, timed_effect, fact,           expression,      step};
  return std::ranges::count(slots, slot) > 0;
}

class Offering {
 public:
  Offering(const Meanings& meanings, const Mention& word)
      : meanings_(meanings), word_(word), parameter_(meanings.parameter_for(word)) {
    if (word.head) head_ = meanings.context.self->names.mentions[*word.head].name;
  }

  std::vector<Offer> all() && {
    add_variables();
    for (const Definition& definition : meanings_.all()) {
      if (suits(definition)) add(*definition.declaration);
    }
    for (const Keyword& keyword : glossary()) {
      if (std::ranges::count(keyword.slots, word_.slot) == 0 || is_target()) continue;
      const bool is_bare = keyword.word == "#t" || keyword.word == "?duration";
      if (is_bare && word_.is_head) continue;
      offers_.push_back({std::string(keyword.word), std::string(keyword.meaning), std::nullopt,
                         !is_bare && !word_.is_head && holds_list(word_.slot), keyword.word != "total-time"});
    }
    return std::move(offers_);
  }

 private:
  /// Whether it is what an effect such as `increase` changes.
  bool is_target() const { return word_.is_changed && word_.slot == Slot::expression; }

  void add(const Declaration& declaration) {
    const Namespace space = namespace_of(declaration.kind);
    offers_.push_back({declaration.name, signature_of(declaration), declaration.kind,
                       !word_.is_head && (space == Namespace::symbol || space == Namespace::schema),
                       !declaration.parameters.empty()});
  }

  /// Whether an object or a variable of these types may stand here.
  bool takes(const std::vector<std::string>& types, bool is_variable) const {
    const bool is_number = types.size() == 1 && types.front() == "number";
    if (word_.slot == Slot::expression) return is_number || head_ == "=" || head_ == "assign";
    if (word_.slot != Slot::argument) return false;
    if (parameter_ == nullptr)
      return !meanings_.find(Namespace::symbol, head_) && !meanings_.find(Namespace::schema, head_);
    // The reader lets a variable be of a wider type than the parameter.
    return meanings_.fits(types, parameter_->types) ||
           (is_variable && meanings_.fits(parameter_->types, types));
  }

  void add_variables() {
    if (word_.is_head || is_target()) return;
    std::map<std::string_view, const Declaration*> innermost;
    for (const Declaration& declaration : meanings_.context.self->names.declarations) {
      if (declaration.kind == Kind::variable && declaration.whole.touches(word_.span.begin))
        innermost[declaration.name] = &declaration;
    }
    for (const auto& [name, declaration] : innermost) {
      if (takes(declaration->types, true)) add(*declaration);
    }
  }

  bool suits(const Definition& definition) const {
    const Context& context = meanings_.context;
    if (definition.document == context.self && definition->span == word_.span) return false;
    const Slot slot = word_.slot;
    switch (definition->kind) {
      case Kind::domain:
        return slot == Slot::domain_name;
      case Kind::type:
        return slot == Slot::type;
      case Kind::preference:
        return slot == Slot::preference;
      case Kind::action:
        return slot == Slot::step;
      case Kind::predicate:
        return slot == Slot::condition || slot == Slot::effect || slot == Slot::fact;
      case Kind::function:
        return slot == Slot::expression || (slot == Slot::argument && !context.self->is_plan &&
                                            !definition->types.empty() && takes(definition->types, false));
      case Kind::object:
        // A domain should not name the objects of one problem.
        return !word_.is_head && !is_target() && takes(definition->types, false) &&
               (context.self != context.domain || definition.document == context.self);
      default:
        return false;
    }
  }

  const Meanings& meanings_;
  const Mention& word_;
  const Parameter* parameter_;
  std::string head_;
  std::vector<Offer> offers_;
};

}  // namespace

Completion complete(const Context& context, Offset cursor) {
  const Meanings meanings(with_letter_at(context, cursor));
  const Mention* word = meanings.context.self->names.mention_at(cursor + 1);
  if (word == nullptr || word->span.begin > cursor ||
      (word->name.front() >= '0' && word->name.front() <= '9'))
    return {cursor};
  return {word->span.begin, Offering(meanings, *word).all()};
}

std::optional<Call> call_at(const Context& context, Offset cursor) {
  const Meanings meanings(with_letter_at(context, cursor));
  const Names& names = meanings.context.self->names;
  const Mention* word = names.mention_at(cursor + 1);
  if (word == nullptr || !word->head) return std::nullopt;
  const Definition callee = meanings.of(names.mentions[*word->head]);
  return callee ? std::optional(Call{*callee.declaration, word->place}) : std::nullopt;
}

}  // namespace skua::editor
