#!/usr/bin/env python3
"""Trains the skua agent's critic on the cases that critic_cases prints. It needs lightgbm and pandas.

With --from it adds trees to an earlier critic, whose clues must be among today's. That needs far fewer cases.

It first holds out a quarter of the levels, and prints the worth of the pigs that the first choice kills on those.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import lightgbm
import numpy
import pandas

SCENE = ["set", "level", "seed", "shot"]
SETTINGS = {"objective": "binary", "num_leaves": 63, "min_data_in_leaf": 100, "learning_rate": 0.08, "feature_fraction": 0.3, "lambda_l2": 20, "deterministic": True, "verbose": -1}
# An earlier critic read the courses of another model, so it is believed less than it was.
TRUST_IN_EARLIER = 0.7


def carried_over(tree: Any, places: list[int]) -> Any:
    if not isinstance(tree, list):
        return round(TRUST_IN_EARLIER * tree, 3)
    return [places[tree[0]], tree[1], carried_over(tree[2], places), carried_over(tree[3], places)]


def log_odds(trees: list[Any], table: Any) -> Any:
    columns = numpy.ascontiguousarray(table.T)
    sums = numpy.zeros(len(table))
    pending = [(tree, numpy.arange(len(table))) for tree in trees]
    while pending:
        tree, rows = pending.pop()
        if isinstance(tree, list):
            is_low = columns[tree[0]][rows] <= tree[1]
            pending += [(tree[2], rows[is_low]), (tree[3], rows[~is_low])]
        else:
            sums[rows] += tree
    return sums


def train(cases: Any, clues: list[str], count: int) -> Any:
    data = lightgbm.Dataset(cases[clues].to_numpy(), cases["died"], init_score=cases["earlier"], params={"max_bin": 63, "verbose": -1})
    return lightgbm.train(SETTINGS, data, count)


def compare(cases: Any, clues: list[str], count: int) -> Any:
    is_held_out = cases["level"] % 4 == 0
    held = cases[is_held_out]
    odds = numpy.exp(held["earlier"] + train(cases[~is_held_out], clues, count).predict(held[clues].to_numpy(), raw_score=True))
    chances = odds / (1 + odds)
    plans = held.assign(killed=held["died"] * held["worth"], critic=chances * held["worth"]).groupby([*SCENE, "plan"])[["killed", "critic"]].sum().reset_index()
    plans = plans.assign(model=-plans["plan"], hindsight=plans["killed"])
    return pandas.DataFrame({by: plans.loc[plans.groupby(SCENE)[by].idxmax()].groupby("set")["killed"].mean() for by in ("model", "critic", "hindsight")})


def stored(node: dict[str, Any]) -> Any:
    if "leaf_value" in node:
        return round(node["leaf_value"], 3)
    return [node["split_feature"], float(f"{node['threshold']:.4g}"), stored(node["left_child"]), stored(node["right_child"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path, help="CSV files, named SET-SEED.csv")
    parser.add_argument("-o", "--output", required=True, type=Path)
    parser.add_argument("--from", dest="earlier", type=Path, help="an earlier critic")
    parser.add_argument("--trees", type=int, default=200, help="how many to grow (default: 200)")
    arguments = parser.parse_args()
    cases = pandas.concat([pandas.read_csv(path).assign(set=path.stem.rpartition("-")[0]) for path in arguments.cases], ignore_index=True)
    clues = [name for name in cases.columns if name not in (*SCENE, "plan", "died")]
    earlier = json.loads(arguments.earlier.read_text()) if arguments.earlier else {"clues": [], "trees": []}
    kept = [carried_over(tree, [clues.index(name) for name in earlier["clues"]]) for tree in earlier["trees"]]
    cases["earlier"] = log_odds(kept, cases[clues].to_numpy())
    print(f"{len(cases)} cases", compare(cases, clues, arguments.trees).round(2), sep="\n")
    grown = [stored(tree["tree_structure"]) for tree in train(cases, clues, arguments.trees).dump_model()["tree_info"]]
    trees = (json.dumps(tree, separators=(",", ":")) for tree in kept + grown)
    draft = arguments.output.with_suffix(".draft")
    draft.write_text(f'{{"clues": {json.dumps(clues)},\n"trees": [\n' + ",\n".join(trees) + "]}\n")
    draft.replace(arguments.output)


if __name__ == "__main__":
    main()
