#pragma once

// The wire protocol of Science Birds. A request is an id and its arguments, with no length, and numbers are
// big-endian.

#include <array>
#include <cstdint>
#include <string>

#include "support/system/tcp.h"

namespace skua::birds {

inline constexpr std::uint16_t kUsualPort = 2004;
inline constexpr std::uint16_t kUsualObserverPort = 2006;

/// Requests differ in length between clients, and the bytes do not tell which is speaking.
enum class Dialect { phyq, hydra, aibirds };
inline constexpr auto kDialectNames = std::to_array<std::string_view>({"phyq", "hydra", "aibirds"});

enum class Message : std::uint8_t {
  configure = 1,
  set_speed = 2,
  screenshot = 11,
  game_state = 12,
  current_level = 14,
  level_count = 15,
  best_scores = 23,
  shoot = 31,
  shoot_polar = 32,
  shoot_sequence = 33,
  zoom_out = 34,
  zoom_in = 35,
  click_centre = 36,
  shoot_and_record = 38,
  shoot_fast = 41,
  shoot_polar_fast = 42,
  shoot_sequence_fast = 43,
  load_level = 51,
  restart_level = 52,
  load_next_level = 53,
  state_and_screenshot = 61,
  state = 62,
  noisy_state_and_screenshot = 63,
  noisy_state = 64,
  score = 65,
  report_novelty = 66,
  describe_novelty = 67,
  ready_for_new_set = 68,
  novelty_information = 69,
  run_and_record = 70,
  first_screenshot = 71,
  novelty_hint = 72,
};

enum class GameState : std::uint8_t {
  unknown,
  main_menu,
  episode_menu,
  level_selection,
  loading,
  playing,
  won,
  lost,
  new_test_set,
  new_training_set,
  resume_training,
  new_trial,
  request_novelty_likelihood,
  evaluation_terminated,
};

/// What follows the JSON of a state. Every client drops it unread.
inline constexpr std::string_view kStateTail = "     ";
inline constexpr std::size_t kSetDescriptionBytes = 19;

/// Reading throws net::ConnectionError. What is put is held until `send`.
class Wire {
 public:
  explicit Wire(net::Connection& connection) : connection_(connection) {}

  std::uint8_t read_byte() { return static_cast<std::uint8_t>(connection_.read(1).front()); }
  std::int32_t read_int();
  /// A number from 0 to `limit` that says how much follows.
  std::size_t read_count(std::size_t limit, std::string_view of_what);
  std::string read_bytes(std::size_t count) { return connection_.read(count); }

  template <class Byte>
  Wire& put_byte(Byte value) {
    pending_ += static_cast<char>(value);
    return *this;
  }
  Wire& put_int(long value);
  Wire& put_bytes(std::string_view bytes);
  /// With its length first.
  Wire& put_text(std::string_view text) { return put_int(static_cast<long>(text.size())).put_bytes(text); }
  Wire& send();

 private:
  net::Connection& connection_;
  std::string pending_;
};

}  // namespace skua::birds
