#include "physics/iceblox/level.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "support/diagnostic.h"
#include "support/random.h"
#include "support/strong_id.h"
#include "support/text.h"

namespace skua::iceblox {
namespace {

constexpr int kLevelFormat = 1;
/// In the order of Ground.
constexpr std::string_view kLetters = ".#ICO";

std::optional<Cell> walled_in_coin(const Level& level) {
  const Board& board = level.board;
  const Grid<int> steps =
      steps_from(level.penguin, board.size(), [&](Cell cell) { return board[cell].ground != Ground::rock; });
  for (const Cell cell : board.cells()) {
    if (board[cell].has_coin() && steps[cell] == kUnreachable) return cell;
  }
  return std::nullopt;
}

class LevelReader {
 public:
  explicit LevelReader(const SourceFile& file) : file_(file) {}

  Level read() {
    for (const std::string_view whole : split(file_.text, '\n')) {
      const std::string_view line = trim(whole.substr(0, whole.find(';')));
      if (!line.empty()) read_line(line);
    }
    if (rows_.empty()) fail(file_.text, "the level has no rows");
    level_.board = Board({static_cast<int>(rows_.front().size()), static_cast<int>(rows_.size())}, {});
    for (const Cell cell : level_.board.cells()) read_cell(cell);
    if (!has_penguin_) fail(rows_.front(), "the level has no penguin (P)");
    if (std::ranges::none_of(level_.board.cells(), [&](Cell cell) { return level_.board[cell].has_coin(); }))
      fail(rows_.front(), "the level has no coin (C)");
    if (const std::optional<Cell> coin = walled_in_coin(level_))
      fail(letter_at(*coin), "rocks wall this coin in");
    level_.flame_quota = quota_.value_or(static_cast<int>(level_.flames.size()));
    return level_;
  }

 private:
  [[noreturn]] void fail(std::string_view where, std::string message) const {
    throw InputError(file_, file_.position_of(where), std::move(message));
  }

  std::string_view letter_at(Cell cell) const {
    return rows_[static_cast<std::size_t>(cell.y)].substr(static_cast<std::size_t>(cell.x), 1);
  }

  int number_after(std::string_view line, std::string_view word, int most) const {
    const std::optional<double> value = parse_number(trim(line.substr(word.size())));
    if (!value || *value < 0 || *value > most || *value != std::floor(*value))
      fail(line, fmt::format("expected a whole number from 0 to {} after '{}'", most, word));
    return static_cast<int>(*value);
  }

  void read_line(std::string_view line) {
    const std::string words = lower_case(line);
    if (words.starts_with("iceblox")) {
      if (const int format = number_after(line, "iceblox", 1'000'000); format != kLevelFormat)
        fail(line, fmt::format("this skua reads level format {}, not {}", kLevelFormat, format));
    } else if (words.starts_with("flames")) {
      quota_ = number_after(line, "flames", kMostFlames);
    } else if (const std::size_t odd = words.find_first_not_of(".#icopf"); odd != std::string::npos) {
      fail(line.substr(odd),
           "expected . (floor), # (rock), I (ice), C (iced coin), O (coin), P (penguin) or F (flame)");
    } else if (std::ssize(line) > kLargestSide || std::ssize(rows_) == kLargestSide) {
      fail(line, fmt::format("the board is larger than the limit of {0} by {0}", kLargestSide));
    } else if (!rows_.empty() && line.size() != rows_.front().size()) {
      fail(line,
           fmt::format("this row has {} cells, but the first has {}", line.size(), rows_.front().size()));
    } else {
      rows_.push_back(line);
    }
  }

  void read_cell(Cell cell) {
    const std::string letter = lower_case(letter_at(cell));
    if (letter == "p") {
      if (has_penguin_) fail(letter_at(cell), "the level has a penguin already");
      has_penguin_ = true;
      level_.penguin = cell;
    } else if (letter == "f") {
      if (std::ssize(level_.flames) == kMostFlames)
        fail(letter_at(cell), fmt::format("more flames than the limit of {}", kMostFlames));
      level_.flames.push_back(cell);
    } else {
      level_.board[cell].ground = static_cast<Ground>(lower_case(kLetters).find(letter));
    }
  }

  const SourceFile& file_;
  Level level_;
  std::vector<std::string_view> rows_;
  std::optional<int> quota_;
  bool has_penguin_ = false;
};

}  // namespace

Level read_level(const SourceFile& file) {
  return LevelReader(file).read();
}

std::string write_level(const Level& level) {
  std::string text = fmt::format("iceblox {}\nflames {}\n", kLevelFormat, level.flame_quota);
  for (const Cell cell : level.board.cells()) {
    const char letter =
        std::ranges::count(level.flames, cell) > 0 ? 'F' : kLetters[index(level.board[cell].ground)];
    text += cell == level.penguin ? 'P' : letter;
    if (cell.x + 1 == level.board.size().x) text += '\n';
  }
  return text;
}

Level random_level(const Rules& rules, int stage, std::uint64_t seed) {
  constexpr int kNearestFlame = 6;
  const Stage& counts = rules.stage(stage);
  Random random(seed * 1000 + static_cast<std::uint64_t>(stage));
  while (true) {
    Level level{Board(rules.board_size, {}), {0, 0}, {}, counts.flames};
    std::vector<Cell> free = level.board.cells();
    std::erase(free, level.penguin);
    const auto draw = [&] {
      std::swap(free[random.below(free.size())], free.back());
      const Cell cell = free.back();
      free.pop_back();
      return cell;
    };
    for (const auto& [ground, count] : {std::pair{Ground::rock, counts.rocks},
                                        {Ground::iced_coin, counts.coins},
                                        {Ground::ice, counts.ice}}) {
      for (int i = 0; i < count; ++i) level.board[draw()].ground = ground;
    }
    std::erase_if(free, [&](Cell cell) { return distance(cell, level.penguin) < kNearestFlame; });
    while (!rules.flames_chase && std::ssize(level.flames) < counts.flames) level.flames.push_back(draw());
    std::ranges::sort(level.flames, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    if (!walled_in_coin(level)) return level;
  }
}

}  // namespace skua::iceblox
