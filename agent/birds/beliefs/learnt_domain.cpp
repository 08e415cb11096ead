#include "agent/birds/beliefs/learnt_domain.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "agent/birds/skua/model.h"
#include "planner/fit/mending.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/syntax.h"
#include "support/text.h"

namespace skua::birds {
namespace {

constexpr std::string_view kLearntStem = "learnt-";

struct ScaledFunction {
  std::string_view factor;
  std::string_view function;
  std::string_view type;  ///< Of its argument, if it has one.
};

constexpr std::array<ScaledFunction, 10> kScaledFunctions{{{"gravity", "gravity-of", "thing"},
                                                           {"launch", "launch-speed", ""},
                                                           {"strength", "life", "block"},
                                                           {"friction", "friction-of", "thing"},
                                                           {"friction", "roughness", "solid"},
                                                           {"friction", "ground-roughness", ""},
                                                           {"bounce", "bounce-of", "thing"},
                                                           {"bounce", "springiness", "solid"},
                                                           {"mass", "heft", "block"},
                                                           {"mass", "mass-of", "block"}}};

constexpr std::string_view kMachinery = R"(

  ; The clock runs on from a bird to its fragments. A law may be wrong far from where it was seen, so no flight is followed for ever.
  (:process learnt-clock
    :parameters ()
    :precondition (flying)
    :effect (increase (flight-time) (* #t 1)))

  (:event learnt-reset
    :parameters ()
    :precondition (and (idle) (<= (queue-length) 0) (> (flight-time) 0))
    :effect (assign (flight-time) 0))

  (:event learnt-limit
    :parameters ()
    :precondition (and (flying) (or (>= (flight-time) 20) (>= (y) 40) (>= (+ (* (vx) (vx)) (* (vy) (vy))) 6400)))
    :effect (and (not (flying)) (stopped)))

  (:event learnt-meeting
    :parameters (?l - landmark ?s - solid)
    :precondition (and (stands-for ?l ?s) (touching ?s) (not (landmark-met ?l)))
    :effect (landmark-met ?l))
)";

std::string scalings(const Perturbation& factors) {
  std::string text;
  for (const auto& [name, factor] : factors.named()) {
    for (const auto& [own, function, type] : kScaledFunctions) {
      if (own != name || factor == 1) continue;
      text += type.empty()
                  ? fmt::format("\n      (scale-up ({}) {})", function, plain_decimal(factor))
                  : fmt::format("\n      (forall (?o - {2}) (when (> ({0} ?o) 0) (scale-up ({0} ?o) {1})))",
                                function, plain_decimal(factor), type);
    }
  }
  return text;
}

void read_scalings(const pddl::Syntax& form, Perturbation& factors) {
  for (const pddl::Syntax& item : form.items) read_scalings(item, factors);
  if (form.head() != "scale-up" || form.items.size() != 3) return;
  const auto scaled = std::ranges::find(kScaledFunctions, form.items[1].head(), &ScaledFunction::function);
  if (scaled != kScaledFunctions.end()) factors.set(scaled->factor, form.items[2].number);
}

template <class Named>
bool declares(const Named& all, std::string_view name) {
  return std::any_of(all.begin(), all.end(), [&](const auto& each) { return each.name == name; });
}

}  // namespace

bool is_law(std::string_view name) {
  constexpr std::array<std::string_view, 5> kOthers{"start", "clock", "reset", "limit", "meeting"};
  return name.starts_with(kLearntStem) && std::ranges::count(kOthers, name.substr(kLearntStem.size())) == 0;
}

std::string look_of(const ObjectType& type) {
  return "a-" + replace_all(lower_case(type.label()), "_", "-");
}

bool names_look(std::string_view processes, const ObjectType& type) {
  return processes.find(' ' + look_of(type) + ')') != std::string_view::npos;
}

std::string write_learnt_domain(const pddl::Task* own, const Repairs& repairs) {
  const pddl::Task& base = own != nullptr ? *own : detailed::usual_domain();
  if (repairs.processes.empty() && repairs.factors == Perturbation{}) return base.domain_file().text;
  std::map<std::string, std::string> declarations;
  if (!declares(base.domain.functions, "flight-time")) {
    declarations = {{":types", "look landmark - object"},
                    {":predicates",
                     "(learnt-started) (looks-like ?l - landmark ?k - look) (stands-for ?l - landmark ?s - "
                     "solid) (landmark-met ?l - landmark)"},
                    {":functions",
                     "(flight-time) (site-x) (site-y)    ; The site is the middle of the platforms, and dx "
                     "and dy are from there.\n"
                     "    (landmark-x ?l - landmark) (landmark-y ?l - landmark) (landmark-dx ?l - landmark) "
                     "(landmark-dy ?l - landmark)\n"
                     "    (landmark-left ?l - landmark) (landmark-right ?l - landmark) (landmark-bottom ?l - "
                     "landmark) (landmark-top ?l - landmark)"}};
  }
  for (const ObjectType& type : all_object_types()) {
    if (names_look(repairs.processes, type) && !declares(base.domain.constants, look_of(type)))
      declarations[":constants"] += look_of(type) + " - look ";
  }
  return fitting::extend_domain(
      base.domain_file(),
      fmt::format("\n  (:event learnt-start\n    :parameters ()\n    :precondition (not (learnt-started))\n"
                  "    :effect (and (learnt-started) (assign (flight-time) 0){})){}{}{}",
                  scalings(repairs.factors), repairs.processes.empty() ? "\n" : kMachinery,
                  repairs.remark.empty() ? "" : "\n  ; " + replace_all(repairs.remark, "\n", " "),
                  repairs.processes),
      declarations);
}

std::pair<std::shared_ptr<const pddl::Task>, Repairs> read_learnt_domain(
    const std::shared_ptr<const pddl::Task>& domain) {
  if (!domain || !declares(domain->domain.events, "learnt-start")) return {domain, {}};
  const SourceFile file = domain->domain_file();
  Repairs repairs;
  std::string rest;
  std::size_t copied = 0;
  for (const auto& [section, end] : fitting::sections_of_domain(file)) {
    const std::string_view name = section.items.size() > 1 ? std::string_view(section.items[1].text) : "";
    if (!name.starts_with(kLearntStem) || (section.head() != ":process" && section.head() != ":event"))
      continue;
    const std::size_t start = section.position.offset;
    if (is_law(name))
      repairs.processes +=
          "\n  " + std::string(trim(std::string_view(file.text).substr(start, end - start))) + '\n';
    try {
      if (name == "learnt-start") read_scalings(section, repairs.factors);
    } catch (const std::invalid_argument&) {
      throw InputError(file, section.position, "each factor here must be a number from 0.1 to 10");
    }
    rest += file.text.substr(copied, start - copied);
    copied = end;
  }
  Diagnostics ignored;
  return {std::make_shared<const pddl::Task>(
              pddl::read_domain(make_source(file.path, rest + file.text.substr(copied)), ignored)),
          repairs};
}

}  // namespace skua::birds
