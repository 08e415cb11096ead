#include "planner/pddl/scope.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "planner/pddl/excerpts.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/undeclared_names.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

/// Such as "..." or "--".
bool is_only_punctuation(std::string_view name) {
  return std::ranges::none_of(name, [](unsigned char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' || byte >= 0x80;
  });
}

}  // namespace

const std::vector<std::string>& known_requirements() {
  static const std::vector<std::string> names = {":strips",
                                                 ":typing",
                                                 ":negative-preconditions",
                                                 ":disjunctive-preconditions",
                                                 ":equality",
                                                 ":existential-preconditions",
                                                 ":universal-preconditions",
                                                 ":quantified-preconditions",
                                                 ":conditional-effects",
                                                 ":fluents",
                                                 ":numeric-fluents",
                                                 ":object-fluents",
                                                 ":adl",
                                                 ":durative-actions",
                                                 ":duration-inequalities",
                                                 ":continuous-effects",
                                                 ":derived-predicates",
                                                 ":timed-initial-literals",
                                                 ":timed-initial-fluents",
                                                 ":preferences",
                                                 ":constraints",
                                                 ":action-costs",
                                                 ":goal-utilities",
                                                 ":control-parameters",
                                                 ":time",
                                                 ":processes",
                                                 ":events"};
  return names;
}

void widen(const Domain& domain, TypeSet& types, const TypeSet& more) {
  for (const TypeId type : more) {
    if (!fits(domain, {type}, types)) types.push_back(type);
  }
}

Scope::Scope(const SourceFile& file, const Domain& domain, IdVector<ObjectId, TypedName>& object_list,
             Diagnostics& diagnostics, const Budget& budget, Dialect dialect)
    : types(domain.types),
      objects(object_list),
      predicates(domain.predicates),
      functions(domain.functions),
      file_(&file),
      domain_(&domain),
      object_list_(&object_list),
      diagnostics_(&diagnostics),
      budget_(&budget),
      poller_(budget),
      dialect_(dialect) {
  for (const std::string& name : domain.preferences) preferences.add(name);
}

void Scope::fail(const Syntax& where, std::string message) {
  diagnostics_->error(*file_, where.position, std::move(message));
  throw Abandoned();
}

void Scope::refuse(const Syntax& where, std::string_view feature) {
  fail(where, fmt::format("skua does not support {}", feature));
}

void Scope::warn(const Syntax& where, std::string message) {
  diagnostics_->warning(*file_, where.position, std::move(message));
}

void Scope::warn_of_guess(const Syntax& where, std::string message) {
  has_guessed_ = true;
  warn(where, std::move(message));
}

void Scope::guess(SourcePosition where, std::string_view slip, std::string_view reading) {
  has_guessed_ = true;
  if (dialect_ == Dialect::lenient)
    return diagnostics_->warning(*file_, where, fmt::format("{} ({})", slip, reading));
  diagnostics_->error(*file_, where, fmt::format("{} (with --lenient, {})", slip, reading));
  throw Abandoned();
}

std::vector<Syntax> Scope::parse(std::string_view kind) {
  constexpr std::string_view kSlip = "this closing parenthesis is one too many";
  constexpr std::string_view kReading = "it is ignored";
  std::vector<StrayParenthesis> strays;
  const Excerpt excerpt = excerpt_of(*file_, kind);
  std::vector<Syntax> forms = parse_syntax(excerpt.file ? *excerpt.file : *file_, *budget_, strays);
  for (const SourcePosition position : excerpt.loose_sections) {
    has_guessed_ = true;
    diagnostics_->warning(
        *file_, position,
        fmt::format("this block is outside the definition of the {}, so it is not read", kind));
  }
  for (const StrayParenthesis& stray : strays) {
    // A domain ends in an operator, where the one too many may as well be one that cuts an effect short.
    if (stray.is_at_end && kind == "problem") {
      diagnostics_->warning(*file_, stray.position, fmt::format("{} ({})", kSlip, kReading));
    } else {
      recover([&] { guess(stray.position, kSlip, kReading); });
    }
  }
  return forms;
}

std::span<const Syntax> Scope::definition(const std::vector<Syntax>& forms, std::string_view kind,
                                          std::string& name) {
  const std::string expected = fmt::format("expected (define ({} NAME) ...)", kind);
  auto form = forms.begin();
  if (form != forms.end() && form->head() == "in-package") ++form;
  if (form == forms.end()) fail({}, "the file is empty; " + expected);
  if (form->head() != "define" || form->items.size() < 2) fail(*form, expected);
  const Syntax& title = form->items[1];
  if (title.head() != kind) {
    if (title.head() == "domain")
      fail(title, expected + ", but this file holds only a domain; give the problem after the domain");
    fail(title,
         expected + (title.head() == "problem" ? ", but this is a problem; the domain comes first" : ""));
  }
  expect_operands(title, 1);
  name = name_of(title.items[1], kind);
  if (form + 1 != forms.end())
    fail(form[1], fmt::format("text follows the parenthesis that ends the {}", kind));
  return form->tail().subspan(1);
}

void Scope::reject_section(const Syntax& section, std::span<const std::string> known) {
  if (section.head().empty())
    fail(section, "expected a section that starts with a keyword, such as (:requirements ...)");
  refuse_foreign_controls(section.items.front());
  fail(section.items.front(), fmt::format("unknown or unsupported section '{}'{}", section.head(),
                                          suggestion(section.head(), known)));
}

void Scope::refuse_foreign_controls(const Syntax& keyword) {
  static const std::map<std::string_view, std::string_view> kPlanners = {
      {":input", "DPEX"},
      {":bounds", "DPEX"},
      {":precision", "DPEX"},
      {":control-variable", "Scotty"},
      {":control-variables", "Scotty"},
      {":control-variable-vector", "Scotty"},
      {":region", "Scotty"}};
  const auto found = kPlanners.find(keyword.text);
  if (found == kPlanners.end()) return;
  fail(keyword, fmt::format("'{}' belongs to {}'s dialect of control parameters, which skua does not read; "
                            "write :control (?x - number) after an action's :parameters, and bound ?x in its "
                            "condition",
                            keyword.text, found->second));
}

void Scope::check_requirements(const Syntax& section) {
  const std::vector<std::string>& known = known_requirements();
  for (const Syntax& item : section.tail()) {
    if (item.items.size() > 1)
      fail(item, "expected a requirement such as :typing, not a list; is a parenthesis missing before it?");
    if (std::ranges::find(known, item.text) == known.end()) {
      warn(item, fmt::format("unknown requirement '{}'{}", item.text, suggestion(item.text, known)));
    }
  }
}

void Scope::expect_operands(const Syntax& list, std::size_t count) {
  if (list.tail().size() == count) return;
  fail(list, fmt::format("'{}' takes {}, but has {} here", list.head(), counted(count, "argument"),
                         list.tail().size()));
}

const std::string& Scope::name_of(const Syntax& word, std::string_view what) {
  if (word.is_list() || word.text.starts_with('?') || word.text.starts_with(':')) {
    fail(word, fmt::format("expected the name of the {} here", what));
  }
  return word.text;
}

// Generated files give a line to each type, even to one with no objects. Within a line it is a slip.
void Scope::note_second_type(const Syntax& earlier, const Syntax& type) {
  const std::string_view gap =
      std::string_view(file_->text)
          .substr(earlier.position.offset, type.position.offset - earlier.position.offset);
  if (gap.find('\n') == std::string_view::npos && type.text != kObjectType)
    warn_of_guess(type,
                  fmt::format("no name stands before '- {}', so nothing is given that type", type.text));
}

std::vector<TypedEntry> Scope::typed_list(std::span<const Syntax> items) {
  std::vector<TypedEntry> entries;
  std::size_t first_untyped = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].kind != Syntax::Kind::symbol || !items[i].text.starts_with('-')) {
      entries.push_back({&items[i], {}});
      continue;
    }
    if (items[i].text == "-" && ++i == items.size()) fail(items.back(), "a type must follow the '-'");
    std::vector<Syntax> written{items[i]};
    if (items[i].head() == "either") written.assign(items[i].tail().begin(), items[i].tail().end());
    if (written.empty()) fail(items[i], "a type must follow 'either'");
    for (Syntax& type : written) {
      if (type.text.starts_with('-')) type.text.erase(0, 1);  // "?t -tank"
      name_of(type, "type");
      if (is_only_punctuation(type.text)) fail(type, "expected a single '-' and then a type");
    }
    if (!entries.empty() && first_untyped == entries.size())
      note_second_type(entries.back().types.back(), written.front());
    for (; first_untyped < entries.size(); ++first_untyped) entries[first_untyped].types = written;
  }
  return entries;
}

TypeSet Scope::resolve_types(const TypedEntry& entry) {
  TypeSet result;
  for (const Syntax& word : entry.types) {
    if (const auto type = types.find(word.text)) {
      result.push_back(*type);
      continue;
    }
    if (undeclared_types_.insert(word.text).second) {
      const std::string hint =
          word.text == "number" && entry.name->text.starts_with('?')
              ? "; a number that the plan chooses goes in an action's :control (?x - number)"
              : suggestion(word.text, types.names());
      diagnostics_->error(*file_, word.position, fmt::format("undeclared type '{}'{}", word.text, hint));
    }
    // Going on as if it were every type keeps one slip from drawing a message at every use.
    for (const TypeId type : domain_->types.ids()) result.push_back(type);
  }
  return result.empty() ? TypeSet{kRootType} : result;
}

Variables Scope::read_variables(std::span<const Syntax> items) {
  Variables result;
  for (const TypedEntry& entry : typed_list(items)) {
    const std::string& name = entry.name->text;
    if (name.size() < 2 || !name.starts_with('?')) {
      fail(*entry.name,
           "expected a variable such as ?x" + (name.empty() ? "" : fmt::format(", not '{}'", name)));
    }
    if (result.size() == kMaxParameters) {
      fail(*entry.name, fmt::format("more variables in one list than the limit of {}", kMaxParameters));
    }
    result.push_back({name, resolve_types(entry)});
  }
  return result;
}

Variables Scope::read_variable_list(const Syntax& list) {
  if (!list.is_list()) fail(list, "expected a list of variables in parentheses");
  Variables result = read_variables(list.items);
  expect_distinct(list, result);
  return result;
}

void Scope::expect_distinct(const Syntax& list, const Variables& declared) {
  for (const TypedName& variable : declared) {
    if (std::ranges::count(declared, variable.name, &TypedName::name) > 1)
      fail(list, fmt::format("variable '{}' is declared twice", variable.name));
  }
}

// Any word can name an object, so a slip among them would otherwise add objects and take their type away.
void Scope::check_object_name(std::span<const TypedEntry> entries, std::size_t place) {
  const Syntax& word = *entries[place].name;
  if (is_only_punctuation(name_of(word, "object"))) {
    diagnostics_->error(
        *file_, word.position,
        fmt::format("'{}' is not a name; list each object, and then '-' and their type", word.text));
  }
  if (place == 0 || !types.find(word.text)) return;
  const Syntax& before = *entries[place - 1].name;
  if (before.text.ends_with('-') || before.text.ends_with(':')) {
    diagnostics_->error(
        *file_, before.position,
        fmt::format("'{} {}' would be two objects; write ' - ' before a type", before.text, word.text));
  } else if (entries[place].types.empty() && entries[place - 1].types.empty()) {
    warn_of_guess(
        word,
        fmt::format("'{}' is a type, but is read as an object here; is a '-' missing before it?", word.text));
  }
}

void Scope::declare_objects(std::span<const Syntax> items) {
  const std::vector<TypedEntry> entries = typed_list(items);
  const TypeSet untyped{types.look_up(kObjectType, "type")};
  for (std::size_t place = 0; place < entries.size(); ++place) {
    poller_.tick();
    check_object_name(entries, place);
    const TypedEntry& entry = entries[place];
    const std::string& name = entry.name->text;
    const TypeSet declared = entry.types.empty() ? untyped : resolve_types(entry);
    const std::optional<ObjectId> earlier = objects.find(name);
    if (!earlier) {
      objects.add(name);
      object_list_->add({name, declared});
      continue;
    }
    TypeSet& all = (*object_list_)[*earlier].types;
    const bool adds_type = !fits(*domain_, all, declared);
    if (adds_type) all.insert(all.end(), declared.begin(), declared.end());
    if (borrowed.erase(*earlier) > 0) continue;
    has_guessed_ |= adds_type;
    warn(*entry.name,
         fmt::format("object '{}' is declared twice{}", name, adds_type ? " (it has both types)" : ""));
  }
}

std::string Scope::suggest_term(const std::string& name) const {
  std::vector<std::string> names;
  for (const TypedName& variable : variables) names.push_back(variable.name);
  names.insert(names.end(), controls.begin(), controls.end());
  if (name.starts_with('?')) return suggestion(name, names);
  if (std::ranges::count(names, '?' + name) > 0) return fmt::format("; did you mean '?{}'?", name);
  if (undeclared == nullptr) return suggestion(name, objects.names());
  const std::span<const std::string> all = objects.names();
  const std::string declared = suggestion(name, all.first(all.size() - undeclared->borrowed_count()));
  return declared.empty() ? suggestion(name, undeclared->offered_objects()) : declared;
}

std::string Scope::suggest_predicate(const std::string& name) const {
  std::vector<std::string> known = {"and",    "or",   "not",    "imply",    "forall",
                                    "exists", "when", "assign", "increase", "decrease"};
  known.insert(known.begin(), predicates.names().begin(), predicates.names().end());
  return suggestion(name, known);
}

PreferenceId Scope::preference_named(const std::string& name) {
  if (!preferences.find(name)) preferences.add(name);
  return preferences.look_up(name, "preference");
}

std::optional<ControlId> Scope::control_named(std::string_view name) const {
  const auto found = std::ranges::find(controls, name);
  if (found == controls.end() || std::ranges::count(variables, name, &TypedName::name) > 0)
    return std::nullopt;
  return static_cast<ControlId>(found - controls.begin());
}

Term Scope::read_term(const Syntax& word) {
  if (control_named(word.text))
    fail(word,
         fmt::format("'{}' is a control parameter, so a number, but an object is needed here", word.text));
  if (is_object_fluent(word)) return read_lookup(word);
  if (word.is_list())
    fail(word, "expected an object or a variable, not a list; is a parenthesis missing before it?");
  if (!word.text.starts_with('?')) {
    std::optional<ObjectId> object = objects.find(word.text);
    if (!object && undeclared != nullptr) object = undeclared->declare_object(word);
    if (!object) fail(word, fmt::format("undeclared object '{}'{}", word.text, suggest_term(word.text)));
    return Term::of(*object);
  }
  for (std::size_t i = variables.size(); i-- > 0;) {
    if (variables[i].name == word.text) return {Term::Kind::variable, static_cast<std::uint32_t>(i)};
  }
  fail(word, fmt::format("undeclared variable '{}'{}", word.text, suggest_term(word.text)));
}

std::string Scope::arity_slip(const Syntax& form, const Signature& signature) {
  if (form.tail().size() == signature.parameters.size()) return "";
  return fmt::format("'{}' takes {}, but has {} here", signature.name,
                     counted(signature.parameters.size(), "argument"), form.tail().size());
}

void Scope::warn_of_type(const Syntax& word, const TypedName& given, const Signature& signature,
                         const TypeSet& wanted) {
  constexpr std::size_t kMaxMistyped = 20;
  const std::string message =
      fmt::format("'{}' has type {}, but '{}' expects {} here", given.name,
                  write_types(*domain_, given.types), signature.name, write_types(*domain_, wanted));
  warn_of_guess(word, message);
  if (mistyped != nullptr && mistyped->size() < kMaxMistyped)
    mistyped->emplace_back(Severity::warning, *file_, word.position, message);
}

template <class Id>
Application<Id> Scope::read_arguments(const Syntax& form, Id symbol, const Signature& signature) {
  std::vector<Term> terms;
  for (const Syntax& word : form.tail()) terms.push_back(read_term(word));
  if (const std::string slip = arity_slip(form, signature); !slip.empty()) fail(form, slip);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const bool is_variable = terms[i].is_variable();
    const TypedName& given =
        is_variable ? variables[terms[i].index] : (*object_list_)[ObjectId{terms[i].index}];
    if (signature.is_inferred && undeclared != nullptr) undeclared->admit(symbol, i, given.types);
    const TypeSet& wanted = signature.parameters[i].types;
    if (fits(*domain_, given.types, wanted) || (is_variable && fits(*domain_, wanted, given.types))) continue;
    warn_of_type(form.tail()[i], given, signature, wanted);
  }
  return {symbol, std::move(terms)};
}

const Syntax& Scope::symbol_of(const Syntax& form) {
  const Syntax& word = form.items.empty() ? form : form.items.front();
  if (word.is_list()) fail(form, "a name must follow this parenthesis; is an 'and' missing?");
  return word;
}

Atom Scope::read_atom(const Syntax& form) {
  const Syntax& word = symbol_of(form);
  std::optional<PredicateId> predicate = predicates.find(word.text);
  if (!predicate) {
    const std::string slip =
        functions.find(word.text)
            ? fmt::format("'{}' is a function, not a predicate", word.text)
            : fmt::format("undeclared predicate '{}'{}", word.text, suggest_predicate(word.text));
    if (undeclared != nullptr) predicate = undeclared->declare_predicate(form, word, slip);
    if (!predicate) fail(word, slip);
  }
  if (!form.is_list()) fail(form, fmt::format("'{}' needs parentheses around it", word.text));
  return read_arguments(form, *predicate, domain_->predicates[*predicate]);
}

Fluent Scope::read_fluent(const Syntax& form) {
  const Syntax& word = symbol_of(form);
  if (control_named(word.text))
    fail(word, fmt::format("'{}' is a control parameter, which no effect can change", word.text));
  std::optional<FunctionId> function = functions.find(word.text);
  if (!function) {
    const std::string slip =
        predicates.find(word.text)
            ? fmt::format("'{}' is a predicate, not a function", word.text)
            : fmt::format("undeclared function '{}'{}", word.text, suggestion(word.text, functions.names()));
    if (undeclared != nullptr) function = undeclared->declare_function(form, word, slip);
    if (!function) fail(word, slip);
  }
  if (is_table(domain_->functions[*function]))
    fail(word, fmt::format("'{}' is a table, so its values come from --table, and nothing can set them",
                           word.text));
  return read_arguments(form, *function, domain_->functions[*function]);
}

}  // namespace skua::pddl
