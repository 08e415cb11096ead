#include "planner/editor/names.h"

#include <array>
#include <set>

#include "planner/pddl/arithmetic.h"
#include "support/ranges.h"
#include "support/strong_id.h"
#include "support/text.h"

namespace skua::editor {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::optional<Kind> schema_kind(std::string_view section) {
  if (section == ":action" || section == ":durative-action") return Kind::action;
  if (section == ":event") return Kind::event;
  if (section == ":process") return Kind::process;
  return section == ":constraint" ? std::optional(Kind::constraint) : std::nullopt;
}

class Indexer {
 public:
  Names read(const Outline& outline) && {
    for (const Form& form : outline.forms) {
      keyword(form, Slot::file);
      if (form.head() == "define") definition(form);
    }
    return std::move(names_);
  }

 private:
  struct Entry {
    const Form* form;
    std::vector<std::string> types{};
  };

  Mention& mention(const Form& word, Slot slot, Namespace space = Namespace::none) {
    return names_.mentions.emplace_back(Mention{word.word, word.span, slot, space});
  }

  /// The word itself, or the first of the list.
  void keyword(const Form& form, Slot slot) {
    if (!form.is_list()) mention(form, slot);
    if (!form.head().empty()) mention(form.items.front(), slot).is_head = true;
  }

  std::size_t declare(const Form& word, Kind kind, Span whole, std::vector<std::string> types = {}) {
    const std::size_t id = names_.declarations.size();
    names_.declarations.push_back({kind, word.word, word.span, whole, std::move(types)});
    Mention& made = mention(word, Slot::new_name, namespace_of(kind));
    if (kind == Kind::variable) made.binder = id;
    return id;
  }

  void definition(const Form& define) {
    if (define.items.size() < 2) return;
    const Form& title = define.items[1];
    keyword(title, Slot::title);
    const bool is_problem = title.head() == "problem";
    if (!title.word_at(1).empty())
      declare(title.items[1], is_problem ? Kind::problem : Kind::domain, define.span);
    for (const Form& each : define.from(2)) {
      keyword(each, is_problem ? Slot::problem_section : Slot::domain_section);
      section(each);
      scope_.clear();
    }
  }

  void section(const Form& form) {
    const std::string_view head = form.head();
    if (const std::optional<Kind> kind = schema_kind(head)) return schema(form, *kind);
    if (head == ":types") return types(form);
    if (head == ":derived") return axiom(form);
    if (head == ":predicates") return signatures(form, Kind::predicate);
    if (head == ":functions") return signatures(form, Kind::function);
    if (head == ":constants" || head == ":objects") {
      for (Entry& entry : typed_list(form.from(1))) {
        if (!entry.form->is_list())
          declare(*entry.form, Kind::object, entry.form->span, std::move(entry.types));
      }
    }
    if (head == ":domain" && !form.word_at(1).empty())
      names_.domain_used = mention(form.items[1], Slot::domain_name, Namespace::domain).name;
    if (head == ":requirements") {
      for (const Form& item : form.from(1)) keyword(item, Slot::requirement);
    }
    if (head == ":init") formulas(form.from(1), Slot::fact);
    if (head == ":goal") formulas(form.from(1), Slot::condition);
    if (head == ":constraints") formulas(form.from(1), Slot::constraint);
    if (head == ":metric" && form.items.size() > 1) {
      keyword(form.items[1], Slot::direction);
      formulas(form.from(2), Slot::expression);
    }
  }

  std::vector<std::string> type_names(const Form& form) {
    std::vector<std::string> found;
    for (Form word : form.is_list() ? form.from(1) : std::span(&form, 1)) {
      if (word.word.starts_with('-')) word = {{word.span.begin + 1, word.span.end}, word.word.substr(1)};
      if (!word.is_list()) found.push_back(mention(word, Slot::type, Namespace::type).name);
    }
    return found;
  }

  std::vector<Entry> typed_list(std::span<const Form> items) {
    std::vector<Entry> entries;
    std::size_t first_untyped = 0;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (!items[i].word.starts_with('-')) {
        entries.push_back({&items[i]});
      } else if (items[i].word != "-" || ++i < items.size()) {
        const std::vector<std::string> given = type_names(items[i]);
        for (; first_untyped < entries.size(); ++first_untyped) entries[first_untyped].types = given;
      }
    }
    return entries;
  }

  void types(const Form& form) {
    const std::size_t first_parent = names_.mentions.size();
    std::vector<Entry> entries = typed_list(form.from(1));
    const std::size_t last_parent = names_.mentions.size();
    std::set<std::string> declared{"object"};
    for (Entry& entry : entries) {
      if (entry.form->is_list()) continue;
      declare(*entry.form, Kind::type, entry.form->span, std::move(entry.types));
      declared.insert(entry.form->word);
    }
    // To name a parent is to declare it.
    for (std::size_t i = first_parent; i < last_parent; ++i) {
      const Mention& parent = names_.mentions[i];
      if (declared.insert(parent.name).second)
        names_.declarations.push_back({Kind::type, parent.name, parent.span, parent.span});
    }
  }

  std::vector<Parameter> bind(std::span<const Form> items, Span scope) {
    std::vector<Parameter> parameters;
    for (Entry& entry : typed_list(items)) {
      if (!entry.form->word.starts_with('?')) continue;
      scope_.push_back(declare(*entry.form, Kind::variable, scope, entry.types));
      parameters.push_back({entry.form->word, std::move(entry.types)});
    }
    return parameters;
  }

  void signatures(const Form& form, Kind kind) {
    for (Entry& entry : typed_list(form.from(1))) {
      const Form& list = *entry.form;
      if (list.head().empty()) continue;
      const std::size_t id = declare(list.items.front(), kind, list.span, std::move(entry.types));
      std::vector<Parameter> parameters = bind(list.from(1), list.span);
      names_.declarations[id].parameters = std::move(parameters);
    }
  }

  void axiom(const Form& form) {
    if (form.items.size() < 2 || form.items[1].head().empty()) return;
    Mention& predicate = mention(form.items[1].items.front(), Slot::fact, Namespace::symbol);
    predicate.is_head = predicate.is_changed = true;
    bind(form.items[1].from(1), form.span);
    formulas(form.from(2), Slot::condition);
  }

  void schema(const Form& form, Kind kind) {
    const bool is_named = !form.word_at(1).empty() && !form.word_at(1).starts_with(':');
    const std::size_t id = is_named ? declare(form.items[1], kind, form.span) : 0;
    const bool is_durative = form.head() == ":durative-action";
    const std::size_t first = is_named ? 2 : 1;
    // Fields may come in any order, and the variables hold in all of them.
    for (std::size_t i = first; i + 1 < form.items.size(); ++i) {
      if (!is_among(form.word_at(i), {":parameters", ":vars", ":control"})) continue;
      const std::vector<Parameter> parameters = bind(form.items[i + 1].items, form.span);
      if (is_named && form.word_at(i) != ":vars") append(names_.declarations[id].parameters, parameters);
    }
    std::string_view field;
    for (const Form& item : form.from(first)) {
      if (!item.is_list()) {
        field = item.word;
        mention(item, is_durative ? Slot::durative_field : Slot::operator_field);
      } else if (field == ":effect") {
        formula(item, is_durative ? Slot::timed_effect : Slot::effect);
      } else if (is_among(field, {":precondition", ":condition", ":duration"})) {
        formula(item, is_durative && field != ":duration" ? Slot::timed_condition : Slot::condition);
      }
    }
  }

  void formulas(std::span<const Form> forms, Slot slot) {
    for (const Form& form : forms) formula(form, slot);
  }

  void term(const Form& word, Slot slot) {
    Mention& made = mention(word, slot, word.word.starts_with('?') ? Namespace::variable : Namespace::object);
    for (const std::size_t id : scope_) {
      if (names_.declarations[id].name == word.word) made.binder = id;
    }
  }

  /// `at` is also a common name for a predicate.
  static bool tells_time(const Form& form, Slot slot) {
    if (!is_among(form.head(), {"at", "over"})) return false;
    return slot == Slot::timed_condition || slot == Slot::timed_effect ||
           ((is_among(form.word_at(1), {"start", "end", "all"}) || parse_number(form.word_at(1))) &&
            form.items.size() > 2 && form.items[2].is_list());
  }

  void formula(const Form& form, Slot slot) {
    if (!form.is_list()) {
      if (!parse_number(form.word)) term(form, slot);
    } else if (form.head().empty()) {
      formulas(form.items, slot);
    } else if (!connective(form, slot)) {
      application(form, slot);
    }
  }

  bool connective(const Form& form, Slot slot) {
    const std::string_view head = form.head();
    const bool is_timed = slot == Slot::timed_condition || slot == Slot::timed_effect;
    const std::span<const Form> first = form.from(1).first(form.items.size() > 1 ? 1 : 0);
    if (is_among(head, {"and", "or", "not", "imply"})) {
      formulas(form.from(1), slot);
    } else if (head == "forall" || head == "exists") {
      const std::size_t outer = scope_.size();
      for (const Form& variables : first) bind(variables.items, form.span);
      formulas(form.from(2), slot);
      scope_.resize(outer);
    } else if (head == "when") {
      formulas(first, is_timed ? Slot::timed_condition : Slot::condition);
      formulas(form.from(2), slot);
    } else if (head == "preference") {
      const bool is_named = !form.word_at(1).empty();
      if (is_named) declare(form.items[1], Kind::preference, form.span);
      formulas(form.from(is_named ? 2 : 1), slot);
    } else if (head == "is-violated") {
      if (!form.word_at(1).empty()) mention(form.items[1], Slot::preference, Namespace::preference);
    } else if (tells_time(form, slot)) {
      for (const Form& time : first) keyword(time, Slot::endpoint);
      const Slot untimed = slot == Slot::timed_effect ? Slot::effect : Slot::condition;
      formulas(form.from(2), is_timed ? untimed : slot);
    } else {
      return false;
    }
    keyword(form, slot);
    return true;
  }

  /// Only the domain can tell whether a head such as `max` is its own or the language's.
  void application(const Form& form, Slot slot) {
    const std::size_t head = names_.mentions.size();
    const bool is_update = pddl::update_named(form.head()).has_value();
    const bool is_numeric =
        is_update || pddl::comparison_named(form.head()) || pddl::operation_named(form.head());
    Mention& symbol = mention(form.items.front(), slot, Namespace::symbol);
    symbol.is_head = true;
    symbol.is_changed = !is_update && (slot == Slot::effect || slot == Slot::timed_effect);
    for (std::size_t place = 0; place + 1 < form.items.size(); ++place) {
      const Form& item = form.items[place + 1];
      const std::size_t made = names_.mentions.size();
      const bool is_modal = slot == Slot::constraint && item.is_list();
      formula(item, is_numeric ? Slot::expression : (is_modal ? Slot::condition : Slot::argument));
      if (made == names_.mentions.size()) continue;
      Mention& argument = names_.mentions[made];
      argument.head = head;
      argument.place = place;
      argument.is_changed = is_update && place == 0;
    }
  }

  Names names_;
  std::vector<std::size_t> scope_;
};

}  // namespace

Namespace namespace_of(Kind kind) {
  using enum Namespace;
  constexpr std::array kSpaces{domain, problem, type,   object, symbol,     symbol,
                               schema, schema,  schema, schema, preference, variable};
  return kSpaces[index(kind)];
}

std::string_view name(Kind kind) {
  constexpr std::array kWords{"domain", "problem", "type",    "object",     "predicate",  "function",
                              "action", "event",   "process", "constraint", "preference", "variable"};
  return kWords[index(kind)];
}

std::optional<std::string> Names::title(Kind kind) const {
  const auto found = std::ranges::find(declarations, kind, &Declaration::kind);
  return found == declarations.end() ? std::nullopt : std::optional(found->name);
}

const Mention* Names::mention_at(Offset offset) const {
  const auto found =
      std::ranges::find_if(mentions, [&](const Mention& each) { return each.span.touches(offset); });
  return found == mentions.end() ? nullptr : &*found;
}

Names names_in_model(const Outline& outline) {
  return Indexer().read(outline);
}

Names names_in_plan(std::string_view text) {
  constexpr std::string_view kBreaks = " \t\n\v\f\r(),:;[";
  constexpr std::size_t kNoStep = SIZE_MAX;
  Names names;
  std::size_t step = kNoStep;
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t end = std::min(text.find_first_of(kBreaks, next), text.size());
    if (end == next) {
      const char mark = text[next];
      if (mark == '\n' || mark == ')' || mark == ':') step = kNoStep;
      next = mark == ';' || mark == '[' ? text.find_first_of(mark == ';' ? "\n" : "]\n", next) : next + 1;
      next += static_cast<std::size_t>(mark == '[' && next < text.size() && text[next] == ']');
      continue;
    }
    Mention word{lower_case(text.substr(next, end - next)),
                 {static_cast<Offset>(next), static_cast<Offset>(end)},
                 Slot::argument,
                 Namespace::object};
    if (step != kNoStep) {
      word.head = step;
      word.place = names.mentions.size() - step - 1;
      names.mentions.push_back(std::move(word));
    } else if (!parse_number(word.name)) {
      step = names.mentions.size();
      names.mentions.push_back(
          {word.name, word.span, Slot::step, Namespace::schema, next > 0 && text[next - 1] == '('});
    }
    next = end;
  }
  return names;
}

}  // namespace skua::editor
