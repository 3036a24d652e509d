"""Fit the score's weights to a publisher's labels, and report how well they rank puzzles left out of the fit.

    python benchmarks/fit_score.py PATH/janko-labelled.jsonl

Each line of the file has a `grid` and a `label`. The labels are those of janko.at, and the puzzles belong to
their authors; neither is part of this project.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hitori.solver import Grid, grade
from hitori.solver.grader import start_engine
from hitori.solver.logic.score import WEIGHTS, Effort

LABELS = ["very easy", "easy", "easy+", "medium-", "medium", "hard-", "hard", "very hard"]
SIDES = (8, 10, 12, 15, 17)
FOLDS, REPEATS = 5, 5

Array = NDArray[np.float64]


def terms_of(grid: Grid) -> Effort:
    engine = start_engine(grid, 600)
    engine.know(grade(grid).solution)
    engine.finish()
    return engine.effort()[0]


def fit(terms: Array, labels: Array, cells: Array) -> Array:
    """Minimise a logistic loss on the log score over pairs with different labels.

    Pairs of one size weigh as much in all as pairs of different sizes. The weight of `cells` stays 1.
    """
    harder, easier = np.nonzero(labels[:, None] > labels[None, :])
    same = cells[harder] == cells[easier]
    share = np.where(same, 1 / same.sum(), 1 / (~same).sum())
    logs = np.array([2.0, 0.0, 0.0, 0.0, -1.0])  # the sharpness of the loss, then the four weights
    speed = np.zeros_like(logs)
    for _ in range(600):
        sharpness, weights = np.exp(logs[0]), np.r_[1, np.exp(logs[1:])]
        scores = terms @ weights
        gap = np.log(scores)[harder] - np.log(scores)[easier]
        pull = share * sharpness / (1 + np.exp(sharpness * gap))
        on_puzzle = np.bincount(harder, pull, len(labels)) - np.bincount(easier, pull, len(labels))
        speed = 0.9 * speed + np.r_[pull @ gap, ((on_puzzle / scores) @ terms * weights)[1:]]
        logs += speed
    return np.r_[1, np.exp(logs[1:])]


def spearman(one: Array, other: Array) -> float:
    def ranks(values: Array) -> Array:
        return (values[:, None] > values).sum(1) + (values[:, None] == values).sum(1) / 2

    return float(np.corrcoef(ranks(one), ranks(other))[0, 1])


def figures(scores: Array, labels: Array, cells: Array) -> list[float]:
    within = [spearman(scores[cells == side**2], labels[cells == side**2]) for side in SIDES]
    return [spearman(scores, labels), float(np.mean(within)), *within]


def held_out_scores(terms: Array, labels: Array, cells: Array, seed: int) -> Array:
    """Each fold's scale is set by its own training puzzles, so that folds can be ranked together."""
    folds = np.random.default_rng(seed).permutation(len(labels)) % FOLDS
    scores = np.zeros(len(labels))
    for fold in range(FOLDS):
        train = folds != fold
        weights = fit(terms[train], labels[train], cells[train])
        scores[~train] = terms[~train] @ weights / np.mean(terms[train] @ weights / cells[train])
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    records = [json.loads(line) for line in parser.parse_args().corpus.read_text("utf-8").splitlines()]
    terms = np.array([terms_of(Grid(record["grid"])) for record in records])
    labels = np.array([LABELS.index(record["label"]) for record in records], float)
    cells = terms[:, 0]
    noise = np.random.default_rng(0).random(len(labels)) / 2
    runs = [figures(held_out_scores(terms, labels, cells, seed), labels, cells) for seed in range(REPEATS)]
    print("fitted on all: ", Effort(*fit(terms, labels, cells).round(2).tolist()))
    print("in the product:", WEIGHTS)
    print(f"\n{'Spearman':44}" + "".join(f"{name:>8}" for name in ("overall", "within", *SIDES)))
    rows = {
        f"held out ({FOLDS} folds, mean of {REPEATS} shuffles)": np.mean(runs, axis=0),
        "the product's weights, on all puzzles": figures(terms @ np.array(WEIGHTS), labels, cells),
        "size alone": [spearman(cells, labels)],
        "ceiling: the labels, ties broken at random": figures(labels + noise, labels, cells),
    }
    for name, values in rows.items():
        print(f"{name:44}" + "".join(f"{value:8.3f}" for value in values))


if __name__ == "__main__":
    main()
