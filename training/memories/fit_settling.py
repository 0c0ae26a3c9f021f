"""Fits the words by which a meeting settles something. Usage: fit_settling.py DATA_FOLDER"""

import json
import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from logistic import fit, write_table
from scipy.sparse import csr_matrix

LEAST_COUNT = 15
PENALTY = 50.0
LEAST_WEIGHT = 0.01
SHARE_QUOTED = 0.018  # of the turns: about three for each decision in a meeting's summary


def features_of(text: str) -> set[str]:
    """As in src/memory/settling.cpp."""
    words = [word for word in re.findall(r"[a-z]+", text.lower()) if word not in ("uh", "um")]
    return {*words, *map("_".join, pairwise(words)), f"length{min(len(words) // 4, 8)}"}


def main() -> None:
    lines = (Path(sys.argv[1]) / "ami_decisions/train.jsonl").read_bytes().splitlines()
    turns = [json.loads(line) for line in lines]
    seen = [features_of(turn["content"]) for turn in turns]
    counts = Counter(feature for own in seen for feature in own)
    names = sorted(name for name, count in counts.items() if count >= LEAST_COUNT)
    column = {name: index for index, name in enumerate(names)}
    cells = [(row, column[name]) for row, own in enumerate(seen) for name in own if name in column]
    cells += [(row, len(names)) for row in range(len(turns))]
    features = csr_matrix((np.ones(len(cells)), tuple(np.transpose(cells))))
    labels = np.array([float(bool(turn["gold"]["memories"])) for turn in turns])
    weights = fit(features, labels, np.append(np.full(len(names), PENALTY), 0))[:-1]
    weights[abs(weights) < LEAST_WEIGHT] = 0
    # A turn has exactly one length, so the threshold is folded into those weights.
    threshold = np.quantile(features[:, :-1] @ weights, 1 - SHARE_QUOTED)
    weights[[bool(re.fullmatch(r"length\d", name)) for name in names]] -= threshold
    rows = [f"{name} {weight:.3f}" for name, weight in zip(names, weights, strict=True) if weight]
    write_table("settling.txt", {"weights": rows})


if __name__ == "__main__":
    main()
