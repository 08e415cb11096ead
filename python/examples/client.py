#!/usr/bin/env python3
"""A whole Science Birds client, with nothing but the standard library. It lobs each bird at the first pig that it sees.

    skua batch birds levels/demo --agent hydra --client 'lobber=python3 python/examples/client.py {port}' -o results
"""

import json
import math
import socket
import struct
import sys
from typing import Any

PLAYING, NEW_SET, ASKS_FOR_NOVELTY, TERMINATED = 5, (8, 9, 10, 11), 12, 13
SLINGSHOT_HEIGHT = 2.03
# Speed squared over gravity, with the bird's speed as it passes the slingshot.
REACH = 19.9

stream = socket.create_connection(("127.0.0.1", int(sys.argv[1]))).makefile("rwb")


def ask(reply: str, request: int, layout: str = "", *arguments: float) -> Any:
    stream.write(struct.pack("!B" + layout, request, *arguments))
    stream.flush()
    return struct.unpack("!" + reply, stream.read(struct.calcsize("!" + reply)))[0]


def box_of(features: list[Any], label: str) -> tuple[int, int, int, int]:
    xs, ys = zip(*next(each for each in features if each["properties"]["label"].startswith(label))["geometry"]["coordinates"][0], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def shoot() -> None:
    features = json.loads(stream.read(ask("i", 62))[:-5])[0]["features"]
    (left, top, right, bottom), pig = box_of(features, "Slingshot"), box_of(features, "pig")
    pivot_x, pivot_y = left + 0.45 * (right - left), top + 0.35 * (right - left)
    x, y = (pig[0] + pig[2]) / 2 - pivot_x, pivot_y - (pig[1] + pig[3]) / 2
    reach = REACH * (bottom - top) / SLINGSHOT_HEIGHT
    angle = math.atan2(reach + math.sqrt(max(0, reach**2 - x**2 - 2 * y * reach)), x)
    ask("B", 31, "iiii", round(pivot_x - 1000 * math.cos(angle)), round(pivot_y + 1000 * math.sin(angle)), 0, 0)


ask("3s", 1, "iB", 1, 1)
while (state := ask("B", 12)) != TERMINATED:
    if state == PLAYING:
        shoot()
    elif state in NEW_SET:
        ask("19s", 68)
    elif state == ASKS_FOR_NOVELTY:
        ask("B", 66, "ffiii", 0, 1, 0, 0, 0)
    else:
        ask("i", 53)
