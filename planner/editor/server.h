#pragma once

// A language server for PDDL+ and plans. It has no input or output of its own, so that the command and the
// playground share it. docs/editors.md says what it offers.

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace skua::editor {

class Server {
 public:
  Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Takes one message of the Language Server Protocol, without its headers, and returns those to send back.
  /// If more are waiting, a change to a file is left to `idle` to check.
  std::vector<std::string> handle(std::string_view message, bool is_more_waiting = false);
  /// Does the checks that ground a task or validate a plan. What a stop cuts short is left for the next call.
  std::vector<std::string> idle(const std::stop_token& stop = {});

  bool is_shut_down() const;
  bool has_exited() const;

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace skua::editor
