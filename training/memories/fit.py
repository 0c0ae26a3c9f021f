"""Fits the logistic model behind a memory's confidence, and writes data/memory/weights."""

import argparse
import zlib
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from candidates import Candidate, read_candidates
from labels import Labels
from logistic import Array, fit, write_table
from scipy.sparse import csr_matrix, lil_matrix
from scipy.special import expit

LEAST_COUNT = 3
SETTINGS = 4  # as in src/memory/signs.h
SHARED_PENALTY = 5.0
SETTING_PENALTY = 15.0
FOLDS = 5
DEFAULT_THRESHOLD = 0.7


def design_matrix(candidates: list[Candidate], signs: list[str]) -> csr_matrix:
    """A column for each sign in all settings, then one for it in each setting alone."""
    column = {sign: index for index, sign in enumerate(signs)}
    counts = lil_matrix((len(candidates), len(signs) * (1 + SETTINGS)))
    for row, candidate in enumerate(candidates):
        for sign, count in Counter(candidate.signs).items():
            if sign in column:
                counts[row, column[sign]] = count
                counts[row, column[sign] + len(signs) * (1 + candidate.setting)] = count
    return counts.tocsr()


def report(candidates: list[Candidate], features: csr_matrix, labels: Array, penalties: Array) -> None:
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
        print(
            f"  confidence {low:.1f} to {low + 0.1:.1f}: {labels[near].mean():.2f} of {near.sum()} are good"
        )


def write_weights(name: str, signs: list[str], weights: Array) -> None:
    shared, *own = weights.reshape(1 + SETTINGS, len(signs))
    sections = defaultdict(list)
    for sign, by_setting in zip(signs, np.transpose(shared + own), strict=True):
        group, value = sign.split("\t")
        sections[group].append(" ".join([value, *(f"{weight:.2f}" for weight in by_setting)]))
    write_table(name, sections)


def fit_table(candidates: list[Candidate], name: str) -> None:
    known = Labels()
    labelled = [one for one in candidates if known.of(one) is not None]
    labels = np.array([float(bool(known.of(one))) for one in labelled])
    counts = Counter(sign for one in labelled for sign in set(one.signs))
    signs = sorted(
        sign for sign, count in counts.items() if count >= LEAST_COUNT and sign.split("\t")[1][0] not in "#["
    )
    features = design_matrix(labelled, signs)
    penalties = np.repeat([SHARED_PENALTY] + [SETTING_PENALTY] * SETTINGS, len(signs))
    print(f"{name}: {len(labelled)} of {len(candidates)} candidates have a label")
    report(labelled, features, labels, penalties)
    write_weights(name, signs, fit(features, labels, penalties))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("print_signs", type=Path)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("--md", default="en_core_web_md")
    parser.add_argument("--sm", default="en_core_web_sm")
    parser.add_argument(
        "--unlabelled", action="store_true", help="list what has no label yet, and fit nothing"
    )
    args = parser.parse_args()
    candidates = read_candidates(args.print_signs, args.md, args.data)
    if args.unlabelled:
        known = Labels()
        for one in candidates:
            if known.of(one) is None:
                print(one.turn["id"], one.start, one.end, one.content, one.turn["content"], sep="\t")
        return
    fit_table(candidates, "with_vectors.txt")
    fit_table(read_candidates(args.print_signs, args.sm, args.data), "without_vectors.txt")


if __name__ == "__main__":
    main()
