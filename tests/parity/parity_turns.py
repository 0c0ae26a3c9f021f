"""Seeded turns for comparing two runs of the model: plain, unpunctuated, scrambled and mangled."""

import random
import re
from pathlib import Path

GAPS = (
    [" "] * 8 + [""] * 6 + ["  ", "\n", "\n\n", " \t", "\r\n", "\u00a0", " \u2003", "\x1f", "\x85", "\u200b"]
)
EDGES = [
    "",
    " ",
    "\n",
    "  a  ",
    "I",
    ".",
    "a" * 99,
    "é" * 100,
    "." * 40,
    "wait" + "." * 30,
    "(" * 9 + "x" + ")" * 9,
]


def read_phrases():
    sections = {}
    for line in Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w+)\]", line):
            items = sections[heading[1]] = []
        elif sections:
            items += line.split(" | ")
    return sections


def make_turns(count, seed=1):
    phrases = read_phrases()
    rng = random.Random(seed)

    def plain():
        text = " ".join(rng.choices(phrases["sentence"], k=rng.choice([1, 1, 2, 2, 3, 5])))
        return re.sub(r"\{(\w+)\}", lambda slot: rng.choice(phrases[slot[1]]), text)

    def unpunctuated():
        return re.sub(r"[^\w\s]", "", rng.choice([str, str.lower])(plain()))

    def scrambled():
        words = plain().split()
        return " ".join(rng.sample(words, len(words)))

    def mangled():
        pieces = rng.choices(plain().split(), k=10) + rng.choices(phrases["mark"], k=10)
        return "".join(piece + rng.choice(GAPS) for piece in rng.sample(pieces, rng.randint(1, 20)))

    turns = [*EDGES, " ".join(plain() for _ in range(30)), " ".join(unpunctuated() for _ in range(30))]
    kinds = [plain] * 5 + [unpunctuated, scrambled, mangled]
    return turns + [rng.choice(kinds)() for _ in range(count - len(turns))]
