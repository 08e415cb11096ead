#include "support/system/process.h"

#include <csignal>
#include <future>
#include <thread>

#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

constexpr Seconds kAmpleTime{60};

Finished run_shell(const std::string& script, Seconds timeout = kAmpleTime,
                   const std::stop_token& stop = {}) {
  return run_process({"sh", "-c", script}, timeout, stop);
}

/// An orphan may stay a zombie, since not every container's first process reaps them.
bool ends_soon(const std::string& process_id) {
  for (const Stopwatch stopwatch; stopwatch.elapsed() < Seconds(10);) {
    const std::string status = read_file("/proc/" + process_id + "/stat");
    if (status.empty() || status.find(") Z ") != std::string::npos) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

}  // namespace

TEST_CASE("A process gives its two streams, its status and its memory, and gets no input", "[support]") {
  const Finished finished = run_shell("cat; head -c 200000 /dev/zero; echo 'error: bad' >&2; exit 3");
  CHECK(finished.output == std::string(200000, '\0'));
  CHECK(finished.exit_status == 3);
  CHECK(finished.failure() == "error: bad");
  CHECK(finished.peak_bytes > 100000);
  CHECK(run_shell("kill -KILL $$").signal == SIGKILL);
}

TEST_CASE("A program is found as a shell finds it", "[support]") {
  const ScratchFolder folder;
  const std::string script = folder.write("with a space and no first line", "echo ran\n");
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  CHECK(run_process({script}, kAmpleTime).output == "ran\n");

  const Finished missing = run_process({"skua-has-no-such-program", "x"}, kAmpleTime);
  CHECK(missing.exit_status == 127);
  CHECK(missing.failure() == "error: cannot start 'skua-has-no-such-program'");
}

TEST_CASE("The time limit kills a process and its children", "[support]") {
  const Finished finished = run_shell("sleep 100 & printf $!; wait", Seconds(1));
  CHECK(finished.timed_out);
  REQUIRE_FALSE(finished.output.empty());
  CHECK(ends_soon(finished.output));
  // Here the kill comes before the child has had time to do anything.
  CHECK(run_shell("sleep 100", Seconds(0)).signal == SIGKILL);
}

TEST_CASE("A process that is stopped has no result, and one that is terminated from outside has failed",
          "[support]") {
  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(run_shell("sleep 100", kAmpleTime, stop.get_token()), Stopped);
  CHECK(run_shell("kill -TERM $$").is_fault_of_machine());
  CHECK(!run_shell("kill -SEGV $$").is_fault_of_machine());
}

TEST_CASE("Processes that start together leak no descriptors to each other or to us", "[support]") {
  const std::size_t ours = entries_of("/proc/self/fd").size();
  const auto count_in_child = [] { return run_shell("ls /proc/self/fd | wc -l").output; };
  const std::string alone = count_in_child();
  std::vector<std::future<std::string>> together;
  for (int i = 0; i < 16; ++i) together.push_back(std::async(std::launch::async, count_in_child));
  for (std::future<std::string>& count : together) CHECK(count.get() == alone);
  CHECK(entries_of("/proc/self/fd").size() == ours);
}
