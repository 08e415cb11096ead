#include "agent/experiments/peer.h"

#include <algorithm>
#include <climits>
#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "support/atomic_write.h"
#include "support/files.h"
#include "support/platform/disk.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

/// Those that say what the task means, and not how to search.
Words meaning_flags(const Words& options) {
  Words flags;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string flag = options[i].substr(0, options[i].find('='));
    if (flag == "--discrete" || flag == "--lenient") flags.push_back(flag);
    if (flag != "--delta" && flag != "--epsilon") continue;
    append(flags,
           Words{flag, flag.size() < options[i].size() ? options[i].substr(flag.size() + 1)
                                                       : options[std::min(i + 1, options.size() - 1)]});
  }
  return flags;
}

bool says_no(std::string_view text) {
  const std::string words = lower_case(text);
  return std::ranges::any_of(
      std::array{"no solution", "no plan", "unsolvable", "not solvable", "no valid plan"},
      [&](const char* phrase) { return words.find(phrase) != std::string::npos; });
}

/// What a planner's output has of a plan.
struct Claim {
  std::string steps;  ///< The lines of the last plan, without the talk around them.
  bool has_step = false;
  bool is_announced = false;
};

/// Whether it is a name and its arguments in brackets, and not a remark such as "(total time 0.1 s)".
bool is_call(std::string_view text) {
  const auto is_of_name = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == ' ' || letter == '\t' ||
           letter > 127;
  };
  return text.size() > 2 && text.ends_with(')') &&
         std::ranges::all_of(text.substr(1, text.size() - 2), is_of_name);
}

Claim claim_in(std::string_view output) {
  Claim claim;
  for (const std::string_view line : split(output, '\n')) {
    const std::string words = lower_case(line);
    if (!says_no(words) &&
        (words.find("solution found") != std::string::npos || words.find("found plan") != std::string::npos ||
         words.find("found legal plan") != std::string::npos || words.starts_with("problem solved"))) {
      claim.is_announced = true;
      claim.steps += "\f";
    }
    const std::size_t colon = line.find(':');
    const bool is_timed = colon != std::string_view::npos && parse_number(trim(line.substr(0, colon)));
    const std::string_view rest = is_timed ? trim(line.substr(colon + 1)) : line;
    const bool is_step = (rest.starts_with('(') && (is_timed || is_call(trim(rest)))) ||
                         (is_timed && (rest.starts_with("--") || rest.starts_with('@')));
    if (is_step || words.starts_with("; plan end")) claim.steps += std::string(line) + '\n';
    claim.has_step |= is_step;
  }
  // An announcement may come before its plan or after it.
  const std::vector<std::string_view> plans = split(claim.steps, '\f');
  const auto last =
      std::find_if(plans.rbegin(), plans.rend(), [](std::string_view plan) { return !plan.empty(); });
  claim.steps = last == plans.rend() ? "" : std::string(*last) + '\n';
  return claim;
}

/// Anytime planners number their files, as plan.1 or plan_2.SOL, and the last is the best. Some leave a log
/// beside them.
std::optional<std::string> last_plan_in(const fs::path& folder) {
  Words paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.push_back(entry.path().string());
  }
  std::ranges::sort(paths, comes_before);
  std::optional<std::string> last;
  for (const fs::path path : paths) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    if (claim_in(text.str()).has_step || (!last && path.filename() == "plan")) last = text.str();
  }
  return last;
}

Json judge(const std::string& output, const Claim& claim, const Words& validate, const fs::path& file,
           const std::stop_token& stop) {
  constexpr Seconds kLongestValidation{600};
  Finished verdict;
  // The validator knows the whole output of some planners. For the others it gets the steps alone.
  for (const std::string& text : {output, claim.steps}) {
    write_atomically(file, text);
    Finished next = run_process(validate, kLongestValidation, stop);
    if (verdict.exit_status != 1 || next.exit_status == 0) verdict = std::move(next);
    if (verdict.exit_status == 0 || (verdict.exit_status == 1 && !claim.has_step)) break;
  }
  Json found = parse_json_or_null(verdict.output);
  if (verdict.exit_status == 0)
    return {{"status", "solved"},
            {"end_time", found["end_time"]},
            {"metric", found["metric"]},
            {"maximised", found["maximised"] == true}};
  if (verdict.exit_status == 1)
    return {{"status", "invalid"}, {"reason", found["reason"]}, {"time", found["time"]}};
  if (verdict.exit_status == 2 && verdict.failure().starts_with(file.string()))
    return {{"status", "invalid"}, {"reason", replace_all(verdict.failure(), file.string(), "its plan")}};
  Json row = failed_row({{"status", "error"}}, verdict);
  row["error"] = "its plan could not be validated: " + verdict.failure();
  return row;
}

}  // namespace

Json run_peer(const std::string& command, const SuiteTask& task, const Setup& setup, PlanLimits limits,
              const std::stop_token& stop) {
  Words options = task.options;
  append(options, setup.flags);
  const Words flags = meaning_flags(options);
  const std::string delta = value_of_flag(options, "--delta").value_or("1");
  const TemporaryFolder scratch;
  const std::string plan_file = (scratch.path / "plan").string();
  Words words = split_words(command);
  for (std::string& word : words) {
    // Doubling the braces makes a template, so that a path with braces in it is left alone.
    for (const std::string field : {"{domain}", "{problem}", "{delta}", "{plan}"})
      word = replace_all(word, field, '{' + field + '}');
    word = fill_template(
        word, {{"domain", task.domain}, {"problem", task.problem}, {"delta", delta}, {"plan", plan_file}});
  }
  const Finished finished = run_process(words, limits.time, stop);

  Json row{
      {"status", "unsolved"}, {"end_time", nullptr}, {"metric", nullptr}, {"seconds", finished.time.count()}};
  if (static_cast<double>(finished.peak_bytes >> 20) > limits.memory_mb.value_or(INFINITY)) {
    row["status"] = "memory";
    return row;
  }
  const std::optional<std::string> written = last_plan_in(scratch.path);
  const std::string& output = written ? *written : finished.output;
  const Claim claim = claim_in(output);
  Words validate{setup.program,
                 "validate",
                 as_argument(task.domain),
                 as_argument(task.problem),
                 (scratch.path / "judged").string(),
                 "--json"};
  append(validate, flags);
  const bool has_plan =
      claim.has_step || claim.is_announced || (written && !trim(*written).empty() && !says_no(*written));
  const Json verdict =
      has_plan ? judge(output, claim, validate, scratch.path / "judged", stop) : Json::object();
  // A planner that improves its plan until it is stopped has still found one in time.
  const bool is_cut_off = finished.timed_out || !finished.exit_status;
  // A shell or a wrapper reports a program that a signal has killed by a status above 128.
  const bool has_failed =
      finished.exit_status.value_or(INT_MAX) > 128 ||
      (finished.exit_status != 0 && !has_plan && !says_no(finished.output + finished.messages));
  if (has_plan && (!is_cut_off || (finished.timed_out && verdict["status"] == "solved"))) {
    row.update(verdict);
  } else if (finished.timed_out) {
    row["status"] = "timeout";
  } else if (has_failed) {
    row.update(failed_row({{"status", "error"}}, finished));
  }
  return row;
}

}  // namespace skua::experiments
