// The searches and bounds for schedules and routes, against brute force.

#include <numeric>

#include <fmt/format.h>

#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/search/toy_task.h"
#include "tests/planner/solver/rig.h"
#include "tests/planner/solver/timetable_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

struct KnownOptimum {
  std::string domain;
  std::string problem;
  std::size_t least = SIZE_MAX;  ///< With no gaps of epsilon.
};

/// Five jobs share one resource, or each takes one of two machines.
class RandomProject : public KnownOptimum {
 public:
  explicit RandomProject(std::uint64_t seed) : random_(seed), has_machines_(seed % 2 == 0) {
    domain = fmt::format(
        R"((:types job way) (:predicates (due ?j - job) (open ?j - job) (done ?j - job) (after ?j ?k - job) (idle ?w - way))
        (:functions (days ?j - job ?w - way) (need ?j - job ?w - way) (crew))
        (:durative-action do :parameters (?j - job ?w - way) :duration (= ?duration (days ?j ?w))
          :condition (and (at start (due ?j)) (at start (open ?j)) {}
                          (at start (forall (?k - job) (imply (after ?j ?k) (done ?k)))))
          :effect (and (at start (not (due ?j))) (at end (done ?j)) {})))",
        has_machines_ ? "(at start (idle ?w))" : "(at start (>= (crew) (need ?j ?w)))",
        has_machines_ ? "(at start (not (idle ?w))) (at end (idle ?w))"
                      : "(at start (decrease (crew) (need ?j ?w))) (at end (increase (crew) (need ?j ?w)))");
    problem = fmt::format(
        "(:objects j0 j1 j2 j3 j4 - job w0 w1 - way) (:init (idle w0) (idle w1) (= (crew) {})", kCrew);
    for (std::size_t i = 0; i < kJobs; ++i) add_job(i, seed % 3 == 0 && i < 2);
    problem += ") (:goal (forall (?j - job) (done ?j))) (:metric minimize (total-time))";
    std::array<std::size_t, kJobs> order{};
    std::iota(order.begin(), order.end(), 0);
    do {
      for (std::size_t choices = 0; choices < (has_modes ? 4U : 1U); ++choices)
        least = std::min(least, makespan_of(order, choices));
    } while (std::ranges::next_permutation(order).found);
  }

  bool has_modes = false;

 private:
  static constexpr std::size_t kJobs = 5;
  static constexpr std::size_t kCrew = 6;
  struct Way {
    std::size_t resource, days, need;
  };
  struct Job {
    std::size_t release = 0;
    std::optional<std::size_t> after;
    std::vector<Way> ways;
  };

  void add_job(std::size_t id, bool has_choice) {
    Job& job = jobs_.emplace_back();
    job.release = random_.chance(0.3) ? 1 + random_.below(5) : 0;
    problem += fmt::format(" (due j{0}) (at {1} (open j{0}))", id, job.release);
    if (id > 0 && random_.chance(0.4))
      problem += fmt::format(" (after j{} j{})", id, job.after.emplace(random_.below(id)));
    const std::size_t first = random_.below(2);
    for (std::size_t way = first; way <= first + (has_choice ? 1 : 0); ++way) {
      job.ways.push_back(
          {has_machines_ ? way % 2 : 0, 1 + random_.below(6), has_machines_ ? kCrew : 1 + random_.below(5)});
      problem += fmt::format(" (= (days j{0} w{1}) {2}) (= (need j{0} w{1}) {3})", id, way % 2,
                             job.ways.back().days, job.ways.back().need);
    }
    has_modes |= has_choice;
  }

  std::size_t makespan_of(const std::array<std::size_t, kJobs>& order, std::size_t choices) const {
    std::array<std::array<std::size_t, 40>, 2> used{};
    std::array<std::size_t, kJobs> ends{};
    for (const std::size_t id : order) {
      const Job& job = jobs_[id];
      if (job.after && ends[*job.after] == 0) return SIZE_MAX;
      const Way& way = job.ways[choices >> id & 1];
      std::size_t start = std::max(job.release, job.after ? ends[*job.after] : 0);
      for (std::size_t day = start; day < start + way.days; ++day) {
        if (used[way.resource][day] + way.need > kCrew) start = day + 1;
      }
      ends[id] = start + way.days;
      for (std::size_t day = start; day < ends[id]; ++day) used[way.resource][day] += way.need;
    }
    return std::ranges::max(ends);
  }

  Random random_;
  bool has_machines_;
  std::vector<Job> jobs_;
};

/// Two vans serve five customers on a grid of streets, each before it closes.
class RandomRound : public KnownOptimum {
 public:
  explicit RandomRound(std::uint64_t seed) {
    domain =
        R"((:types van place) (:predicates (at ?v - van ?p - place) (open ?p - place) (served ?p - place))
      (:functions (way ?a ?b - place) (demand ?p - place) (load ?v - van) (driven))
      (:durative-action drive :parameters (?v - van ?a ?b - place) :duration (= ?duration (way ?a ?b))
        :condition (at start (at ?v ?a))
        :effect (and (at start (not (at ?v ?a))) (at end (at ?v ?b)) (at end (increase (driven) (way ?a ?b)))))
      (:durative-action serve :parameters (?v - van ?p - place) :duration (= ?duration 2)
        :condition (and (over all (at ?v ?p)) (at start (open ?p)) (at start (>= (load ?v) (demand ?p))))
        :effect (and (at start (decrease (load ?v) (demand ?p))) (at end (served ?p)))))";
    problem = fmt::format(
        "(:objects v w - van p0 p1 p2 p3 p4 p5 - place) (:init (at v p0) (at w p0) (= (driven) 0)"
        " (= (load v) {0}) (= (load w) {0})",
        kLoad);
    Random random(seed);
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      stops_[i] = {(i * 5 + 3) % 6, random.below(9), 1 + random.below(5), 8 + random.below(30)};
      problem += fmt::format(" (open p{0}) (at {1}.5 (not (open p{0}))) (= (demand p{0}) {2})", i,
                             stops_[i].closes, stops_[i].demand);
      for (std::size_t j = 0; j < i; ++j)
        problem += fmt::format(" (= (way p{0} p{1}) {2}) (= (way p{1} p{0}) {2})", i, j, way(i, j));
    }
    problem +=
        ") (:goal (and (at v p0) (at w p0) (served p1) (served p2) (served p3) (served p4) (served p5)))"
        " (:metric minimize (driven))";
    std::array<std::size_t, 6> order{0, 1, 2, 3, 4, 5};
    do least = std::min(least, length_of(order));
    while (std::ranges::next_permutation(order).found);
  }

 private:
  static constexpr std::size_t kLoad = 10;
  struct Stop {
    std::size_t x, y, demand, closes;
  };

  std::size_t way(std::size_t from, std::size_t to) const {
    const auto apart = [](std::size_t one, std::size_t other) {
      return std::max(one, other) - std::min(one, other);
    };
    return apart(stops_[from].x, stops_[to].x) + apart(stops_[from].y, stops_[to].y);
  }

  /// The depot parts the first van's customers from the second's.
  std::size_t length_of(const std::array<std::size_t, 6>& order) const {
    std::size_t length = 0;
    std::size_t time = 0;
    std::size_t load = 0;
    std::size_t place = 0;
    for (const std::size_t next : order) {
      const std::size_t leg = way(std::exchange(place, next), next);
      length += leg;
      load = next == 0 ? 0 : load + stops_[next].demand;
      if (next != 0 && (load > kLoad || time + leg > stops_[next].closes)) return SIZE_MAX;
      time = next == 0 ? 0 : time + leg + 2;
    }
    return length + way(place, 0);
  }

  std::array<Stop, 6> stops_{};
};

/// The cost that the search alone reaches, and then the bound.
std::pair<double, double> cost_and_bound(const KnownOptimum& known, const Maker& search) {
  const pddl::Task task = make_task(known.domain, known.problem);
  Rig rig(task);
  REQUIRE(!rig.run({search}, 0).plans().empty());
  const solver::Pool& pool = rig.run({search, solver::make_landmark_bounds}, 1, 20);
  return {pool.plans().front().metric.value(), pool.bound()};
}

}  // namespace

TEST_CASE("Small projects and job shops are scheduled at their optimum, and bounded by it",
          "[solver][property]") {
  constexpr double kGaps = 0.05;
  for (std::uint64_t seed = 0; seed < seed_count(48); ++seed) {
    const RandomProject project(seed);
    INFO("seed " << seed << '\n' << project.domain << project.problem);
    const auto least = static_cast<double>(project.least);
    const auto [cost, bound] = cost_and_bound(project, solver::make_scheduling);
    CHECK(std::abs(cost - least) < kGaps);
    CHECK(bound <= least);
    // A choice of modes is relaxed to the best of each.
    CHECK(bound > (project.has_modes ? 0 : least - kGaps));
  }
}

TEST_CASE("Small rounds are routed at their optimum, and bounded below it", "[solver][property]") {
  double optima = 0;
  double bounds = 0;
  for (std::uint64_t seed = 0; seed < seed_count(32); ++seed) {
    const RandomRound round(seed);
    if (round.least == SIZE_MAX) continue;
    INFO("seed " << seed << '\n' << round.problem);
    const auto [cost, bound] = cost_and_bound(round, solver::make_routing);
    CHECK(cost == static_cast<double>(round.least));
    CHECK(bound <= cost);
    optima += cost;
    bounds += bound;
  }
  CHECK(bounds > 0.9 * optima);
}

TEST_CASE("No bound from landmarks passes the best plan of a task without their structure",
          "[solver][property]") {
  std::uint64_t positive = 0;
  const auto check = [&](const pddl::Task& task, double least) {
    Rig rig(task);
    const auto any_plan = [](const solver::Setting& setting) {
      return solver::make_grid_search(setting, {.stages = {{"depth-first"}}});
    };
    if (rig.run({any_plan}, 0).plans().empty()) return;
    const double bound =
        rig.run({solver::make_landmark_bounds, solver::make_scheduling, solver::make_routing}, 1).bound();
    CHECK(bound <= least + pddl::kTolerance);
    positive += bound > 0 ? 1 : 0;
  };
  const std::uint64_t seeds = seed_count(200);
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const TimetableTask timetable(seed);
    const ToyTask toy = toy_task(seed);
    INFO("seed " << seed << '\n' << toy.domain << toy.problem << '\n' << timetable.text);
    if (timetable.best) check(timetable.task, timetable.least_metric);
    if (toy.is_solvable && !toy.is_durative) check(make_task(toy.domain, toy.problem), toy.least_metric);
  }
  CHECK(positive > seeds / 10);
}

TEST_CASE("No bound or proof rules out a valid plan at the edge of what a model allows", "[solver]") {
  struct Case {
    std::string operators;
    std::string plan;
    double epsilon = 0.001;
  };
  const auto quick = [](std::string_view duration, std::string_view condition) {
    return fmt::format(
        "(:durative-action quick :duration (and {}) :condition (and {}) :effect (at end (done)))", duration,
        condition);
  };
  const auto clock = [](std::string_view guard) {
    return fmt::format("(:process tick :precondition (and {}) :effect (increase (x) (* #t 1)))", guard);
  };
  const std::vector<Case> cases{
      {quick("(>= ?duration 0.1) (<= ?duration 1)", ""), "0: (quick) [0.1]", 1},
      {quick("(>= ?duration 5.0005) (<= ?duration 5)", ""), "0: (quick) [5]"},
      {quick("(<= ?duration 5)", "(over all (never))"), "0: (quick) [0]"},
      {quick("(= ?duration 0.0005)", "(over all (never))"), "0: (quick) [0]"},
      {quick("(= ?duration -0.0005)", ""), "0: (quick) [0]"},
      {clock("") + quick("(= ?duration 5)", "(over all (> (x) 5)) (over all (< (x) 10))"), "5: (quick) [5]",
       0.01},
      {clock("(< (x) 10)") + "(:event burst :precondition (> (x) 10) :effect (not (whole)))" +
           quick("(= ?duration 5)", "(at start (<= (x) 10)) (at start (open))"),
       "21: (quick) [5]"},
      {"(:action quick :control (?u - number) :effect (done) :precondition"
       " (and (> ?u 0) (< ?u 0.001) (> (* ?u 7777) 3.3) (< (* ?u 7777) 3.31)))",
       "1: (quick 0.000425)"},
  };
  const std::string slow = "(:durative-action slow :duration (= ?duration 50) :effect (at end (done)))";
  for (const auto& [operators, plan, epsilon] : cases) {
    for (const std::string& other : {slow, std::string()}) {
      INFO(operators << other);
      const pddl::Task task =
          make_task("(:predicates (done) (never) (open) (whole)) (:functions (x))" + operators + other,
                    "(:init (whole) (= (x) 0) (at 20 (open))) (:goal (and (done) (whole))) (:metric minimize "
                    "(total-time))");
      solver::Options options;
      options.time.epsilon = epsilon;
      const double metric = judge(task, plan, options.time).metric.value();
      const solver::Result result = result_of(task, options);
      CHECK(result.bound.value_or(0) <= metric);
      CHECK(result.status != solver::Status::unsolvable);
    }
  }
}
