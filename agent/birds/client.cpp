#include "agent/birds/client.h"

#include <bit>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "agent/birds/aiming.h"
#include "agent/birds/beliefs/looking.h"
#include "physics/birds/view/state_json.h"

namespace skua::birds {
namespace {

constexpr int kAgentId = 2888;
constexpr int kSpeed = 50;
constexpr std::size_t kMaxStateBytes = std::size_t{16} << 20;
/// A full pull ends far off the screen, so that rounding to pixels hardly turns it.
constexpr double kLongPullU = 50;
constexpr std::chrono::milliseconds kPollPeriod{20};
constexpr Seconds kLongestStall{120};

class Client {
 public:
  Client(net::Connection& connection, const ClientOptions& options, const std::stop_token& stop)
      : connection_(connection), wire_(connection), options_(options), stop_(stop) {}

  void run() {
    wire_.put_byte(Message::configure).put_int(kAgentId).put_byte(1).send().read_bytes(3);
    wire_.put_byte(Message::set_speed).put_int(kSpeed).send().read_byte();
    while (respond(static_cast<GameState>(request(Message::game_state).read_byte()))) {
      if (since_progress_.elapsed() > kLongestStall)
        throw net::ConnectionError("the game has not moved on for two minutes");
    }
  }

 private:
  Wire& request(Message message) { return wire_.put_byte(message).send(); }

  /// False when there is nothing more to play.
  bool respond(GameState state) {
    // The state that ends a set covers the result of its last level.
    const bool covers_result =
        state >= GameState::new_test_set && state != GameState::request_novelty_likelihood;
    if (covers_result && !outcome_.turns.empty() && !finish_level(outcome_.pigs_left == 0)) return false;
    switch (state) {
      case GameState::playing:
        take_turn();
        return true;
      case GameState::won:
      case GameState::lost:
        return finish_level(state == GameState::won) && load_next();
      case GameState::unknown:
      case GameState::loading:
        std::this_thread::sleep_for(kPollPeriod);
        return true;
      case GameState::main_menu:
      case GameState::episode_menu:
      case GameState::level_selection:
        return load_next();
      case GameState::new_trial:
        agent_.reset();
        rules_ = nullptr;
        [[fallthrough]];
      case GameState::new_test_set:
      case GameState::new_training_set:
      case GameState::resume_training:
        is_informed_ = request(Message::ready_for_new_set).read_bytes(kSetDescriptionBytes).back() != 0;
        level_ = 0;
        return load_next();
      case GameState::request_novelty_likelihood:
        report_novelty();
        return true;
      case GameState::evaluation_terminated:
        return false;
    }
    throw net::ConnectionError(fmt::format("the server reports an unknown game state, {}", index(state)));
  }

  // The first version of the game has no request for the next level, and no end.
  bool load_next() {
    outcome_ = {};
    if (agent_) agent_->begin_level();
    std::this_thread::sleep_for(kPollPeriod);
    if (options_.dialect != Dialect::aibirds) {
      level_ = request(Message::load_next_level).read_int();
      if (level_ > 0 && is_informed_) is_told_novel_ = request(Message::novelty_information).read_int() == 1;
      return true;
    }
    return level_ < request(Message::level_count).read_int() &&
           wire_.put_byte(Message::load_level).put_int(++level_).send().read_byte() != 0;
  }

  bool finish_level(bool won) {
    outcome_.won = won;
    outcome_.score = request(Message::score).read_int();
    if (won) outcome_.pigs_left = 0;
    if (agent_) outcome_.beliefs = agent_->beliefs();
    if (options_.on_level) options_.on_level(level_, rules_ != nullptr ? *rules_ : anu_rules(), outcome_);
    outcome_ = {};
    since_progress_ = {};
    return ++levels_played_ < options_.max_levels;
  }

  Sighting look() {
    const std::size_t bytes = request(Message::state).read_count(kMaxStateBytes, "bytes of state");
    std::string text = wire_.read_bytes(bytes);
    text.resize(text.size() - std::min(text.size(), kStateTail.size()));
    return read_state(*make_source("the state from " + connection_.peer(), text),
                      outcome_.turns.empty() ? options_.rules : rules_);
  }

  /// Once a level is lost, the real game shows a menu instead of a scene.
  std::optional<Sighting> try_to_look() {
    try {
      return look();
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  /// A zoom only sets a target, which the camera then takes some frames to reach. The slingshot's box has no
  /// noise, so it shows when that is over. The other outlines have fresh noise in every state, which averages
  /// out.
  Sighting look_when_steady() {
    constexpr int kMostLooks = 100;
    constexpr std::size_t kLooksAveraged = 16;
    request(Message::zoom_out).read_byte();
    Sighting earlier = look();
    Sighting last = look_a_little_later();
    for (int looks = 2; looks < kMostLooks && earlier.slingshot_px.corners() != last.slingshot_px.corners();
         ++looks)
      earlier = std::exchange(last, look_a_little_later());
    if (earlier.scene != last.scene) last.scene = mean_of_looks(kLooksAveraged, [&] { return look().scene; });
    return last;
  }

  Sighting look_a_little_later() {
    constexpr int kFrames = 10;
    constexpr std::size_t kMostStates = 100;
    if (options_.dialect == Dialect::hydra) {
      // This version of the game is paused between requests.
      wire_.put_byte(Message::run_and_record).put_int(kFrames).put_int(1).send();
      for (auto left = wire_.read_count(kMostStates, "states"); left > 0; --left)
        wire_.read_bytes(wire_.read_count(kMaxStateBytes, "bytes of state"));
    }
    std::this_thread::sleep_for(2 * kPollPeriod);
    return look();
  }

  void report_novelty() {
    const auto chance = static_cast<float>(is_told_novel_ ? 1 : agent_ ? agent_->chance_of_change() : 0);
    wire_.put_byte(Message::report_novelty)
        .put_int(std::bit_cast<std::int32_t>(chance))
        .put_int(std::bit_cast<std::int32_t>(1 - chance))
        .put_int(0)
        .put_int(0)
        .put_text(last_mismatch_)
        .send()
        .read_byte();
  }

  void take_turn() {
    const Sighting sighting = look_when_steady();
    const std::vector<BirdKind> queue = bird_queue(sighting.scene);
    // With no bird in sight, the game is about to end the level or to load the slingshot.
    if (queue.empty()) return std::this_thread::sleep_for(kPollPeriod);
    if (std::exchange(rules_, sighting.rules) != sighting.rules) agent_ = options_.make_agent(*rules_);

    const Stopwatch stopwatch;
    Turn turn{queue.front(), ask(*agent_, sighting.scene, stop_), stopwatch.elapsed()};
    if (!shoot(turn.decision.shot, sighting)) return std::this_thread::sleep_for(kPollPeriod);
    since_progress_ = {};
    turn.score = request(Message::score).read_int();
    const auto state = static_cast<GameState>(request(Message::game_state).read_byte());
    const std::optional<Sighting> after = try_to_look();
    if (state != GameState::won)
      turn.pigs_left = static_cast<int>((after ? *after : sighting).scene.all(Category::pig).size());
    if (after)
      turn.mismatch = agent_->review({sighting.scene, turn.decision.shot, after->dots, after->scene}, stop_);
    if (!turn.mismatch.empty()) last_mismatch_ = turn.mismatch;
    outcome_.pigs_left = turn.pigs_left;
    outcome_.turns.push_back(std::move(turn));
    if (options_.on_turn) options_.on_turn(outcome_.turns.back());
  }

  bool shoot(const Shot& shot, const Sighting& sighting) {
    const Point pivot = pivot_in(sighting.scene, *rules_);
    const double pull_u = shot.power < 1 ? shot.power * rules_->launch.pull_u : kLongPullU;
    const Point release = sighting.camera.to_pixel(pivot - direction_of(to_radians(shot.angle_deg)) * pull_u);
    wire_.put_byte(Message::shoot);
    Point origin;
    if (options_.dialect == Dialect::aibirds) {
      origin = {std::round(sighting.camera.to_pixel(pivot).x), std::round(sighting.camera.to_pixel(pivot).y)};
      wire_.put_int(std::lround(origin.x)).put_int(std::lround(origin.y));
    }
    wire_.put_int(std::lround(release.x - origin.x))
        .put_int(std::lround(release.y - origin.y))
        .put_int(0)
        .put_int(std::lround(1000 * shot.tap_s.value_or(0)));
    return wire_.send().read_byte() != 0;
  }

  net::Connection& connection_;
  Wire wire_;
  const ClientOptions& options_;
  const std::stop_token& stop_;
  const Rules* rules_ = nullptr;
  std::unique_ptr<Agent> agent_;
  bool is_informed_ = false;
  bool is_told_novel_ = false;
  std::string last_mismatch_;
  int level_ = 0;
  std::size_t levels_played_ = 0;
  Outcome outcome_;
  Stopwatch since_progress_;
};

}  // namespace

void play_server(net::Connection& connection, const ClientOptions& options, const std::stop_token& stop) {
  connection.patience = kLongestStall;
  Client(connection, options, stop).run();
}

}  // namespace skua::birds
