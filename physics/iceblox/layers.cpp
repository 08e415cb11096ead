#include "physics/iceblox/layers.h"

namespace skua::iceblox {

std::vector<std::uint8_t> draw_layers(const Situation& now) {
  enum class Layer { rock, ice, coin, cracks, penguin, faced, flame, sliding };
  const Cell size = now.board.size();
  std::vector<std::uint8_t> cells(kLayerNames.size() * static_cast<std::size_t>(size.x * size.y));
  const auto add = [&](Layer layer, Cell cell, int count) {
    const int place = (static_cast<int>(layer) * size.y + cell.y) * size.x + cell.x;
    if (now.board.contains(cell)) cells[static_cast<std::size_t>(place)] += static_cast<std::uint8_t>(count);
  };
  for (const Cell cell : now.board.cells()) {
    const Tile tile = now.board[cell];
    add(Layer::rock, cell, tile.ground == Ground::rock ? 1 : 0);
    add(Layer::ice, cell, tile.is_ice() ? 1 : 0);
    add(Layer::coin, cell, tile.has_coin() ? 1 : 0);
    add(Layer::cracks, cell, tile.cracks);
  }
  add(Layer::penguin, now.penguin.cell(), 1);
  add(Layer::faced, now.penguin.cell() + now.penguin.facing, 1);
  for (const Mover& flame : now.flames) add(Layer::flame, flame.cell(), 1);
  for (const SlidingBlock& block : now.blocks) add(Layer::sliding, block.cell(), 1);
  return cells;
}

}  // namespace skua::iceblox
