#include "physics/birds/server/conversation.h"

#include <algorithm>

#include <fmt/core.h>

#include "physics/birds/limits.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMaxTextBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxRecordedFrames = 300;
constexpr int kMaxShotsInSequence = 16;
constexpr long kNoLimit = INT32_MAX;

class Conversation {
 public:
  Conversation(net::Connection& connection, const ServerOptions& options, const Log& log,
               const std::stop_token& stop)
      : wire_(connection), options_(options), session_(options, log, stop) {}

  void answer_one() {
    const auto message = static_cast<Message>(wire_.read_byte());
    try {
      session_.catch_up();
      if (!answer_about_levels(message) && !answer_about_view(message) && !answer_shot(message) &&
          !answer_about_novelty(message))
        throw net::ConnectionError("there is no such request");
    } catch (const net::ConnectionError& error) {
      throw net::ConnectionError(fmt::format("request {}: {} (the dialect is {})", index(message),
                                             error.what(), kDialectNames[index(options_.dialect)]));
    }
    wire_.send();
  }

 private:
  struct Release {
    Point pixel;
    double delay_s;
    std::optional<double> tap_s;
  };

  long level_count() const { return std::ssize(options_.levels); }

  bool answer_about_levels(Message message) {
    switch (message) {
      case Message::configure: {
        wire_.read_int();
        const bool is_training = wire_.read_byte() != 0;
        wire_.put_byte(is_training ? 0 : 1)
            .put_byte(is_training ? 0 : INT8_MAX)
            .put_byte(is_training ? 0 : std::min<long>(level_count(), INT8_MAX));
        break;
      }
      case Message::set_speed:
        session_.set_speed(wire_.read_int());
        wire_.put_byte(true);
        break;
      case Message::game_state:
        wire_.put_byte(session_.state());
        break;
      case Message::current_level:
        wire_.put_int(std::max(1L, session_.level_number()));
        break;
      case Message::level_count:
        wire_.put_int(level_count());
        break;
      case Message::best_scores:
        wire_.put_int(level_count());
        for (const int score : session_.best_scores()) wire_.put_int(score);
        break;
      case Message::score:
        wire_.put_int(session_.score());
        break;
      case Message::load_level:
        wire_.put_byte(session_.load(wire_.read_int()));
        break;
      case Message::restart_level:
        wire_.put_byte(session_.load(session_.level_number()));
        break;
      case Message::load_next_level:
        session_.load_next();
        wire_.put_int(session_.level_number());
        break;
      case Message::ready_for_new_set:
        // No limits; one attempt at each level; training, as a sequence; questions about novelty allowed.
        session_.begin_set();
        wire_.put_int(kNoLimit)
            .put_int(kNoLimit)
            .put_int(level_count())
            .put_int(1)
            .put_byte(0)
            .put_byte(1)
            .put_byte(1);
        break;
      default:
        return false;
    }
    return true;
  }

  void put_state(const std::string& json) { wire_.put_text(json + std::string(kStateTail)); }

  void put_image(bool of_start = false) {
    wire_.put_int(session_.camera().width_px)
        .put_int(session_.camera().height_px)
        .put_bytes(session_.screenshot(of_start));
  }

  void put_states(const std::vector<std::string>& states) {
    wire_.put_int(std::ssize(states));
    for (const std::string& state : states) put_state(state);
  }

  bool answer_about_view(Message message) {
    switch (message) {
      case Message::zoom_out:
      case Message::zoom_in:
      case Message::click_centre:
        wire_.put_byte(true);
        break;
      case Message::screenshot:
      case Message::first_screenshot:
        put_image(message == Message::first_screenshot);
        break;
      case Message::state:
      case Message::noisy_state:
        put_state(session_.state_json(message == Message::noisy_state));
        break;
      case Message::state_and_screenshot:
      case Message::noisy_state_and_screenshot:
        put_state(session_.state_json(message == Message::noisy_state_and_screenshot));
        put_image();
        break;
      case Message::run_and_record: {
        const long period = std::max(1, wire_.read_int());
        std::vector<std::string> states(
            std::min<std::size_t>(wire_.read_count(kNoLimit, "frames"), kMaxRecordedFrames));
        for (std::string& state : states) {
          session_.run(period);
          state = session_.state_json(false);
        }
        put_states(states);
        break;
      }
      default:
        return false;
    }
    return true;
  }

  Point read_pair() { return {1.0 * wire_.read_int(), 1.0 * wire_.read_int()}; }

  Release read_release(bool is_polar) {
    const bool has_focus = options_.dialect == Dialect::aibirds;
    const Point origin = has_focus ? read_pair() : is_polar ? session_.pivot_px() : Point{};
    const Point given = read_pair();
    const Point aim = direction_of(to_radians(given.x));
    const Point times_s = read_pair() * 1e-3;
    return {origin + (is_polar ? Point{-aim.x, aim.y} * given.y : given), times_s.x,
            times_s.y > 0 ? std::optional(times_s.y) : std::nullopt};
  }

  static bool is_single_shot(Message message) {
    return message == Message::shoot || message == Message::shoot_fast || is_polar_shot(message);
  }
  static bool is_polar_shot(Message message) {
    return message == Message::shoot_polar || message == Message::shoot_polar_fast;
  }

  void shoot(const Release& release, bool waits) {
    const bool is_shot = session_.release(release.pixel, release.delay_s, release.tap_s);
    if (waits) session_.run_to_rest();
    wire_.put_byte(is_shot);
  }

  void shoot_sequence(bool waits) {
    const int count = wire_.read_byte();
    if (count > kMaxShotsInSequence)
      throw net::ConnectionError(
          fmt::format("{} shots are more than the limit of {}", count, kMaxShotsInSequence));
    for (int i = 0; i < count; ++i) {
      const auto kind = static_cast<Message>(wire_.read_byte());
      if (!is_single_shot(kind))
        throw net::ConnectionError(fmt::format("{} is not the id of a shot", index(kind)));
      shoot(read_release(is_polar_shot(kind)), waits);
    }
  }

  void shoot_and_record() {
    const Release release = read_release(false);
    const long period = std::max(1, wire_.read_int());
    const bool only_flight = options_.dialect == Dialect::hydra && wire_.read_int() == 1;
    std::vector<std::string> states;
    for (bool goes_on = session_.release(release.pixel, release.delay_s, release.tap_s);
         goes_on && states.size() < kMaxRecordedFrames;) {
      states.push_back(session_.state_json(false));
      goes_on = !session_.run(period) && (!only_flight || session_.is_in_free_flight());
    }
    if (!only_flight) session_.run_to_rest();
    put_states(states);
  }

  bool answer_shot(Message message) {
    if (is_single_shot(message)) {
      shoot(read_release(is_polar_shot(message)),
            message == Message::shoot || message == Message::shoot_polar);
    } else if (message == Message::shoot_sequence || message == Message::shoot_sequence_fast) {
      shoot_sequence(message == Message::shoot_sequence);
    } else if (message == Message::shoot_and_record) {
      shoot_and_record();
    } else {
      return false;
    }
    return true;
  }

  // These levels hold nothing novel, so reports are read and dropped.
  bool answer_about_novelty(Message message) {
    switch (message) {
      case Message::report_novelty:
        read_pair();  // The two likelihoods.
        wire_.read_bytes(4 * wire_.read_count(kMaxLevelObjects, "objects"));
        wire_.read_int();
        [[fallthrough]];
      case Message::describe_novelty:
        wire_.read_bytes(wire_.read_count(kMaxTextBytes, "bytes of text"));
        wire_.put_byte(true);
        break;
      case Message::novelty_information:
        wire_.put_int(0);
        break;
      case Message::novelty_hint:
        wire_.read_int();
        wire_.put_text("{}");
        break;
      default:
        return false;
    }
    return true;
  }

  Wire wire_;
  const ServerOptions& options_;
  Session session_;
};

}  // namespace

void converse(net::Connection& connection, const ServerOptions& options, const Log& log,
              const std::stop_token& stop) {
  Conversation conversation(connection, options, log, stop);
  while (connection.wait_for_data()) conversation.answer_one();
}

}  // namespace skua::birds
