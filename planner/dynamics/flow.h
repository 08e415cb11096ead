#pragma once

#include <unordered_map>
#include <vector>

#include "planner/dynamics/compiled_task.h"
#include "planner/dynamics/polynomial.h"
#include "support/hash.h"
#include "support/work.h"

namespace skua::dynamics {

/// The motion of the state under a fixed set of processes, as a Taylor polynomial for every term. Where the
/// flow is polynomial, that is its closed form. Otherwise the span is cut to where the truncation error is
/// negligible. Where the flow is stiff, the fluents' polynomials come from an implicit step instead.
class Flow {
 public:
  Flow(const CompiledTask& task, Machine& machine, Work& work);

  /// Forgets what earlier segments showed, so that a wait depends on its first state alone.
  void begin_wait() { stiffness_ = {}; }
  /// Expands from the machine's state, for at most `span` of time.
  void start(const std::vector<ProcessId>& active, double span);
  /// A surface along which the state slides, since the processes on either side drive it back.
  struct Boundary {
    Term term;
    std::vector<ProcessId> above{};
    std::vector<ProcessId> below{};
    Series share_above{};  ///< Of the time; set by `start_sliding`.
  };
  /// As `start`, with each side's processes at the share that keeps the state on every boundary. The span
  /// ends where a share reaches 0 or 1. False if the shares are not determined.
  bool start_sliding(const std::vector<ProcessId>& active, std::span<Boundary> boundaries, double span);
  /// May shorten the span.
  Polynomial path(const Term& term) {
    if (term.program.count > 0) expand_term(term);
    return {series_[index(term.result)].data(), degree_of(term.result)};
  }
  /// Encloses the term's values over the span.
  Interval extent(const Term& term);

  double span() const { return span_; }
  void shorten(double span) { span_ = std::min(span_, span); }
  /// Whether the state can be moved on by this much, which may be a little past the span.
  bool reaches(double time) const { return time <= 1.05 * fluents_span_ + pddl::kSameInstant / 2; }
  /// Whether something has grown too large to be followed.
  bool has_overflowed() const { return has_overflowed_; }
  /// Whether every rate is zero and stays so.
  bool is_at_rest() const { return at_rest_; }
  /// Moves the machine's state on. False if a value leaves the finite numbers.
  bool advance(double time);

 private:
  /// What depends only on which processes are active.
  struct Mode {
    std::vector<Instruction> program;
    std::vector<CompiledRate> rates;
    std::vector<Register> flowing;
    std::vector<int> degrees;  ///< Of `flowing`.
    int order = 0;
    /// The steps of the program whose series may not be trusted for ever.
    std::vector<Instruction> inexact;
  };
  struct Stiffness {
    double last_span = 0;      ///< Of the latest implicit step.
    int segments_to_skip = 0;  ///< Before the next try, after one has failed.
    int failures = 0;
  };
  struct Expansion {
    std::uint64_t segment = 0;
    int degree = 0;
    std::uint64_t extent_segment = 0;
    Interval extent;
  };

  /// Ends the key of a sliding mode, in which no degree is bounded.
  static constexpr ProcessId kSliding{UINT32_MAX};

  const Mode& begin_segment(const std::vector<ProcessId>& key);
  void end_series(const Mode& mode, double span);
  void find_degrees(const Mode& mode);
  void integrate_shared(const std::vector<ProcessId>& active, std::span<const Boundary> boundaries,
                        int order);
  void expand_term(const Term& term);
  void enter_mode(const std::vector<ProcessId>& active);
  Mode make_mode(const std::vector<ProcessId>& active);
  void bound_degrees(Mode& mode);
  void clean(Series& series, int order);
  void set_degree(Register place, int degree);
  void enclose_rates(int order);
  void follow_series(const Mode& mode, double span);
  bool is_stiff(const Mode& mode, double wanted_span) const;
  void follow_implicitly(const Mode& mode, double wanted_span);
  void stop_at_corner(const Instruction& step, int degree);
  int degree_of(Register place) const { return std::min(expansions_[index(place)].degree, kSeriesOrder); }

  const CompiledTask& task_;
  Machine& machine_;
  Work& work_;
  std::vector<Series> series_;
  std::vector<Expansion> expansions_;
  std::uint64_t segment_ = 0;
  double span_ = 0;
  double fluents_span_ = 0;
  bool at_rest_ = false;
  bool has_overflowed_ = false;
  Stiffness stiffness_;
  std::unordered_map<std::vector<ProcessId>, Mode, RangeHash> modes_;
  const std::pair<const std::vector<ProcessId>, Mode>* mode_ = nullptr;
  std::vector<double> corners_;
  std::vector<Series> implicit_paths_;
};

}  // namespace skua::dynamics
