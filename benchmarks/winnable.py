#!/usr/bin/env python3
"""Searches each level's own physics for a win, over a grid of shots. With several birds, it keeps the shot that scores most and goes on."""

import argparse
from multiprocessing import Pool
from pathlib import Path

from skua import birds

# Coarse angles come first, since most levels need no more.
ANGLES = sorted((quarter / 4 for quarter in range(-160, 352)), key=lambda angle: (angle % 1 != 0, angle % 0.5 != 0, abs(angle - 35)))
SHOTS = [(angle, power) for power in (1, 0.85) for angle in ANGLES if power == 1 or angle % 0.5 == 0]
# A bird that has struck a pig which takes several scores at least this.
HIT_POINTS = 20


def is_winnable(path: Path) -> bool:
    game = birds.Game(birds.Level.from_file(path))
    scene = game.scene()
    faces_left = scene.pigs and scene.pigs[0].centre < next(each for each in scene.objects if each.label == "Slingshot").centre
    while not game.over:
        best = None
        for angle, power in SHOTS:
            after = game.copy()
            after.shoot(birds.Shot(180 - angle if faces_left else angle, power=power))
            if after.won:
                return True
            best = max(best or after, after, key=lambda each: each.score)
            if after.birds_left > 0 and after.score >= game.score + HIT_POINTS and not scene.blocks:
                break
        game = best or game
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    levels = birds.find_levels(parser.parse_args().folder)
    with Pool() as pool:
        lost = [str(level) for level, is_won in zip(levels, pool.map(is_winnable, levels, 1), strict=True) if not is_won]
    print(f"A win was found for {len(levels) - len(lost)} of {len(levels)} levels. Not for:", *lost, sep="\n")


if __name__ == "__main__":
    main()
