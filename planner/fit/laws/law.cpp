#include "planner/fit/laws/law.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/ranges.h"
#include "support/text.h"

namespace skua::fitting {
namespace {

struct ShapeFacts {
  double cost;
  /// Templates in the quantity {0}, a {1}, b {2}, and the quantity less a {3}.
  const char* pddl;
  const char* infix;
};

constexpr std::array<ShapeFacts, 14> kShapeFacts{{
    {0, "", ""},
    {2, "{0}", "{0}"},
    {6, "{3}", "({3})"},
    {4, "(* {0} {0})", "{0}^2"},
    {3.9, "(* {0} (abs {0}))", "{0} * abs({0})"},
    {7, "(* {0} {0} {0})", "{0}^3"},
    {4, "(sqrt (max 0 {0}))", "sqrt({0})"},
    {4, "(^ {0} (- {2}))", "{0}^-{2}"},
    {8, "(max 0 (* {2} {3}))", "max(0, {2} * ({3}))"},
    {8, "(sqrt (max 0 {3}))", "sqrt(max(0, {3}))"},
    {9, "(exp (* {2} {3}))", "exp({2} * ({3}))"},
    {12, "(sin (+ (* {1} {0}) {2}))", "sin({1} * {0} + {2})"},
    {12, "(exp (- (^ (/ {3} {2}) 2)))", "exp(-(({3}) / {2})^2)"},
    {2, "", ""},
}};

enum class Notation { pddl, infix };

std::string number_in(Notation notation, double value) {
  const int digits = notation == Notation::pddl ? 6 : 3;
  return plain_decimal(parse_number(fmt::format("{:.{}g}", value, digits)).value_or(0));
}

const std::string& quantity_in(Notation notation, const Library& library, std::size_t quantity) {
  return notation == Notation::pddl ? library.quantities[quantity].pddl : library.quantities[quantity].name;
}

std::string factor_in(Notation notation, const Library& library, const Factor& factor) {
  const std::string& quantity = quantity_in(notation, library, factor.quantity);
  const std::string less =
      fmt::format(fmt::runtime(notation == Notation::pddl ? "({1} {0} {2})" : "{0} {1} {2}"), quantity,
                  factor.a < 0 ? '+' : '-', number_in(notation, std::abs(factor.a)));
  const ShapeFacts& facts = kShapeFacts[static_cast<std::size_t>(factor.shape)];
  return replace_all(
      fmt::format(fmt::runtime(notation == Notation::pddl ? facts.pddl : facts.infix), quantity,
                  number_in(notation, factor.a), number_in(notation, factor.b), less),
      " + -", " - ");
}

/// The numbers that are multiplied.
std::vector<std::string> product_in(Notation notation, const Library& library, const Term& term,
                                    const Direction::Part& part) {
  std::vector<std::string> product{number_in(notation, part.sign * term.coefficient)};
  if (part.quantity) product.push_back(quantity_in(notation, library, *part.quantity));
  for (const Factor& factor : term.factors) {
    if (!factor.is_region()) product.push_back(factor_in(notation, library, factor));
  }
  return product;
}

std::vector<std::string> region_in(Notation notation, const Library& library, const Term& term) {
  std::vector<std::string> conditions;
  for (const Factor& factor : term.factors) {
    const std::string& quantity = quantity_in(notation, library, factor.quantity);
    const auto compare = [&](const char* sign, double bound) {
      if (std::isfinite(bound))
        conditions.push_back(
            fmt::format(fmt::runtime(notation == Notation::pddl ? "({1} {0} {2})" : "{0} {1} {2}"), quantity,
                        sign, number_in(notation, bound)));
    };
    if (factor.shape == Shape::flag) conditions.push_back(quantity);
    if (factor.shape != Shape::range) continue;
    compare(">=", factor.a);
    compare("<=", factor.b);
  }
  return conditions;
}

std::string joined_words(std::vector<std::string> words) {
  std::erase(words, "");
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace

double Factor::at(double value) const {
  if (std::isnan(value)) return 0;
  switch (shape) {
    case Shape::flag:
    case Shape::proportion:
      return value;
    case Shape::line:
      return value - a;
    case Shape::square:
      return value * value;
    case Shape::signed_square:
      return value * std::abs(value);
    case Shape::cube:
      return value * value * value;
    case Shape::root:
    case Shape::root_of_excess:
      return std::sqrt(std::max(0.0, value - a));
    case Shape::inverse:
      return std::pow(value, -b);
    case Shape::excess:
      return std::max(0.0, b * (value - a));
    case Shape::decay:
      return std::exp(b * (value - a));
    case Shape::wave:
      return std::sin(a * value + b);
    case Shape::bump:
      return std::exp(-(value - a) * (value - a) / (b * b));
    case Shape::range:
      return value >= a && value <= b ? 1 : 0;
  }
  return 0;
}

double cost_of(const Library& library, const Term& term) {
  constexpr double kCostOfEdge = 5;
  if (term.spread > 0) return 0;
  double cost = library.directions[term.direction].cost;
  for (const Factor& factor : term.factors) {
    cost +=
        library.quantities[factor.quantity].cost + kShapeFacts[static_cast<std::size_t>(factor.shape)].cost;
    if (factor.shape == Shape::range) cost += kCostOfEdge * (std::isfinite(factor.a - factor.b) ? 2 : 1);
  }
  return cost;
}

std::size_t scope_of(const Library& library, const Term& term) {
  std::size_t scope = library.directions[term.direction].scope;
  for (const Factor& factor : term.factors)
    scope = std::max(scope, library.quantities[factor.quantity].scope);
  return scope;
}

std::vector<std::size_t> form_of(const Term& term) {
  std::vector<std::size_t> form;
  for (const Factor& factor : term.factors)
    form.push_back(factor.quantity * kShapeFacts.size() + static_cast<std::size_t>(factor.shape));
  std::ranges::sort(form);
  form.push_back(term.direction);
  return form;
}

bool has_local_model(const Law& law) {
  return std::ranges::any_of(law, [](const Term& term) { return term.spread > 0; });
}

std::string write_processes(const Library& library, const Law& law, const std::string& stem,
                            const std::string& gain) {
  // By whether it is local, the scope and the region.
  std::map<std::tuple<bool, std::size_t, std::string>, std::string> effects;
  for (const Term& term : law) {
    for (const Direction::Part& part : library.directions[term.direction].parts) {
      std::vector<std::string> product = product_in(Notation::pddl, library, term, part);
      if (!gain.empty()) product.push_back(gain);
      const std::string rate = product.size() == 1 ? product[0] : "(* " + joined_words(product) + ')';
      effects[{term.spread > 0, scope_of(library, term),
               joined_words(region_in(Notation::pddl, library, term))}] +=
          fmt::format("\n      (increase {} (* #t {}))", library.rates[part.rate].fluent, rate);
    }
  }
  std::string text;
  std::size_t count = 0;
  for (const auto& [key, effect] : effects) {
    const auto& [is_local, place, region] = key;
    const Scope& common = library.scopes[0];
    const Scope own = place == 0 ? Scope{} : library.scopes[place];
    if (is_local)
      text +=
          "\n  ; Unexplained: this is no law, but a smooth model that holds only near the states that were "
          "seen.";
    text += fmt::format(
        "\n  (:process {}-{}\n    :parameters ({})\n    :precondition ({})\n    :effect (and{}))\n", stem,
        ++count, joined_words({common.parameters, own.parameters}),
        joined_words({"and", common.condition, own.condition, region}), effect);
  }
  return text;
}

std::vector<std::string> describe(const Library& library, const Law& law) {
  std::vector<std::string> phrases;
  std::vector<std::string> local;
  for (const Term& term : law) {
    if (term.spread > 0) {
      for (const Factor& factor : term.factors) local.push_back(library.quantities[factor.quantity].name);
      continue;
    }
    std::vector<std::string> parts;
    for (const Direction::Part& part : library.directions[term.direction].parts)
      parts.push_back(fmt::format("{} += {}", library.rates[part.rate].name,
                                  fmt::join(product_in(Notation::infix, library, term, part), " * ")));
    if (parts.empty()) continue;
    const std::vector<std::string> region = region_in(Notation::infix, library, term);
    phrases.push_back(joined_words({fmt::format("{}", fmt::join(parts, " and ")),
                                    region.empty() ? "" : fmt::format("where {}", fmt::join(region, " and ")),
                                    library.scopes[scope_of(library, term)].words}));
  }
  sort_unique(local);
  if (!local.empty())
    phrases.push_back(fmt::format("an unexplained part, as a smooth model in {}", fmt::join(local, ", ")));
  return phrases;
}

}  // namespace skua::fitting
