"""Fits the weights under data/entities/weights. Run it through scripts/fit-entities."""

import argparse
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from everyday_words import write_everyday_words
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from examples import HERE, Example, wnut_examples, written_examples

Matrix = NDArray[np.float64]

WEIGHTS = HERE.parents[1] / "data/entities/weights"
TYPES = ["none", "person", "organization", "location", "product", "event", "work", "group"]
UNLABELLED_IN_WNUT = ["none", "event", "group"]
COPIES = 16  # fillings of each written sentence
FEATURE_PENALTY = 10.0  # high, since the fillings of one sentence are far from independent
VECTOR_PENALTY = 1.5
RAREST_FEATURE = 8
TRUST = {"entity": 1.5, "sureness": 1.5, "known": 3.0, "maybe known": 1.0}
TYPE_OF = {kind: kind for kind in TYPES} | {
    "org": "organization",
    "gpe": "location",
    "loc": "location",
    "facility": "location",
    "norp": "group",
    "given name": "person",
    "surname": "person",
}
# Tweets and clean sentences differ in how often a capital marks a name, so each source has an offset of
# its own. Real conversations lie between them.
WNUT_SHARE = 0.15
HEADER = f"""\
# Written by scripts/fit-entities; do not edit. Fitted on the project's own sentences and on the training
# split of WNUT 2017 (Derczynski, Nichols, van Erp and Limsopatham; CC BY 4.0).
# Hundredths, for: {" ".join(TYPES)}
"""


@dataclass
class Reading:
    example: Example
    span: tuple[int, int]
    features: list[tuple[str, float]]
    vector: Matrix

    def right_types(self) -> list[str]:
        if self.span in self.example.names:
            return [self.example.names[self.span]]
        overlaps = any(a < self.span[1] and self.span[0] < b for a, b in self.example.names)
        return UNLABELLED_IN_WNUT if self.example.source == "wnut" and not overlaps else ["none"]


def read_spans(command: list[str], examples: list[Example]) -> list[Reading]:
    texts = "".join(example.text + "\n" for example in examples)
    printed = subprocess.run(command, input=texts.encode(), stdout=subprocess.PIPE, check=True).stdout
    readings = []
    for line in printed.decode().split("\n")[:-1]:
        index, start, end, vector, *rest = line.split("\t")
        features = [(name, float(value)) for name, value in zip(rest[::2], rest[1::2], strict=True)]
        span = (int(start), int(end))
        readings.append(Reading(examples[int(index)], span, features, np.array(vector.split(), float)))
    return readings


def design(readings: list[Reading], names: list[str], width: int) -> tuple[sparse.csr_matrix, Matrix]:
    column = {name: i for i, name in enumerate(names)}
    cells = [(v, i, column[name]) for i, r in enumerate(readings) for name, v in r.features if name in column]
    values, rows, columns = zip(*cells, strict=True)
    vectors = np.array([r.vector if len(r.vector) else np.zeros(width) for r in readings])
    return sparse.csr_matrix((values, (rows, columns)), (len(readings), len(names))), vectors


def expected_weights(names: list[str]) -> Matrix:
    """What the penalty pulls towards: spaCy's label and a listing count for their own type."""
    weights = np.zeros((len(names), len(TYPES)))
    for row, name in zip(weights, names, strict=True):
        slot, _, value = name.partition("=")
        if slot in TRUST and value in TYPE_OF:
            row[TYPES.index(TYPE_OF[value])] = TRUST[slot]
    return weights


def fit(readings: list[Reading]) -> tuple[list[str], Matrix]:
    """Softmax regression in which a span may be known only to be one of several types."""
    counts = Counter(name for r in readings for name, _ in r.features)
    names = sorted(name for name, count in counts.items() if count >= RAREST_FEATURE)
    width = max(len(r.vector) for r in readings)
    features, vectors = design(readings, names, width)
    from_wnut = np.array([r.example.source == "wnut" for r in readings])
    dense = np.column_stack([vectors, from_wnut - WNUT_SHARE]).astype(np.float32)
    allowed = np.array([[kind in right for kind in TYPES] for right in map(Reading.right_types, readings)])
    penalty = np.array([FEATURE_PENALTY] * len(names) + [VECTOR_PENALTY] * (width + 1))[:, None]
    expected = np.vstack([expected_weights(names), np.zeros((width + 1, len(TYPES)))])
    scale = 1 / np.sqrt(
        penalty + np.append(features.power(2).sum(axis=0).A1, (dense**2).sum(axis=0))[:, None] / 20
    )

    def loss(flat: Matrix) -> tuple[float, Matrix]:
        shift = flat.reshape(-1, len(TYPES)) * scale
        w = expected + shift
        p = special.softmax(features @ w[: len(names)] + dense @ w[len(names) :].astype(np.float32), axis=1)
        right = (p * allowed).sum(axis=1, keepdims=True)
        error = p - p * allowed / right
        gradient = np.vstack([features.T @ error, dense.T @ error.astype(np.float32)]) + penalty * shift
        return -np.log(right).sum() + (penalty * shift**2).sum() / 2, (gradient * scale).ravel()

    best = optimize.minimize(
        loss, np.zeros(expected.size), jac=True, method="L-BFGS-B", options={"maxiter": 60}
    )
    return names, (expected + best.x.reshape(-1, len(TYPES)) * scale)[:-1]


def write_weights(path: Path, names: list[str], weights: Matrix) -> None:
    rows = [" ".join(str(round(100 * w)) for w in row) for row in weights]
    lines = ["[features]", *(f"{row} {name}" for row, name in zip(rows, names, strict=False))]
    if len(rows) > len(names):
        lines += ["[vector]", *rows[len(names) :]]
    path.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("printer", help="the print_features program")
    parser.add_argument(
        "wnut", type=Path, nargs="?", help="WNUT 2017's training split, as turns with gold.entities"
    )
    parser.add_argument("--md", default="en_core_web_md", help="a spaCy model with word vectors")
    parser.add_argument("--sm", default="en_core_web_sm", help="a spaCy model without")
    parser.add_argument(
        "--transcripts", type=Path, nargs="+", help="only rewrite the everyday words, from these turns"
    )
    args = parser.parse_args()
    if args.transcripts:
        write_everyday_words(WEIGHTS / "everyday_words.txt", args.transcripts)
        return
    if not args.wnut:
        parser.error("give WNUT 2017's training split, or --transcripts")
    examples = written_examples(COPIES) + wnut_examples(args.wnut)
    for name, model in [("cues", []), ("parse_and_vectors", [args.md]), ("parse", [args.sm])]:
        readings = read_spans([args.printer, *model], examples)
        write_weights(WEIGHTS / f"{name}.txt", *fit(readings))
        print(f"{name}: fitted on {len(readings)} spans")


if __name__ == "__main__":
    main()
