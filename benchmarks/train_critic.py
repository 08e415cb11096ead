#!/usr/bin/env python3
"""Trains the skua agent's critic on the cases that critic_cases prints. It needs lightgbm and pandas.

It first holds out a quarter of the levels, and prints the worth of the pigs that the first choice kills on those.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import lightgbm
import pandas

SCENE = ["set", "level", "seed", "shot"]
TREES = 200
SETTINGS = {"objective": "binary", "num_leaves": 24, "learning_rate": 0.14, "min_data_in_leaf": 600, "feature_fraction": 0.4, "deterministic": True, "verbose": -1}


def train(cases: Any, clues: list[str]) -> Any:
    return lightgbm.train(SETTINGS, lightgbm.Dataset(cases[clues].to_numpy(), cases["died"]), TREES)


def compare(cases: Any, clues: list[str]) -> Any:
    is_held_out = cases["level"] % 4 == 0
    held = cases[is_held_out]
    chances = train(cases[~is_held_out], clues).predict(held[clues].to_numpy())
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
    arguments = parser.parse_args()
    cases = pandas.concat([pandas.read_csv(path).assign(set=path.stem.rpartition("-")[0]) for path in arguments.cases], ignore_index=True)
    clues = [name for name in cases.columns if name not in (*SCENE, "plan", "died")]
    print(f"{len(cases)} cases", compare(cases, clues).round(2), sep="\n")
    trees = (json.dumps(stored(tree["tree_structure"]), separators=(",", ":")) for tree in train(cases, clues).dump_model()["tree_info"])
    draft = arguments.output.with_suffix(".draft")
    draft.write_text(f'{{"clues": {json.dumps(clues)},\n"trees": [\n' + ",\n".join(trees) + "]}\n")
    draft.replace(arguments.output)


if __name__ == "__main__":
    main()
