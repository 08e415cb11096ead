#include "cli/running/protocol.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "cli/planning/reports.h"
#include "support/diagnostic.h"
#include "support/text.h"

namespace skua::cli {
namespace {

constexpr std::size_t kMostLineBytes = std::size_t{16} << 20;

void require(bool holds, std::string_view key, std::string_view kind) {
  if (!holds) throw Error(fmt::format("'{}' must be {}", key, kind));
}

template <class Value>
std::map<std::string, Value> map_at(const Json& report, const char* key, bool (Json::*is_right)() const,
                                    std::string_view kind) {
  const Json given = report.value(key, Json::object());
  require(given.is_object() && std::ranges::all_of(given, is_right), key, kind);
  return given.get<std::map<std::string, Value>>();
}

std::vector<std::string> texts_at(const Json& report, const char* key) {
  const Json given = report.value(key, Json::array());
  require(given.is_array() && std::ranges::all_of(given, &Json::is_string), key, "a list of strings");
  return given.get<std::vector<std::string>>();
}

std::vector<Report::TimedFact> timed_at(const Json& report, const char* key) {
  const Json given = report.value(key, Json::array());
  const auto is_pair = [](const Json& item) {
    return item.is_array() && item.size() == 2 && item[0].is_number() && item[1].is_string();
  };
  require(given.is_array() && std::ranges::all_of(given, is_pair), key,
          R"j(a list such as [[400, "(not (open))"]])j");
  std::vector<Report::TimedFact> facts;
  for (const Json& item : given) facts.push_back({item[0], item[1]});
  return facts;
}

Report report_in(std::string_view line) {
  static const std::vector<std::string> kKeys = {
      "time",    "started", "ended",           "failed", "facts",          "values", "lists_all_facts",
      "objects", "goals",   "cancelled_goals", "timed",  "cancelled_timed"};
  Json object;
  try {
    object = parse_json(*make_source("", line));
  } catch (const InputError& error) {
    throw Error(error.diagnostics().front().message);
  }
  if (!object.is_object()) throw Error("a report is one JSON object");
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::count(kKeys, key) == 0)
      throw Error(fmt::format("a report has no key '{}'{}", key, suggestion(key, kKeys)));
  }
  require(object.value("time", Json(0)).is_number(), "time", "a number");
  require(object.value("lists_all_facts", Json(false)).is_boolean(), "lists_all_facts", "true or false");
  return {
      .time = object.contains("time") ? std::optional(object["time"].get<double>()) : std::nullopt,
      .started = texts_at(object, "started"),
      .ended = texts_at(object, "ended"),
      .failed = texts_at(object, "failed"),
      .facts = map_at<bool>(object, "facts", &Json::is_boolean, "an object from facts to true or false"),
      .values = map_at<double>(object, "values", &Json::is_number, "an object from fluents to numbers"),
      .lists_all_facts = object.value("lists_all_facts", false),
      .objects = map_at<std::string>(object, "objects", &Json::is_string, "an object from names to types"),
      .goals = texts_at(object, "goals"),
      .cancelled_goals = texts_at(object, "cancelled_goals"),
      .timed = timed_at(object, "timed"),
      .cancelled_timed = timed_at(object, "cancelled_timed")};
}

}  // namespace

std::vector<Report> read_news_file(const std::string& path, const Task& task) {
  const SourcePtr file = load_source(path);
  // A slip should show before the run, and not in the middle of it.
  SimulatedWorld trial(task);
  std::vector<Report> news;
  for (const std::string_view line : split(file->text, '\n')) {
    if (line.empty()) continue;
    try {
      const Report report = report_in(line);
      if (!report.started.empty() || !report.ended.empty() || !report.failed.empty())
        throw Error("news cannot start or end a step, since the simulated world does that");
      if (!news.empty() && report.time.value_or(0) < news.back().time.value_or(0))
        throw Error("news must be in order of time");
      trial.change(news.emplace_back(report));
    } catch (const Error& error) {
      throw InputError(*file, file->position_of(line), std::string(error.cause()));
    }
  }
  return news;
}

Json to_json(std::span<const Notice> notices) {
  Json list = Json::array();
  for (const Notice& notice : notices) {
    list.push_back({{"time", notice.time},
                    {"kind", name(notice.kind)},
                    {"text", notice.text},
                    {"dropped", notice.dropped},
                    {"added", notice.added}});
  }
  return list;
}

void serve(Executive& executive, std::istream& input, Watchdog& watchdog) {
  std::size_t notices_sent = 0;
  const auto answer = [&] {
    const Due due = executive.due();
    const std::optional<double> next = executive.next_time();
    const std::span<const Notice> notices(executive.notices());
    print_json({{"time", executive.time()},
                {"start", to_json(TimedPlan{due.start})},
                {"stop", to_json(TimedPlan{due.stop})},
                {"next_time", next ? Json(*next) : Json()},
                {"status", name(executive.status())},
                {"given_up", executive.given_up()},
                {"notices", to_json(notices.subspan(std::exchange(notices_sent, notices.size())))}});
  };
  watchdog.shield(answer);
  std::string buffer(kMostLineBytes + 1, '\0');
  for (std::size_t number = 1; input.getline(buffer.data(), std::ssize(buffer)) || input.gcount() > 0;
       ++number) {
    bool is_taken = false;
    try {
      if (input.fail()) {
        input.clear();
        input.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        throw Error(fmt::format("the line is longer than the limit of {} MB", kMostLineBytes >> 20));
      }
      const std::string_view line(buffer.data(),
                                  static_cast<std::size_t>(input.gcount()) - (input.eof() ? 0 : 1));
      if (trim(line).empty()) continue;
      watchdog.shield([&] {
        executive.tell(report_in(line));
        is_taken = true;
        answer();
      });
    } catch (const Error& error) {
      print_json({{"error", error.cause()}, {"line", number}, {"taken", is_taken}});
    } catch (const LimitReached& reached) {
      if (reached.outcome() == Outcome::cancelled) throw;
      print_json({{"error", reached.what()}, {"line", number}, {"taken", is_taken}});
    }
  }
}

}  // namespace skua::cli
