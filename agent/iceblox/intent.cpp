#include "agent/iceblox/intent.h"

#include "agent/iceblox/routes.h"

namespace skua::iceblox {

std::vector<Cell> path_of(std::span<const Step> steps, const Situation& now) {
  Board board = now.board;
  std::vector<Cell> path{now.penguin.cell()};
  for (const Step& step : steps) {
    if (!board[step.stand].is_open()) board[step.stand] = {};
    for (const Leg& leg : find_route(board, {path.back(), step.stand, false}).value_or(Route{}).legs)
      path.push_back(leg.to);
    if (step.kind != Step::Kind::move) board[step.ice] = {};
    if (step.kind == Step::Kind::extract) path.push_back(step.ice);
  }
  return path;
}

}  // namespace skua::iceblox
