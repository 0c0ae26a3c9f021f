"""labels.tsv: a grade for each memory as it was worded. A memory whose wording changes needs a new one."""

import hashlib
from enum import IntEnum

from candidates import HERE, Candidate


class Grade(IntEnum):
    BROKEN = 0  # untrue to its turn, garbled, or not understood alone
    IDLE = 1  # sound, but a compliment, a platitude or a matter of the moment
    KEEP = 2  # could answer a question about someone months later


def key_of(candidate: Candidate) -> tuple[str, str]:
    return candidate.turn["id"], hashlib.sha256(candidate.content.encode()).hexdigest()[:6]


def read_grades() -> dict[tuple[str, str], Grade]:
    lines = (HERE / "labels.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {(turn, digest): Grade(int(grade)) for turn, digest, grade in rows}
