"""Fits the logistic model behind a memory's confidence, and writes data/memory/weights."""

import argparse
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from candidates import HERE, Candidate, read_candidates
from labels import Labels
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Array = NDArray[np.float64]

WEIGHTS = HERE.parents[1] / "data/memory/weights"
LEAST_COUNT = 3
SIGN_PENALTY = 2.0
VECTOR_PENALTY = 0.5
FOLDS = 5
DEFAULT_THRESHOLD = 0.7


def design_matrix(candidates: list[Candidate], signs: list[str]) -> Array:
    column = {sign: index for index, sign in enumerate(signs)}
    counts = np.zeros((len(candidates), len(signs)))
    for row, candidate in enumerate(candidates):
        for sign in candidate.signs:
            if sign in column:
                counts[row, column[sign]] += 1
    vectors = np.array([[float(number) for number in one.vectors.split()] for one in candidates])
    return np.hstack([np.ones((len(candidates), 1)), counts, vectors])


def fit(features: Array, labels: Array, penalties: Array) -> Array:
    def loss(weights: Array) -> tuple[float, Array]:
        scores = features @ weights
        total = np.sum(np.logaddexp(0, scores) - labels * scores) + penalties @ weights**2 / 2
        return float(total), features.T @ (expit(scores) - labels) + penalties * weights

    return np.asarray(minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x)


def report(candidates: list[Candidate], features: Array, labels: Array, penalties: Array) -> None:
    """Each conversation is judged by weights that never saw it."""
    folds = np.array([zlib.crc32(one.turn["conversation"].encode()) % FOLDS for one in candidates])
    chances = np.zeros(len(labels))
    for fold in range(FOLDS):
        weights = fit(features[folds != fold], labels[folds != fold], penalties)
        chances[folds == fold] = expit(features[folds == fold] @ weights)
    print(f"  log loss {-np.mean(np.log(np.where(labels == 1, chances, 1 - chances))):.4f}")
    kept = chances >= DEFAULT_THRESHOLD
    for source in dict.fromkeys(one.source for one in candidates):
        own = np.array([one.source == source for one in candidates])
        right = labels[own & kept].sum()
        print(
            f"  {source}: {own.sum()} labelled, precision {right / max((own & kept).sum(), 1):.2f},"
            f" recall {right / labels[own].sum():.2f}"
        )
    for low in (0.5, 0.6, 0.7, 0.8, 0.9):
        near = (chances >= low) & (chances < low + 0.1)
        print(f"  confidence {low:.1f} to {low + 0.1:.1f}: {labels[near].mean():.2f} of {near.sum()} are good")


def write_weights(path: Path, signs: list[str], weights: Array) -> None:
    sections = defaultdict(list)
    for sign, weight in zip(signs, weights[1:], strict=False):
        group, value = sign.split("\t")
        if abs(weight) >= 0.01:
            sections[group].append(f"{value} {weight:.2f}")
    vectors = weights[1 + len(signs) :]
    for first in range(0, len(vectors), 15):
        sections["vectors"].append(" ".join(f"{weight:.3f}" for weight in vectors[first : first + 15]))
    text = f"# Written by scripts/fit-memories; see docs/memories.md.\n\n[bias]\n{weights[0]:.2f}\n"
    text += "".join(f"\n[{group}]\n" + "\n".join(rows) + "\n" for group, rows in sections.items())
    path.write_text(text, encoding="utf-8")


def fit_table(candidates: list[Candidate], path: Path) -> None:
    known = Labels()
    labelled = [one for one in candidates if known.of(one) is not None]
    labels = np.array([float(bool(known.of(one))) for one in labelled])
    counts = Counter(sign for one in labelled for sign in set(one.signs))
    signs = sorted(sign for sign, count in counts.items() if count >= LEAST_COUNT and sign.split("\t")[1][0] not in "#[")
    features = design_matrix(labelled, signs)
    penalties = np.full(features.shape[1], VECTOR_PENALTY)
    penalties[0], penalties[1 : 1 + len(signs)] = 0, SIGN_PENALTY
    print(f"{path.name}: {len(labelled)} of {len(candidates)} candidates have a label")
    report(labelled, features, labels, penalties)
    write_weights(path, signs, fit(features, labels, penalties))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("print_signs", type=Path)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("--md", default="en_core_web_md")
    parser.add_argument("--sm", default="en_core_web_sm")
    parser.add_argument("--unlabelled", action="store_true", help="list what has no label yet, and fit nothing")
    args = parser.parse_args()
    candidates = read_candidates(args.print_signs, args.md, args.data)
    if args.unlabelled:
        known = Labels()
        for one in candidates:
            if known.of(one) is None:
                print(one.turn["id"], one.start, one.end, one.content, one.turn["content"], sep="\t")
        return
    fit_table(candidates, WEIGHTS / "signs_and_vectors.txt")
    fit_table(read_candidates(args.print_signs, args.sm, args.data), WEIGHTS / "signs.txt")


if __name__ == "__main__":
    main()
