"""Finds the words that careful transcribers write in lower case, and so are seldom names."""

import json
import re
import textwrap
from collections import Counter
from pathlib import Path

HEADER = """\
# Written by scripts/fit-entities; do not edit. Words that are mostly in lower case in the training splits of
# the AMI corpus (Carletta et al. 2005) and CCPE-M (Radlinski et al. 2019), both CC BY 4.0.
[everyday]
"""
INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]{2,}\b(?!['_])")


def write_everyday_words(path: Path, transcripts: list[Path]) -> None:
    seen: Counter[str] = Counter()
    for transcript in transcripts:
        for line in transcript.read_text(encoding="utf-8").splitlines():
            seen.update(INSIDE_A_SENTENCE.findall(json.loads(line)["content"]))
    words = sorted(word for word, count in seen.items() if word.islower() and count > seen[word.title()])
    rows = [row.removesuffix(",") for row in textwrap.wrap(", ".join(words), 110)]
    path.write_text(HEADER + "\n".join(rows) + "\n", encoding="utf-8")
