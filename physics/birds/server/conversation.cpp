#include "physics/birds/server/conversation.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "physics/birds/limits.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMaxTextBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxRecordedFrames = 300;
constexpr int kMaxShotsInSequence = 16;
constexpr long kNoLimit = INT32_MAX;

class Conversation {
 public:
  Conversation(net::Connection& connection, Role role, const Venue& venue)
      : wire_(connection), role_(role), venue_(venue), options_(venue.options) {
    own_->session.emplace(options_, venue.log, venue.stop);
  }

  void answer_one() {
    const auto message = static_cast<Message>(wire_.read_byte());
    try {
      // An observer whose player has not come sees a game that has not begun.
      const std::shared_ptr<Seat> watched = role_ == Role::observer ? venue_.seats.find(id_) : nullptr;
      Seat& seat = watched ? *watched : *own_;
      const std::scoped_lock lock(seat.mutex);
      session_ = &seat.session.value();
      if (role_ == Role::observer && !is_for_observers(message))
        throw net::ConnectionError("an observer may ask only 1, 11 and 61 to 64");
      if (role_ == Role::player) session_->catch_up();
      if (!answer_about_levels(message) && !answer_about_view(message) && !answer_shot(message) &&
          !answer_about_novelty(message))
        throw net::ConnectionError("there is no such request");
    } catch (const net::ConnectionError& error) {
      throw net::ConnectionError(fmt::format("request {}: {} (the dialect is {})", index(message),
                                             error.what(), kDialectNames[index(options_.dialect)]));
    }
    wire_.send();
  }

  void leave() {
    const std::scoped_lock lock(own_->mutex);
    own_->session->leave_game();
  }

 private:
  struct Release {
    Point pixel;
    double delay_s;
    std::optional<double> tap_s;
  };

  static bool is_for_observers(Message message) {
    return message == Message::configure || message == Message::screenshot ||
           (message >= Message::state_and_screenshot && message <= Message::noisy_state);
  }

  long level_count() const { return std::ssize(session_->course().levels()); }
  std::string look(bool noisy) { return session_->state_json(noisy, noise_); }

  void describe_set() {
    const Evaluation& evaluation = options_.evaluation;
    wire_.put_int(evaluation.limit.time ? std::lround(evaluation.limit.time->count()) : kNoLimit)
        .put_int(evaluation.limit.interactions.value_or(kNoLimit))
        .put_int(level_count())
        .put_int(evaluation.attempts)
        .put_byte(session_->course().is_testing())
        .put_byte(!evaluation.is_free_order)
        .put_byte(evaluation.is_informed);
  }

  // AiBirds asks for any of its own 1,300 levels and plays on whatever the answer, so it is given one of
  // ours.
  bool load(long number) {
    if (options_.dialect != Dialect::aibirds || number <= level_count()) return session_->load(number);
    session_->load((number - 1) % level_count() + 1);
    return false;
  }

  bool answer_about_levels(Message message) {
    switch (message) {
      case Message::configure: {
        id_ = wire_.read_int();
        if (role_ == Role::player) venue_.seats.enter(id_, own_);
        const bool is_training = wire_.read_byte() != 0;
        wire_.put_byte(is_training ? 0 : 1)
            .put_byte(is_training ? 0 : INT8_MAX)
            .put_byte(is_training ? 0 : std::min<long>(level_count(), INT8_MAX));
        break;
      }
      case Message::set_speed:
        session_->set_speed(wire_.read_int());
        wire_.put_byte(true);
        break;
      case Message::game_state:
        wire_.put_byte(session_->state());
        break;
      case Message::current_level:
        wire_.put_int(std::max(1L, session_->course().number()));
        break;
      case Message::level_count:
        wire_.put_int(level_count());
        break;
      case Message::best_scores:
        wire_.put_int(level_count());
        for (const std::size_t level : session_->course().levels())
          wire_.put_int(session_->best_scores()[level]);
        break;
      case Message::score:
        wire_.put_int(session_->score());
        break;
      case Message::load_level:
        wire_.put_byte(load(wire_.read_int()));
        break;
      case Message::restart_level:
        wire_.put_byte(session_->load(session_->course().number()));
        break;
      case Message::load_next_level:
        wire_.put_int(session_->load_next() ? session_->course().number() : 0);
        break;
      case Message::ready_for_new_set:
        session_->begin_set();
        describe_set();
        break;
      default:
        return false;
    }
    return true;
  }

  void put_state(const std::string& json) { wire_.put_text(json + std::string(kStateTail)); }

  void put_image(bool of_start = false) {
    wire_.put_int(session_->camera().width_px)
        .put_int(session_->camera().height_px)
        .put_bytes(session_->screenshot(of_start));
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
        wire_.put_byte(!session_->course().is_asking());
        break;
      case Message::screenshot:
      case Message::first_screenshot:
        put_image(message == Message::first_screenshot);
        break;
      case Message::state:
      case Message::noisy_state:
        put_state(look(message == Message::noisy_state));
        break;
      case Message::state_and_screenshot:
      case Message::noisy_state_and_screenshot:
        put_state(look(message == Message::noisy_state_and_screenshot));
        put_image();
        break;
      case Message::run_and_record: {
        const long period = std::max(1, wire_.read_int());
        std::vector<std::string> states(
            std::min<std::size_t>(wire_.read_count(kNoLimit, "frames"), kMaxRecordedFrames));
        for (std::string& state : states) {
          session_->run(period);
          state = look(false);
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
    const Point origin = has_focus ? read_pair() : is_polar ? session_->pivot_px() : Point{};
    const Point given = read_pair();
    // AiBirds measures the pull from straight down, and means a full one by a radius of 0.
    constexpr double kFarPx = 1e5;
    const Point aim = direction_of(to_radians(has_focus ? 90 - given.x : given.x));
    const double radius_px = has_focus && given.y == 0 ? kFarPx : given.y;
    const Point times_s = read_pair() * 1e-3;
    return {origin + (is_polar ? Point{-aim.x, aim.y} * radius_px : given), times_s.x,
            times_s.y > 0 ? std::optional(times_s.y) : std::nullopt};
  }

  static bool is_single_shot(Message message) {
    return message == Message::shoot || message == Message::shoot_fast || is_polar_shot(message);
  }
  static bool is_polar_shot(Message message) {
    return message == Message::shoot_polar || message == Message::shoot_polar_fast;
  }

  void shoot(const Release& release, bool waits) {
    const bool is_shot = session_->release(release.pixel, release.delay_s, release.tap_s);
    if (waits) session_->run_to_rest();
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
    for (bool goes_on = session_->release(release.pixel, release.delay_s, release.tap_s);
         goes_on && states.size() < kMaxRecordedFrames;) {
      states.push_back(look(false));
      goes_on = !session_->run(period) && (!only_flight || session_->is_in_free_flight());
    }
    if (!only_flight) session_->run_to_rest();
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

  std::string read_text() { return wire_.read_bytes(wire_.read_count(kMaxTextBytes, "bytes of text")); }

  bool answer_about_novelty(Message message) {
    switch (message) {
      case Message::report_novelty: {
        const auto chance = std::bit_cast<float>(wire_.read_int());
        wire_.read_int();  // The chance that nothing is novel.
        wire_.read_bytes(4 * wire_.read_count(kMaxLevelObjects, "objects"));
        wire_.read_int();
        session_->take_report(chance > 0 ? std::min(chance, 1.0F) : 0, read_text());
        wire_.put_byte(true);
        break;
      }
      case Message::describe_novelty:
        read_text();
        wire_.put_byte(true);
        break;
      case Message::novelty_information:
        // Hydra takes 0 or 1 for the truth, and then switches its own detection off.
        wire_.put_int(options_.evaluation.is_informed ? static_cast<int>(session_->level().is_novel) : -1);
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
  Role role_;
  const Venue& venue_;
  const ServerOptions& options_;
  Random noise_{options_.seed};
  int id_ = 0;
  std::shared_ptr<Seat> own_ = std::make_shared<Seat>();
  Session* session_ = nullptr;  ///< For the request in hand.
};

}  // namespace

void Seats::enter(int id, const std::shared_ptr<Seat>& seat) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(seats_,
                [&](const auto& entry) { return entry.second.expired() || entry.second.lock() == seat; });
  seats_[id] = seat;
}

std::shared_ptr<Seat> Seats::find(int id) {
  const std::scoped_lock lock(mutex_);
  return seats_.contains(id) ? seats_[id].lock() : nullptr;
}

void converse(net::Connection& connection, Role role, const Venue& venue) {
  if (!connection.wait_for_data()) return;
  Conversation conversation(connection, role, venue);
  try {
    while (connection.wait_for_data()) {
      venue.on_request();
      conversation.answer_one();
    }
  } catch (const std::exception&) {
    conversation.leave();
    throw;
  }
  conversation.leave();
}

}  // namespace skua::birds
