"""Usage: spark-submit spark.py TURNS OUTPUT [PARTITIONS]

Extracts from the output of `memx turns`, partitioned by conversation, then resolves by owner.
Every worker needs memx and its model. The driver's PATH and MEMX_* are passed on to them.
"""

import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator

from pyspark import RDD, SparkContext

# What must stay together, and then the place in the input, which says what was said last.
Key = tuple[str, int, int]


def by_conversation(numbered: tuple[str, int]) -> tuple[Key, str]:
    line, seq = numbered
    turn = json.loads(line)
    return (turn["conversation"], seq, 0), json.dumps(turn | {"seq": seq})


def by_owner(lines: Iterable[str]) -> Iterator[tuple[Key, str]]:
    for place, line in enumerate(lines):
        record = json.loads(line)
        seq = record["evidence"][0].pop("meta")["seq"]
        yield (json.dumps([record["tenant"], record["owner"]]), seq, place), json.dumps(record)


def pipe_groups(keyed: RDD, partitions: int, command: str) -> RDD:
    """Runs the command once for each partition, which holds whole groups in the order of the input."""
    # Without this, pipe() gives the command an empty environment.
    env = {name: value for name, value in os.environ.items() if name.startswith(("MEMX_", "PATH"))}
    grouped = keyed.repartitionAndSortWithinPartitions(partitions, lambda key: zlib.crc32(key[0].encode()))
    return grouped.values().pipe(command, env, checkCode=True)


def main() -> None:
    with SparkContext(appName="memx") as spark:
        partitions = int(sys.argv[3]) if len(sys.argv) > 3 else spark.defaultParallelism
        turns = spark.textFile(sys.argv[1]).zipWithIndex().map(by_conversation)
        records = pipe_groups(turns, partitions, "memx --format jsonl --jobs 1 --keep seq")
        pipe_groups(records.mapPartitions(by_owner), partitions, "memx resolve").saveAsTextFile(sys.argv[2])


if __name__ == "__main__":
    main()
