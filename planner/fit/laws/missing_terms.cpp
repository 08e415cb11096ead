#include "planner/fit/laws/missing_terms.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/fit/laws/linearisation.h"
#include "planner/fit/laws/search.h"
#include "planner/fit/mending.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"

namespace skua::fitting {
namespace {

constexpr std::size_t kMostTargets = 60;
/// With more, almost any smooth log can be followed.
constexpr std::size_t kMostTermsOfLaw = 3;
constexpr std::size_t kMostConstants = 30;
constexpr Standards kStandardsOfLogs{.cost_of_disturbance = 30};

/// One that no process of the domain has, so that a mended domain can be mended again.
std::string free_stem(const pddl::Domain& domain) {
  std::string stem = "learnt";
  for (int round = 2; std::ranges::count(domain.processes, stem + "-1", &pddl::Operator::name) > 0; ++round)
    stem = fmt::format("learnt{}", round);
  return stem;
}

/// The processes may name the problem's objects.
pddl::Task with_processes(pddl::Task task, const std::string& processes, const Budget& budget) {
  pddl::Task frame;
  frame.domain = {task.domain.name,
                  task.domain.types,
                  task.problem.objects,
                  task.domain.predicates,
                  task.domain.functions,
                  {},
                  {},
                  {},
                  {},
                  {},
                  {}};
  frame.problem.objects = task.problem.objects;
  // A table's helpers have names that no file can give.
  for (const pddl::FunctionId id : frame.domain.functions.ids()) {
    if (std::string& name = frame.domain.functions[id].name; pddl::is_table_helper(name))
      name = fmt::format("table-helper-{}", index(id));
  }
  std::string text = pddl::write_domain(frame);
  text.insert(text.rfind(')'), processes);
  Diagnostics ignored;
  pddl::Domain read = pddl::read_domain(make_source("the learnt processes", text), ignored, budget).domain;
  assert(std::ranges::equal(read.constants, task.problem.objects, {}, &pddl::TypedName::name,
                            &pddl::TypedName::name));
  for (pddl::Operator& process : read.processes) {
    process.position = {};
    task.domain.processes.push_back(std::move(process));
  }
  return task;
}

class TermFinder {
 public:
  TermFinder(const pddl::Task& task, const Record& record, const Options& options, const Budget& budget)
      : task_(task),
        record_(record),
        options_(options),
        budget_(budget),
        replay_(task, record, options.time, budget) {
    replay_.limit_work(options.most_work / 2);
    evidence_ = gather_evidence(
        replay_, record, replay_.run(replay_.given_values(), replay_.probes(), record.readings.back().time),
        false);
    vocabulary_ = vocabulary_of(replay_, evidence_);
    unknowns_ = find_unknowns(replay_, evidence_, record, options).all;
    unknowns_.resize(std::min(unknowns_.size(), kMostConstants));
    for (const Unknown& unknown : unknowns_) {
      vocabulary_.library.directions.push_back({.cost = unknown.penalty + 8, .constant = constants_.size()});
      constants_.emplace_back(replay_.world().name(unknown.slot), unknown.scale);
    }
  }

  std::optional<MissingTerms> find() {
    if (evidence_.series.empty() || vocabulary_.targets.empty() || vocabulary_.targets.size() > kMostTargets)
      return std::nullopt;
    const std::function<void()> check = [&] { budget_.check(); };
    Finding finding = find_law(along_readings(), {{}}, check);
    // Replays of the mended model take out what the first paths and responses had wrong.
    try {
      for (int round = 0; round < 4 && !terms_of(finding.account.law).empty(); ++round) {
        const Study study = around(finding.account.law);
        if (round < 2) {
          finding = find_law(study, {finding.account.law, {}}, check);
        } else {
          finding.account = refit(study, finding.account.law);
        }
      }
    } catch (const OutOfWork&) {
      finding.rivals.clear();
    }
    const Law& law = finding.account.law;
    if (terms_of(law).empty()) return std::nullopt;
    MissingTerms found{processes_of(law),
                       terms_of(law),
                       {},
                       has_local_model(law) || terms_of(law).size() > kMostTermsOfLaw,
                       with_processes(task_, processes_of(law), budget_),
                       {}};
    for (const Law& rival : finding.rivals) {
      if (!terms_of(rival).empty() && terms_of(rival) != found.terms)
        found.rivals.push_back(fmt::format("{}", fmt::join(terms_of(rival), "; ")));
    }
    Options rest = options_;
    rest.most_work /= 8;
    found.fit = fit(found.task, record_, rest, budget_);
    return found;
  }

 private:
  std::vector<std::string> terms_of(const Law& law) const { return describe(vocabulary_.library, law); }
  std::string processes_of(const Law& law) const {
    return write_processes(vocabulary_.library, law, free_stem(task_.domain));
  }

  /// The residuals as they would be without these rates.
  static void take_out(Track& track, const Eigen::MatrixXd& rates) {
    for (Eigen::Index rate = 0; rate < rates.cols(); ++rate)
      track.residuals +=
          Eigen::VectorXd(track.responses[static_cast<std::size_t>(rate)] * Eigen::VectorXd(rates.col(rate)));
  }

  /// The model is nudged until it follows the readings, which shows where the fluents went that nobody read.
  Study along_readings() {
    constexpr int kRounds = 3;
    Linearisation linearisation(replay_, evidence_, vocabulary_, options_.time);
    Eigen::MatrixXd added;
    for (int round = 1;; ++round) {
      Track track = linearisation.around(added, round == kRounds ? constants_ : decltype(constants_)());
      take_out(track, added);
      const std::vector<double> scales = linearisation.scales();
      for (std::size_t rate = 0; rate < scales.size(); ++rate)
        vocabulary_.library.rates[rate].scale = scales[rate];
      Study study(vocabulary_.library, {std::move(track)}, kStandardsOfLogs);
      if (round == kRounds) {
        drop_unfit_shapes(study);
        return study;
      }
      added = study.disturbance_of(study.account_of({}), 0);
    }
  }

  void drop_unfit_shapes(const Study& study) {
    for (std::size_t place = 0; place < vocabulary_.library.quantities.size(); ++place) {
      const Study::Bins& bins = study.bins(place);
      const double least = bins.edges.empty() ? 0 : bins.edges.front();
      std::erase_if(vocabulary_.library.quantities[place].shapes, [&](Shape shape) {
        return (shape == Shape::inverse && !(least > 0.02 * bins.span())) ||
               (shape == Shape::root && least < -0.05 * bins.span());
      });
    }
  }

  Study around(const Law& law) {
    pddl::Task mended = with_processes(task_, processes_of(law), budget_);
    Eigen::VectorXd moves = Eigen::VectorXd::Zero(std::ssize(constants_));
    for (const Term& term : law) {
      const std::optional<std::size_t> place = vocabulary_.library.directions[term.direction].constant;
      if (!place) continue;
      moves[static_cast<Eigen::Index>(*place)] = term.coefficient;
      const Change change{replay_.world().fluent(unknowns_[*place].slot),
                          unknowns_[*place].was + term.coefficient};
      mend(mended.problem, {&change, 1});
    }
    Replay replay(mended, record_, options_.time, budget_);
    replay.limit_work(options_.most_work / 8);
    Track track = Linearisation(replay, evidence_, vocabulary_, options_.time).around({}, constants_);
    take_out(track, rates_of(vocabulary_.library, law, track));
    if (moves.size() > 0) track.residuals += Eigen::VectorXd(track.constants * moves);
    return {vocabulary_.library, {std::move(track)}, kStandardsOfLogs};
  }

  const pddl::Task& task_;
  const Record& record_;
  const Options& options_;
  const Budget& budget_;
  Replay replay_;
  Evidence evidence_;
  Vocabulary vocabulary_;
  std::vector<Unknown> unknowns_;
  std::vector<std::pair<std::string, double>> constants_;
};

}  // namespace

std::optional<MissingTerms> find_missing_terms(const pddl::Task& task, const Record& record,
                                               const Options& options, const Budget& budget) {
  if (record.readings.empty() || !(record.readings.back().time > 0) || !task.has_time()) return std::nullopt;
  try {
    return TermFinder(task, record, options, budget).find();
  } catch (const OutOfWork&) {
    return std::nullopt;
  }
}

}  // namespace skua::fitting
