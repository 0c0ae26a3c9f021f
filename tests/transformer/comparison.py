"""The texts on which memx's transformers are compared with the Python libraries, and how."""

import hashlib
import json
import math
import random
import subprocess

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SENTENCES = [
    "Dr. Chen works at MIT in Cambridge.",
    "Maya moved to Paris and takes aspirin for a fever",
    "My naïve café order in São Paulo cost €12 😀!",
    "我住在北京。 Zoë met Björk at the Acme Corp. office…",
    "Ibuprofen and COVID-19: see https://example.org/a?b=1 or write to mel.o@example.org, @mel_o",
    "Mel's well-known İstanbul e\u0301tude\twas  ﬁne, ΟΔΟΣ too; see www.example.org",
    "ok",
]
TYPES = ["person", "city", "drug", "symptom", "company", "product", "Named Date", "music genre"]
ODD_WORDS = [
    *"café naïve Zoë São Straße İstanbul ΟΔΟΣ Ærø Łódź Việt étude Ångström ǅ ẞ".split(),  # noqa: SIM905
    *"北京 東京タワー こんにちは 한국어 ｶﾀｶﾅ Ｆｕｌｌ 𠀀 Москва مَرحبا שלום हिन्दी ภาษาไทย".split(),  # noqa: SIM905
    *"😀 👍🏽 👩‍👩‍👧 🇫🇷 ❤️ 🫠 … — ‘q’ “q” ½ ™ ﬁn ² € ¿ 。 ▁ ## don't 3.14 a_b #tag".split(),  # noqa: SIM905
    *["e\u0301", "o\u0323\u0302", "a\u00adb", "a\u200bb", "\ufeff", "\x07", "\ufffd", "\u0301", "x" * 120],
]
GAPS = [" "] * 12 + ["", "", "  ", "\n", "\t", "\u00a0", "\u3000", ", ", ". ", "-"]


def pick(generator, items):
    """Only random() is promised to stay the same from one Python to the next."""
    return items[int(generator.random() * len(items))]


def mixed_turns(count=5000):
    """Plain words among accents, emoji, CJK and characters from all over Unicode."""
    generator = random.Random(1)
    words = " ".join(SENTENCES).split() * 2 + ODD_WORDS

    def word():
        if generator.random() > 0.05:
            return pick(generator, words)
        return chr(pick(generator, pick(generator, [range(0x80, 0xD800), range(0xE000, 0x1FB00)])))

    return [
        "".join(word() + pick(generator, GAPS) for _ in range(pick(generator, range(30))))
        for _ in range(count)
    ]


def long_text(words):
    generator = random.Random(words)
    return " ".join(pick(generator, " ".join(SENTENCES[:3]).split()) for _ in range(words))


EMBEDDED = [*SENTENCES, long_text(400)]


def gliner_requests():
    many = [f"{kind} {number}" for number in range(4) for kind in TYPES][:30]
    described = [["drug", "A medicine, such as Aspirin"], ["city", ""], ["symptom", "what is felt"]]

    def request(text, entities=(), relations=()):
        labels = [[label, ""] if isinstance(label, str) else label for label in entities]
        return {"text": text, "entities": labels, "relations": list(relations)}

    return [
        *(request(text, TYPES[: 1 + number]) for number, text in enumerate(SENTENCES)),
        request(SENTENCES[0], many),
        request(SENTENCES[1], described),
        request(SENTENCES[1], relations=["lives in"]),
        *(request(text, TYPES[:2], ["works at", "lives_in", "takes"]) for text in SENTENCES[:4]),
        request(long_text(240), TYPES[:2], ["met"]),  # past 512 pieces, in one window
    ]


def digests(id_lists, group=100):
    """A short hash for each group of texts, so that a difference can be traced."""
    groups = (id_lists[at : at + group] for at in range(0, len(id_lists), group))
    return [hashlib.sha256(json.dumps(ids).encode()).hexdigest()[:8] for ids in groups]


def run_lines(command, requests, env=None):
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, env=env, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def cosine(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True)) / (math.hypot(*left) * math.hypot(*right))


def largest_gap(left, right):
    return max(abs(a - b) for a, b in zip(left, right, strict=True))


def gliner_gap(found, wanted):
    """The largest difference in score between two lists of [name, byte offsets, scores].

    It is infinite unless they have the same spans.
    """
    ours, theirs = (
        {(name, *offsets): scores for name, offsets, scores in spans} for spans in (found, wanted)
    )
    if ours.keys() != theirs.keys():
        return math.inf
    return max((largest_gap(ours[key], theirs[key]) for key in ours), default=0)
