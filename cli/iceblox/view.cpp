#include "cli/iceblox/view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace skua::cli {
namespace {

using namespace iceblox;

constexpr double kSide = 56;
constexpr double kBar = 44;
constexpr double kLeastWidth = 640;
constexpr Colour kWhite{0xFFFFFF};
constexpr Colour kInk{0x141C2B};
constexpr Colour kGold{0xFFC933};
constexpr Colour kOrange{0xFF9420};

class Painter {
 public:
  explicit Painter(const IcebloxView& view)
      : view_(view),
        now_(view.now),
        extent_{kSide * now_.board.size().x, kSide * now_.board.size().y},
        canvas_{{std::max(kLeastWidth, extent_.x), extent_.y + 2 * kBar}},
        origin_{(canvas_.size.x - extent_.x) / 2, kBar},
        clock_(static_cast<double>(now_.tick) + view.share_of_tick) {}

  Canvas paint() && {
    canvas_.box({}, canvas_.size, kInk);
    for (const Cell cell : now_.board.cells())
      canvas_.box(corner_of(cell), {kSide, kSide}, {(cell.x + cell.y) % 2 == 0 ? 0x24456BU : 0x214063U});
    for (const Cell cell : now_.board.cells()) tile(corner_of(cell), now_.board[cell]);
    for (const SlidingBlock& block : now_.blocks) tile(corner_of(block, view_.before.blocks), {block.ground});
    path();
    penguin(corner_of(now_.penguin, std::vector{view_.before.penguin}) + Spot{kSide / 2, kSide / 2});
    for (const Mover& each : now_.flames)
      flame(corner_of(each, view_.before.flames) + Spot{kSide / 2, kSide / 2}, each.id);
    bars();
    return std::move(canvas_);
  }

 private:
  Spot corner_of(Cell cell) const { return origin_ + Spot{kSide * cell.x, kSide * cell.y}; }

  template <class Movers>
  Spot corner_of(const Mover& mover, const Movers& earlier) const {
    const auto same = std::ranges::find(earlier, mover.id, &Mover::id);
    const Cell from = same != earlier.end() ? same->px : mover.px;
    const Cell step = mover.px - from;
    return origin_ + Spot{from.x + step.x * view_.share_of_tick, from.y + step.y * view_.share_of_tick} *
                         (kSide / kCellPx);
  }

  void coin(Spot centre) {
    canvas_.ellipse(centre, {14, 14}, {0xC98A12});
    canvas_.ellipse(centre + Spot{-0.5, -1}, {12.5, 12.5}, kGold);
    canvas_.box(centre + Spot{-2.5, -8}, {4, 14}, {0xE09F1A}, 2);
  }

  void tile(Spot corner, Tile what) {
    if (what.ground == Ground::rock) {
      canvas_.polygon({corner + Spot{4, 50}, corner + Spot{2, 24}, corner + Spot{16, 5}, corner + Spot{40, 3},
                       corner + Spot{54, 22}, corner + Spot{52, 51}},
                      {0x5D5A63});
      canvas_.polygon({corner + Spot{6, 25}, corner + Spot{18, 8}, corner + Spot{39, 6},
                       corner + Spot{44, 24}, corner + Spot{24, 33}},
                      {0x85818C});
    }
    if (what.is_ice()) {
      canvas_.box(corner + Spot{2, 2}, {52, 52}, {0x6FB6DE}, 8);
      canvas_.box(corner + Spot{2, 2}, {50, 48}, {0xB5E4F7}, 8);
    }
    if (what.has_coin()) coin(corner + Spot{kSide / 2, kSide / 2});
    if (!what.is_ice()) return;
    canvas_.box(corner + Spot{6, 6}, {42, 40}, {0xDDF4FD, 0.3}, 6);
    canvas_.line(corner + Spot{9, 21}, corner + Spot{21, 9}, 3, {0xFFFFFF, 0.85});
    for (int i = 0; i < what.cracks; ++i) {
      const Spot centre = corner + Spot{27, 27};
      const Spot bend = centre + Spot{std::cos(2.4 * i), std::sin(2.4 * i)} * 12;
      canvas_.line(centre, bend, 2, {0x2D6C96});
      canvas_.line(bend, centre + Spot{std::cos(2.4 * i + 0.35), std::sin(2.4 * i + 0.35)} * 24, 1.5,
                   {0x2D6C96});
    }
  }

  void path() {
    for (std::size_t i = 1; i < view_.path.size(); ++i) {
      const Spot from = corner_of(view_.path[i - 1]) + Spot{kSide / 2, kSide / 2};
      const Spot to = corner_of(view_.path[i]) + Spot{kSide / 2, kSide / 2};
      for (int dot = 1; dot <= 4; ++dot)
        canvas_.ellipse(from * (1 - dot / 4.0) + to * (dot / 4.0), {3.5, 3.5},
                        dot % 2 == 0 ? Colour{0xFF5468} : kWhite);
    }
  }

  void penguin(Spot centre) {
    const bool is_dead = now_.dead_ticks > 0;
    const Spot look{4.0 * now_.penguin.facing.x, 2.0 * now_.penguin.facing.y};
    const double waddle = now_.penguin.is_aligned() ? 0 : 2 * std::sin(1.9 * clock_);
    canvas_.ellipse(centre + Spot{0, 23}, {18, 4}, {0, 0.25});
    for (const double side : {-1.0, 1.0}) {
      canvas_.ellipse(centre + Spot{9 * side, 22 + side * waddle}, {7, 3.5}, kOrange);
      canvas_.ellipse(centre + Spot{18 * side, 5 - side * waddle}, {4.5, 12}, {0x0C111C});
    }
    canvas_.ellipse(centre, {19, 24}, {is_dead ? 0x5A5A66U : 0x0C111CU});
    if (now_.penguin.facing.y < 0 && !is_dead)
      return canvas_.ellipse(centre + Spot{0, -10}, {9, 7}, {0x2A3550});
    canvas_.ellipse(centre + Spot{look.x, 8}, {13, 14}, kWhite);
    for (const double side : {-1.0, 1.0}) {
      const Spot eye = centre + look + Spot{6 * side, -12};
      canvas_.ellipse(eye, {5, 5.5}, kWhite);
      canvas_.ellipse(eye + look * 0.4, {is_dead ? 3.5 : 2.2, is_dead ? 0.8 : 2.5}, kInk);
    }
    canvas_.polygon(
        {centre + look + Spot{-5, -6}, centre + look + Spot{5, -6}, centre + look * 2.2 + Spot{0, -1}},
        kOrange);
  }

  void flame(Spot centre, int id) {
    const double sway = 4 * std::sin(1.1 * clock_ + 2 * id);
    canvas_.ellipse(centre + Spot{0, 5}, {26, 24}, {0xFF7A1A, 0.16});
    for (const auto& [size, colour] :
         {std::pair{1.0, Colour{0xE8401C}}, {0.74, kOrange}, {0.45, Colour{0xFFE566}}}) {
      const Spot base = centre + Spot{0, 23 - 16 * size};
      canvas_.ellipse(base, Spot{17, 16} * size, colour);
      canvas_.polygon(
          {base + Spot{-15.5, -6} * size, base + Spot{sway, -34} * size, base + Spot{15.5, -6} * size},
          colour);
    }
    for (const double side : {-5.0, 5.0}) canvas_.ellipse(centre + Spot{side, 7}, {2, 3.2}, {0x4A1505});
  }

  void bars() {
    // They also hide the flames that are still on their way in.
    canvas_.box({}, {canvas_.size.x, kBar}, kInk);
    canvas_.box({0, kBar + extent_.y}, {canvas_.size.x, kBar}, kInk);
    canvas_.text({14, 14}, 3,
                 fmt::format("Level {}  Score {}  Lives {}", view_.stage, now_.score,
                             std::max(0, 1 + kSpareLives - now_.lives_lost)),
                 kWhite);
    const std::string_view who = view_.is_planner_playing ? "Planner" : "You";
    canvas_.text({canvas_.size.x - 12 * static_cast<double>(who.size()) - 10, 14}, 3, who,
                 view_.is_planner_playing ? Colour{0x6BE59A} : kGold);
    const Spot middle = canvas_.size * 0.5;
    if (view_.is_banner) canvas_.box({0, middle.y - 40}, {canvas_.size.x, 80}, {kInk.rgb, 0.88});
    canvas_.centred_text({middle.x, view_.is_banner ? middle.y : canvas_.size.y - kBar / 2},
                         view_.is_banner ? 4 : 3, view_.message, {0xCFE3F5});
  }

  const IcebloxView& view_;
  const Situation& now_;
  Spot extent_;
  Canvas canvas_;
  Spot origin_;
  double clock_;
};

}  // namespace

Canvas draw(const IcebloxView& view) {
  return Painter(view).paint();
}

}  // namespace skua::cli
