#include "agent/birds/own_domain.h"

#include <algorithm>

#include <fmt/format.h>

#include "agent/birds/hydra/model.h"
#include "agent/birds/skua/model.h"
#include "planner/pddl/reader.h"
#include "planner/validate/validator.h"

namespace skua::birds {
namespace {

/// It has one of everything, so its translation uses every name that any will.
Scene sample_scene() {
  Level level{
      2, {BirdKind::red, BirdKind::blue, BirdKind::yellow, BirdKind::black, BirdKind::white}, {-8, -2.5}, {}};
  level.objects = {{{Category::platform}, {8, 0}},
                   {{Category::tnt}, {6, -3.16}},
                   {{.shape = BlockShape::circle}, {-2, -3.11}},
                   {{.shape = BlockShape::rect_fat}, {2, -3.27}},
                   {{Category::pig}, {2, -2.84}},
                   {{.shape = BlockShape::rect_fat}, {2, -2.44}}};
  return World(level, anu_rules()).scene();
}

template <class Named>
const auto* find_named(const Named& all, const std::string& name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const auto& each) { return each.name == name; });
  return found == all.end() ? nullptr : &*found;
}

bool is_of_type(const pddl::Domain& domain, const pddl::TypeSet& types, const pddl::TypeSet& wanted) {
  return std::ranges::any_of(
             types,
             [&](pddl::TypeId type) {
               return std::ranges::count(wanted, type) > 0 ||
                      (type != pddl::kRootType && is_of_type(domain, domain.types[type].parents, wanted));
             }) ||
         wanted == pddl::TypeSet{pddl::kRootType};
}

class Contract {
 public:
  Contract(const SourceFile& file, const OwnDomain& own)
      : file_(file), own_(own), domain_(own.task->domain) {}

  void check() const {
    const Scene scene = sample_scene();
    // A copy from version 0.2.0 gets a smaller problem, whose translation names whatever it lacks.
    const bool is_current =
        own_.agent != "skua" || find_named(domain_.predicates, "between-shots") != nullptr;
    for (const ProblemForm form : {ProblemForm::full, ProblemForm::single_shot}) {
      const pddl::Task usual = translate(scene, form, nullptr);
      for (const pddl::TypedName& object : usual.problem.objects) require_type(usual, object);
      if (is_current) require_names(usual);
      check_release(*find_named(usual.domain.actions, "release"));
    }
    try {
      translate(scene, ProblemForm::single_shot, own_.task.get());
      const pddl::Task task = translate(scene, ProblemForm::full, own_.task.get());
      for (const pddl::Atom& atom : task.problem.facts)
        check_types(task, domain_.predicates[atom.symbol], atom.arguments);
      for (const pddl::InitialValue& value : task.problem.values)
        check_types(task, domain_.functions[value.fluent.symbol], value.fluent.arguments);
      check_aiming(task);
    } catch (const std::invalid_argument& error) {
      fail({}, error.what());
    }
  }

 private:
  [[noreturn]] void fail(SourcePosition position, const std::string& cause) const {
    throw InputError(
        file_, position,
        fmt::format("this cannot be played as a copy of the {} agent's domain: {}", own_.agent, cause));
  }

  pddl::Task translate(const Scene& scene, ProblemForm form, const pddl::Task* domain) const {
    return own_.agent == "skua" ? detailed::to_task({scene, anu_rules(), {.gusts = {Gust{}}}, domain}, form)
                                : to_task(scene, anu_rules(), form, domain);
  }

  void require_type(const pddl::Task& usual, const pddl::TypedName& object) const {
    const std::string& type = usual.domain.types[object.types.front()].name;
    if (find_named(domain_.types, type) == nullptr)
      fail({}, fmt::format("the translation gives objects of the type '{}', which is not declared", type));
  }

  void require_names(const pddl::Task& usual) const {
    for (const pddl::Atom& atom : usual.problem.facts)
      require(domain_.predicates, usual.domain.predicates[atom.symbol], "gives the predicate");
    for (const pddl::Condition& goal : usual.problem.goal.children)
      require(domain_.predicates, usual.domain.predicates[goal.atom.symbol], "has a goal with the predicate");
    for (const pddl::InitialValue& value : usual.problem.values)
      require(domain_.functions, usual.domain.functions[value.fluent.symbol], "gives the function");
  }

  template <class Signatures>
  void require(const Signatures& declared, const pddl::Signature& usual, std::string_view use) const {
    const pddl::Signature* const found = find_named(declared, usual.name);
    if (found == nullptr)
      fail({}, fmt::format("the translation {} '{}', which is not declared", use, usual.name));
    if (found->parameters.size() != usual.parameters.size())
      fail(found->position, fmt::format("the translation {} '{}' with {} arguments, not {}", use, usual.name,
                                        usual.parameters.size(), found->parameters.size()));
  }

  void check_types(const pddl::Task& task, const pddl::Signature& signature,
                   const std::vector<pddl::Term>& arguments) const {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      const pddl::TypeSet& types = task.problem.objects[arguments[i].resolve({})].types;
      if (!is_of_type(domain_, types, signature.parameters[i].types))
        fail(signature.position, fmt::format("the translation gives '{}' a {} as argument {}", signature.name,
                                             domain_.types[types.front()].name, i + 1));
    }
  }

  void check_release(const pddl::Operator& usual) const {
    const pddl::Operator* const release = find_named(domain_.actions, usual.name);
    if (release == nullptr) fail({}, "a shot is read from the action 'release', and there is none");
    for (std::size_t i = 0; i < usual.parameters.size(); ++i) {
      const std::string wanted = i == 0 ? "bird" : "aim";
      if (i >= release->parameters.size() ||
          domain_.types[release->parameters[i].types.front()].name != wanted)
        fail(release->position,
             fmt::format("parameter {} of 'release' must be of the type '{}'", i + 1, wanted));
    }
  }

  /// The angle of a shot is worked out from the time of its release, so the model must agree on that.
  void check_aiming(const pddl::Task& task) const {
    constexpr double kWaitS = 40;
    const auto initial = [&](const std::string& name) {
      return std::ranges::find(
                 task.problem.values, name,
                 [&](const pddl::InitialValue& each) { return domain_.functions[each.fluent.symbol].name; })
          ->value;
    };
    validation::Trace trace;
    validation::validate(task, {{}, kWaitS}, {}, &trace);
    const auto column =
        static_cast<std::size_t>(std::ranges::find(trace.fluents, "(angle)") - trace.fluents.begin());
    const double angle_deg = column < trace.fluents.size() && !trace.rows.empty()
                                 ? trace.rows.back().values.at(column)
                                 : initial("angle");
    const double wanted_deg = initial("lowest-angle") + kWaitS * initial("aim-rate");
    if (!(std::abs(angle_deg - wanted_deg) < 1e-3))
      fail(find_named(domain_.functions, "angle")->position,
           fmt::format("(angle) must rise from (lowest-angle) at (aim-rate) until the release, but at time "
                       "{} it is {:g}, not {:g}",
                       kWaitS, angle_deg, wanted_deg));
  }

  const SourceFile& file_;
  const OwnDomain& own_;
  const pddl::Domain& domain_;
};

}  // namespace

OwnDomain read_own_domain(const SourcePtr& file, std::string agent, Diagnostics& diagnostics) {
  const auto task = std::make_shared<const pddl::Task>(pddl::read_domain(file, diagnostics));
  // Of the functions that either has, the share that both have.
  const auto shares = [&](const pddl::Task& usual) {
    const auto& functions = usual.domain.functions;
    const auto both = static_cast<double>(
        std::count_if(functions.begin(), functions.end(), [&](const pddl::Signature& each) {
          return find_named(task->domain.functions, each.name) != nullptr;
        }));
    return both / (static_cast<double>(functions.size() + task->domain.functions.size()) - both);
  };
  if (agent.empty()) agent = shares(detailed::usual_domain()) > shares(usual_domain()) ? "skua" : "hydra";
  if (agent != "skua" && agent != "hydra")
    throw std::invalid_argument(fmt::format("the {} agent does not plan, so it takes no domain", agent));
  OwnDomain own{task, agent};
  Contract(*file, own).check();
  return own;
}

void start_added_functions(pddl::Task& task, const pddl::Domain& original) {
  constexpr std::size_t kMostValues = 1'000'000;
  for (const pddl::FunctionId id : IdRange<pddl::FunctionId>(task.domain.functions.size())) {
    const pddl::Signature& function = task.domain.functions[id];
    if (find_named(original.functions, function.name) != nullptr || !function.values.empty()) continue;
    if (std::ranges::any_of(task.problem.values,
                            [&](const pddl::InitialValue& each) { return each.fluent.symbol == id; }))
      continue;
    std::vector<pddl::Fluent> fluents{{id, {}}};
    for (const pddl::TypedName& parameter : function.parameters) {
      std::vector<pddl::Fluent> longer;
      for (const pddl::ObjectId object : IdRange<pddl::ObjectId>(task.problem.objects.size())) {
        if (!is_of_type(task.domain, task.problem.objects[object].types, parameter.types)) continue;
        for (const pddl::Fluent& fluent : fluents)
          longer.emplace_back(fluent).arguments.push_back(pddl::Term::of(object));
        if (longer.size() > kMostValues)
          throw InputError(task.domain_file(), function.position,
                           fmt::format("this function has more values than the limit of {}", kMostValues));
      }
      fluents = std::move(longer);
    }
    for (pddl::Fluent& fluent : fluents) task.problem.values.push_back({std::move(fluent), 0});
  }
}

}  // namespace skua::birds
