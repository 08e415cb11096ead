#include "planner/subsolvers/parameters.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/format.h>

namespace skua::solver {
namespace {

using P = Parameters;
constexpr double kDay = 86'400;
constexpr double kMostShare = 1000;

// clang-format off
constexpr auto kParameters = std::to_array<Parameter>({
    {"batch-size", &P::batch_size, 1, 64, "The least number of turns that are taken side by side, as one batch. More suit more threads"},
    {"longest-turn", &P::longest_turn_s, 0.001, 10, "The work of a turn, in seconds, once the run is long"},
    {"turns-per-doubling", &P::turns_per_doubling, 1, 1000, "Before that, a turn is the work so far divided by this"},
    {"batches-per-doubling", &P::batches_per_doubling, 1, 1000, "Once there is a plan, a batch is the work so far divided by this"},
    {"longest-batch", &P::longest_batch, 1, 64, "The most turns to which a batch grows"},
    {"twin-delay", &P::twin_delay_s, 0, kDay, "The work, in seconds, of scheduling or routing, after which a second such search may take some of its turns"},
    {"favour", &P::favour, 0, kMostShare, "What is added to the share of the subsolver that has lately gained most"},
    {"gain-memory", &P::gain_memory, 0, 1, "How much of a subsolver's gain still counts one turn later"},
    {"improvement", &P::improvement_s, 0, kDay, "The least work, in seconds, on a better plan if there is a metric"},
    {"proof-effort", &P::proof_effort, 0, 100, "The work on a bound for a task without time, as a multiple of that"},
    {"repair", &P::repair_s, 0, kDay, "The work, in seconds, after which a method of repair that has found no fewer changes stops"},
    {"improvement-stretch", &P::improvement_stretch, 1, 1e6, "The most by which that is multiplied while the plan still gains"},
    {"narrow-gap", &P::narrow_gap, 0, 1, "The gap at which that work ends at once"},
    {"rough-improvement", &P::rough_improvement_s, 0, kDay, "The same without a metric, for a plan of the beam"},
    {"temporal-improvement", &P::temporal_improvement_s, 0, kDay, "The same without a metric, for a plan of the temporal search"},
    {"preferences", &P::preferences_s, 0, kDay, "The least work, in seconds, on a first plan that heeds the preferences"},
    {"lasting-goal", &P::lasting_goal_s, 0, kDay, "The least work, in seconds, on a plan whose goal no later timed effect undoes"},
    {"more-plans", &P::more_plans_s, 0, kDay, "The least work, in seconds, on each further plan of --plans"},
    {"large-task", &P::large_task, 0, 1e18, "The most ground operators of a task that is grounded at once"},
    {"improvable-task", &P::improvable_task, 0, 1e18, "The most ground operators of a task that is grounded only to improve a plan briefly"},
    {"ungrounded-lead", &P::ungrounded_lead_s, 1e-6, 1e18, "The work, in seconds for each million ground operators, before a large task is grounded"},
    {"ungrounded-share", &P::ungrounded_share, 0, kMostShare, "The factor on the shares of the methods that need no grounding, once it is"},
    {"lifted-share", &P::lifted_share, 0, kMostShare, "The share for the lifted search by relaxed plans"},
    {"lifted-width-share", &P::lifted_width_share, 0, kMostShare, "The share for the lifted search by width"},
    {"lifted-patience", &P::lifted_patience_s, 1e-6, kDay, "The work, in seconds, without progress after which the former first starts again"},
    {"lifted-atoms", &P::lifted_atoms, 1, 1e9, "The most atoms that its first relaxation may reach before it is made coarser"},
    {"probe-size", &P::probe_size, 0, 1e9, "Expansions times ground actions of the breadth-first search that comes first"},
    {"interval-formulas", &P::interval_formulas, 0, 1e9, "The most formulas of a task that is guided by the interval relaxation"},
    {"without-queue", &P::without_queue, 0, 7, "Which queue of the greedy search is left out, in the order of --verbose and from 1. For ablations"},
    {"pursuit-delay", &P::pursuit_delay_s, 0, kDay, "The work, in seconds, after which the pursuit of needs joins the search for a first plan of a task with numbers and no time"},
    {"pursuit-share", &P::pursuit_share, 0, kMostShare, "Its share of the work"},
    {"roaming-delay", &P::roaming_delay_s, 0, kDay, "The work, in seconds, after which roaming joins that search"},
    {"roaming-share", &P::roaming_share, 0, kMostShare, "Its share of the work"},
    {"roaming-cycles", &P::roaming_cycles, 0, 1, "Whether it learns and repeats cycles that build up a stock"},
    {"beam-delay", &P::beam_delay_s, 0, kDay, "The work, in seconds, after which the beam joins the search for a first plan"},
    {"optimal-delay", &P::optimal_delay_s, 0, kDay, "The work, in seconds, after which A* joins the search for a first plan, and other methods join A*, if the best is asked for"},
    {"temporal-effort", &P::temporal_effort, 1, 1e12, "Expansions times ground actions without progress, after which the temporal search starts again"},
    {"temporal-growth", &P::temporal_growth, 1.1, 100, "The factor on that effort in each further round"},
    {"grid-actions", &P::grid_actions, 0, 1e9, "The most ground actions of a temporal task that is also searched on the grid"},
    {"timeline-lead", &P::timeline_lead_s, 0, kDay, "The work, in seconds, for which the timeline search is alone on a task that suits it; a tenth of it with few actions"},
    {"timeline-delay", &P::timeline_delay_s, 0, kDay, "The work, in seconds, after which it joins in on any other task with time"},
    {"timeline-patience", &P::timeline_patience_s, 0, kDay, "The least work, in seconds, without a gain after which it stops improving a plan"},
    {"retiming", &P::retiming_s, 0, kDay, "The work, in seconds, after which the retiming of one plan begins no further linear program"},
    {"structure-patience", &P::structure_patience_s, 0, kDay, "The least work, in seconds, without a gain after which scheduling, routing and their bounds stop; less on a small task"},
    {"structure-share", &P::structure_share, 0, kMostShare, "The share of the work for each of scheduling and routing"},
    {"landmark-bounds-share", &P::landmark_bounds_share, 0, kMostShare, "The share of the work for the bounds on schedules and routes"},
    {"slot-trial", &P::slot_trial_s, 0, kDay, "The work, in seconds, that the search and the bound over time slots may each have before the brief improvement ends for want of gains"},
    {"slot-delay", &P::slot_delay_s, 0, kDay, "The work, in seconds, after which the search over time slots joins in"},
    {"slot-patience", &P::slot_patience_s, 0, kDay, "The work, in seconds, after which the search over time slots stops without a gain, unless the run is endless"},
    {"slot-bound-patience", &P::slot_bound_patience_s, 0, kDay, "The same for the bound over time slots"},
    {"slot-search-share", &P::slot_search_share, 0, kMostShare, "The share for mixed-integer programs on a grid of times"},
    {"slot-bound-share", &P::slot_bound_share, 0, kMostShare, "The share for the bound over time slots"},
    {"timeline-share", &P::timeline_share, 0, kMostShare, "The share of the work for the timeline search on a task that suits it"},
    {"timeline-side-share", &P::timeline_side_share, 0, kMostShare, "The same on any other task with time"},
    {"retiming-share", &P::retiming_share, 0, kMostShare, "The share for retiming the other methods' plans by linear programs"},
    {"beam-share", &P::beam_share, 0, kMostShare, "The share of the work for the beam, beside 1 for best-first search. 0 turns a subsolver off"},
    {"optimal-share", &P::optimal_share, 0, kMostShare, "The share for A* in the search for a first plan, if the best is asked for"},
    {"optimal-proof-share", &P::optimal_proof_share, 1, kMostShare, "Its share beside the methods of improvement, once there is a plan"},
    {"width-delay", &P::width_delay_s, 0, kDay, "The work, in seconds, after which the width searches join the search for a first plan"},
    {"width-patience", &P::width_patience_s, 0.0001, kDay, "The work, in seconds, without progress after which a width search first starts again"},
    {"width-share", &P::width_share, 0, kMostShare, "The share for the width search that only counts goals and subgoals; twice this with time"},
    {"guided-width-share", &P::guided_width_share, 0, kMostShare, "The share for the one that finds a relaxed plan for every state"},
    {"width-numeric-factor", &P::width_numeric_factor, 0, kMostShare, "For a task with numeric conditions and no time, the factor on the guided one's share; its square is that on the other's"},
    {"width-pairs", &P::width_pairs, 0, 1, "1 if they look for new pairs of facts, and 0 if only for new facts"},
    {"width-landmarks", &P::width_landmarks, 0, 1, "1 if some of their runs count landmarks, and 0 if none does"},
    {"width-mutexes", &P::width_mutexes, 0, 1, "1 if they prune by h^2, and 0 if not"},
    {"width-nogoods", &P::width_nogoods, 0, 1e6, "How many causes of dead ends each of them remembers"},
    {"width-agenda", &P::width_agenda, 0, 1, "1 if some of their runs begin with the goals that earlier ones left open, and 0 if none does"},
    {"width-unscheduled", &P::width_unscheduled, 0, 1, "1 if they schedule only the finished plan where times cannot clash, and 0 if every state"},
    {"lookahead-share", &P::lookahead_share, 0, kMostShare, "The share for the temporal search that carries out its relaxed plans"},
    {"stepping-share", &P::stepping_share, 0, kMostShare, "The share for the temporal search that goes step by step"},
    {"split-share", &P::split_share, 0, kMostShare, "The share for the temporal search with every action split"},
    {"resweeping-share", &P::resweeping_share, 0, kMostShare, "The share for sweeping again with the beam"},
    {"refitting-share", &P::refitting_share, 0, kMostShare, "The share for planning one object's steps again"},
    {"windows-share", &P::windows_share, 0, kMostShare, "The share for planning a window of time again"},
    {"shortcuts-share", &P::shortcuts_share, 0, kMostShare, "The share for shortcuts between the states of a plan without time"},
    {"local-search-share", &P::local_search_share, 0, kMostShare, "The share for moving, exchanging, adding and dropping steps"},
    {"validation-share", &P::validation_share, 0.001, kMostShare, "The share for validating what those five have made"},
    {"restarts-share", &P::restarts_share, 0, kMostShare, "The share for cutting the plan short and completing it anew"},
    {"reinsertion-share", &P::reinsertion_share, 0, kMostShare, "The share for giving the steps of one goal another place or agent"},
    {"weighted-astar-share", &P::weighted_astar_share, 0, kMostShare, "The share for each weighted A* under the best cost"},
    {"proof-share", &P::proof_share, 0, kMostShare, "The share for the search that ends --anytime once it has seen every state"},
    {"pieces-share", &P::pieces_share, 0, kMostShare, "The share for taking the goals of a large task a few at a time. 0 turns it off on any task"},
    {"pieces-side-share", &P::pieces_side_share, 0, kMostShare, "The same on a task that is grounded at once"},
    {"pieces-delay", &P::pieces_delay_s, 0, kDay, "The work, in seconds, after which it joins in there"},
    {"piece-goals", &P::piece_goals, 1, 1000, "The most goals in one piece, on the first pass"},
    {"piece-patience", &P::piece_patience_s, 0, kDay, "The least work, in seconds, before a piece is cut anew with fewer goals or more objects"},
    {"piece-improvement", &P::piece_improvement_s, 0, kDay, "The least work, in seconds, on a better plan for each piece, once the whole has a plan"},
    {"piece-passes", &P::piece_passes, 1, 1000, "The number of dead ends at which it stops trying other orders of the goals"},
});
// clang-format on

}  // namespace

std::span<const Parameter> parameter_table() {
  return kParameters;
}

void Parameters::set(std::string_view name, double value) {
  const auto* const found = std::ranges::find(kParameters, name, &Parameter::name);
  if (found == kParameters.end())
    throw std::invalid_argument(
        fmt::format("there is no parameter '{}'; 'skua parameters' lists them", name));
  if (!(value >= found->least && value <= found->most))
    throw std::invalid_argument(fmt::format("the parameter '{}' must be from {} to {}, not {}", name,
                                            found->least, found->most, value));
  this->*found->value = value;
}

}  // namespace skua::solver
