"""Writes what spaCy makes of texts, in the form that spacy_dump does. Run by scripts/spacy-python.

Usage: record_spacy.py MODEL < texts, each ending with a NUL. The first line written is the model's folder.
"""

import json
import sys
from itertools import accumulate

import spacy


def record(doc):
    offsets = list(accumulate((len(character.encode()) for character in doc.text), initial=0))
    rows = doc.vocab.vectors.key2row
    tokens = [
        [offsets[t.idx], offsets[t.idx + len(t)], bool(t.whitespace_), t.tag_, t.pos_, t.dep_, t.head.i]
        + [bool(t.is_sent_start), t.lemma_, rows.get(t.orth, -1)]
        for t in doc
    ]
    return {"tokens": tokens, "entities": [[e.start, e.end, e.label_] for e in doc.ents]}


nlp = spacy.load(sys.argv[1])
print(nlp.path)
for doc in nlp.pipe(sys.stdin.buffer.read().decode().split("\0")[:-1]):
    print(json.dumps(record(doc)))
