#include "planner/pddl/undeclared_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/universe.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

template <class Id>
Id add_signature(Signature signature, NameTable<Id>& names, IdVector<Id, Signature>& signatures) {
  names.add(signature.name);
  return signatures.add(std::move(signature));
}

/// Whether a section of a problem gives an object, a fact or a goal.
bool has_content(const Syntax& section) {
  const auto is_nothing = [](const Syntax& item) {
    return item.is_list() && (item.items.empty() || (item.head() == "and" && item.tail().empty()));
  };
  return (section.head() == ":objects" || section.head() == ":init" || section.head() == ":goal") &&
         !std::ranges::all_of(section.tail(), is_nothing);
}

}  // namespace

// The parameters get their types as the arguments are read.
Signature UndeclaredNames::signature_of_use(const Syntax& form, const Syntax& word) {
  Signature signature{word.text, {}, is_in_domain_ ? word.position : SourcePosition{}, true};
  for (const Syntax& argument : form.tail()) {
    scope_.read_term(argument);
    signature.parameters.push_back({fmt::format("?x{}", signature.parameters.size() + 1), {}});
  }
  return signature;
}

UndeclaredNames::UndeclaredNames(Scope& scope, Task& task)
    : scope_(scope), domain_(task.domain), is_in_domain_(&scope.file() == task.domain_source.get()) {
  scope_.undeclared = this;
}

void UndeclaredNames::borrow_objects_from(SourcePtr problem, const Budget& budget) {
  lender_ = problem ? Lender::unread_problem : Lender::any_problem;
  problem_ = std::move(problem);
  budget_ = &budget;
}

// A misspelt keyword, operation or number is none, since it has formulas or numbers after it or digits first.
bool UndeclaredNames::could_declare(const Syntax& form, const Syntax& word) const {
  const auto is_term = [&](const Syntax& argument) {
    return scope_.objects.find(argument.text) ||
           (argument.kind == Syntax::Kind::symbol && !scope_.functions.find(argument.text));
  };
  const auto first = static_cast<unsigned char>(word.text.front());
  return ((first >= 'a' && first <= 'z') || first >= 0x80) && form.tail().size() <= kMaxParameters &&
         std::ranges::all_of(form.tail(), is_term) && (form.is_list() || !scope_.objects.find(word.text));
}

std::optional<PredicateId> UndeclaredNames::declare_predicate(const Syntax& form, const Syntax& word,
                                                              const std::string& slip) {
  if (!form.is_list() || scope_.functions.find(word.text) || !could_declare(form, word)) return std::nullopt;
  scope_.guess(word.position, slip, "it is a predicate of its own, declared by its use");
  return add_signature(signature_of_use(form, word), scope_.predicates, domain_.predicates);
}

std::optional<FunctionId> UndeclaredNames::declare_function(const Syntax& form, const Syntax& word,
                                                            const std::string& slip) {
  if (const std::optional<PredicateId> predicate = scope_.predicates.find(word.text)) {
    scope_.guess(word.position, slip, "it is a function wherever it stands for a number");
    return add_signature(domain_.predicates[*predicate], scope_.functions, domain_.functions);
  }
  if (!could_declare(form, word)) return std::nullopt;
  if (word.text == kTotalCost && form.tail().empty() &&
      suggestion(word.text, scope_.functions.names()).empty()) {
    scope_.warn(word, slip + " (it is the usual cost of a plan, which starts at 0)");
  } else {
    scope_.guess(word.position, slip, "it is a function of its own, declared by its use");
  }
  return add_signature(signature_of_use(form, word), scope_.functions, domain_.functions);
}

// Whatever is wrong with the problem is reported when its own turn comes.
void UndeclaredNames::read_problem_objects() {
  Diagnostics unreported;
  Scope scope(*problem_, domain_, offered_, unreported, *budget_, Dialect::lenient);
  bool is_placeholder = true;
  for (const Syntax& form : scope.parse("problem")) {
    for (const Syntax& section : form.items) {
      if (section.head() == ":objects") scope.recover([&] { scope.declare_objects(section.tail()); });
      is_placeholder &= !has_content(section);
    }
  }
  offered_names_ = std::move(scope.objects);
  // Editors check a lone domain against an empty problem.
  lender_ = is_placeholder ? Lender::any_problem : Lender::problem;
}

std::optional<ObjectId> UndeclaredNames::declare_object(const Syntax& word) {
  if (lender_ == Lender::unread_problem) read_problem_objects();
  TypedName object{word.text, {kRootType}};
  if (const std::optional<ObjectId> offered = offered_names_.find(word.text)) {
    object.types = offered_[*offered].types;
    const std::string slip = fmt::format("'{}' is an object of the problem", word.text);
    constexpr std::string_view kReading = "it is taken as a constant of the domain";
    if (std::ranges::count(scope_.variables, '?' + word.text, &TypedName::name) > 0) {
      scope_.guess(word.position, slip + scope_.suggest_term(word.text), kReading);
    } else {
      scope_.warn(word, fmt::format("{} ({})", slip, kReading));
    }
  } else if (lender_ == Lender::any_problem && word.kind == Syntax::Kind::symbol &&
             !scope_.functions.find(word.text)) {
    // Its type is unknown, so it has them all, and no use of it draws another warning.
    for (const TypeId type : domain_.types.ids()) {
      if (type != kRootType) object.types.push_back(type);
    }
    scope_.warn_of_guess(
        word, fmt::format("'{}' is not a constant of the domain, so each problem must declare it{}",
                          word.text, scope_.suggest_term(word.text)));
  } else {
    return std::nullopt;
  }
  ++borrowed_count_;
  scope_.objects.add(object.name);
  return domain_.constants.add(std::move(object));
}

void UndeclaredNames::admit(PredicateId predicate, std::size_t place, const TypeSet& types) {
  widen(domain_, domain_.predicates[predicate].parameters[place].types, types);
}

void UndeclaredNames::admit(FunctionId function, std::size_t place, const TypeSet& types) {
  widen(domain_, domain_.functions[function].parameters[place].types, types);
}

}  // namespace skua::pddl
