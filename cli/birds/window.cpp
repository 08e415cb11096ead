// Joins a game of Angry Birds to a window, for watching an agent or for playing with the mouse.

#include "cli/window/window.h"

#include <future>
#include <utility>

#include <fmt/format.h>

#include "agent/birds/aiming.h"
#include "cli/birds/commands.h"
#include "cli/birds/view.h"

namespace skua::cli {
namespace {

/// It stands between the game and the real agent, if there is one, and keeps the window alive meanwhile.
class Screen final : public birds::Agent {
 public:
  Screen(const birds::World& start, birds::Agent* agent, std::stop_token stop)
      : view_(start),
        window_(open_window("Angry Birds", view_.size())),
        agent_(agent),
        stop_(std::move(stop)) {}

  birds::Decision decide(const birds::Scene& scene, const std::stop_token& /*stop*/) override {
    path_.clear();
    if (agent_ == nullptr) return {aim_by_hand(scene)};
    message_ = "Thinking...";
    birds::Decision decision =
        while_showing([&](const std::stop_token& closing) { return agent_->decide(scene, closing); });
    path_ = decision.predict_path ? decision.predict_path() : std::vector<birds::Point>();
    message_ = fmt::format("{:.1f} degrees{}", decision.shot.angle_deg,
                           path_.empty() ? "" : ", along the planned path");
    for (int frame = 0; frame < kFramesPerSecond / 2; ++frame) show();
    return decision;
  }

  std::string review(const birds::Aftermath& aftermath, const std::stop_token& /*stop*/) override {
    return while_showing([&](const std::stop_token& closing) { return agent_->review(aftermath, closing); });
  }
  std::optional<birds::Perturbation> beliefs() const override {
    return agent_ != nullptr ? agent_->beliefs() : std::nullopt;
  }
  double chance_of_change() const override { return agent_->chance_of_change(); }
  std::string memory() const override { return agent_->memory(); }

  /// Keeps the game to real time, and hurries through the long wait for things to rest.
  void watch(const birds::Game& game) {
    constexpr double kCalmUPerS = 0.5;
    constexpr double kHurry = 6;
    const birds::World& world = game.world();
    const bool is_due = world.time_s() >= next_frame_s_;
    if (!is_due && !game.is_resting() && world.blasts().empty()) return;
    game_ = game;
    next_frame_s_ = std::max(next_frame_s_, world.time_s() - world.rules().world.step_s) +
                    (world.top_speed_u_per_s() < kCalmUPerS ? kHurry : 1) / kFramesPerSecond;
    show();
  }

  bool taps_now() { return agent_ == nullptr && std::exchange(has_clicked_, false); }

  void show_end(const birds::Outcome& outcome) {
    constexpr int kLingerS = 4;
    window_->play(outcome.won ? Sound::success : Sound::failure);
    message_ = outcome.won ? "Won!" : "Lost";
    for (int frame = 0;
         frame < kLingerS * kFramesPerSecond && !window_->look().quits && !stop_.stop_requested(); ++frame)
      window_->show(view_.draw(game_.value(), {}, message_));
  }

 private:
  Input show() {
    throw_if_requested(stop_);
    Input input = window_->look();
    if (input.quits && !game_.value().is_over()) throw Stopped(StopReason::interrupted);
    has_clicked_ |= input.is_clicked || std::ranges::count(input.pressed, Button::space) > 0;
    window_->show(view_.draw(game_.value(), path_, message_));
    return input;
  }

  template <class Work>
  std::invoke_result_t<Work, std::stop_token> while_showing(const Work& work) {
    auto result = std::async(std::launch::async, work, closing_.get_token());
    try {
      while (result.wait_for(Seconds(0)) != std::future_status::ready) show();
    } catch (const Stopped&) {
      closing_.request_stop();
      throw;
    }
    return result.get();
  }

  /// The drag may start anywhere, since a slingshot near the edge leaves no room to pull.
  birds::Shot aim_by_hand(const birds::Scene& scene) {
    constexpr double kFullDragU = 2;
    constexpr double kLeastPower = 0.1;
    const birds::Ballistics ballistics(scene, game_.value().world().rules());
    std::optional<birds::Point> grip;
    for (;;) {
      if (!grip) message_ = "Drag back and let go to shoot. Click in flight to tap";
      const Input input = show();
      if (input.is_clicked) grip = view_.to_world(input.pointer);
      path_.clear();
      if (!grip) continue;
      const birds::Point pull = *grip - view_.to_world(input.pointer);
      const birds::Shot shot{birds::to_degrees(std::atan2(pull.y, pull.x)), std::nullopt,
                             std::min(1.0, pull.length() / kFullDragU)};
      message_ = fmt::format("{:.0f} degrees, power {:.2f}", shot.angle_deg, shot.power);
      for (int tenths = 0; tenths <= 8; ++tenths) path_.push_back(ballistics.position(shot, tenths / 10.0));
      if (input.is_mouse_down) continue;
      has_clicked_ = false;
      if (shot.power >= kLeastPower) return shot;
      grip.reset();
    }
  }

  BirdsView view_;
  std::unique_ptr<Window> window_;
  birds::Agent* agent_;
  std::stop_token stop_;
  std::stop_source closing_;
  std::optional<birds::Game> game_;
  std::vector<birds::Point> path_;
  std::string message_;
  double next_frame_s_ = 0;
  bool has_clicked_ = false;
};

}  // namespace

birds::Outcome play_in_window(const birds::Level& level, const birds::Rules& rules, birds::Agent* agent,
                              birds::PlayOptions options) {
  Screen screen(birds::World(level, rules), agent, options.stop);
  options.spectator = [&screen, also = options.spectator](const birds::Game& game) {
    screen.watch(game);
    if (also) also(game);
  };
  options.taps_now = [&] { return screen.taps_now(); };
  birds::Outcome outcome = birds::play(level, rules, screen, options);
  screen.show_end(outcome);
  return outcome;
}

}  // namespace skua::cli
