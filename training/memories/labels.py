"""labels.tsv: whether the memory read from some bytes of a turn is right and worth keeping."""

from collections import defaultdict

from candidates import HERE, Candidate

LEAST_OVERLAP = 0.7


class Labels:
    def __init__(self) -> None:
        self._by_turn: dict[str, list[tuple[int, int, bool]]] = defaultdict(list)
        for line in (HERE / "labels.tsv").read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                turn, start, end, keep = line.split("\t")
                self._by_turn[turn].append((int(start), int(end), keep == "1"))

    def of(self, candidate: Candidate) -> bool | None:
        """A label still holds when a change moves the clause's edges a little."""
        best, label = LEAST_OVERLAP, None
        for start, end, keep in self._by_turn[candidate.turn["id"]]:
            shared = min(end, candidate.end) - max(start, candidate.start)
            overlap = shared / max(max(end, candidate.end) - min(start, candidate.start), 1)
            if overlap >= best:
                best, label = overlap, keep
        return label
