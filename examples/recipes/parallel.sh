#!/usr/bin/env bash
# Usage: parallel.sh SHARDS FILE...
# Extracts in several processes with GNU parallel, and writes the records that one process would.
# Settings come from MEMX_* and the config file, and parallel's own options from PARALLEL.
set -euo pipefail
shards=$1
shift

# A line's first column chooses its shard. The turn's number comes back in each of its records.
memx turns "$@" |
  jq -nr 'foreach inputs as $turn (0; . + 1; "\($turn.conversation | @uri)\t\($turn + {seq: .} | tojson)")' |
  parallel --jobs "$shards" --pipe --colsep '\t' --shard 1 --line-buffer \
    'cut -f 2 | memx --format jsonl --jobs 1 --keep seq' |
  jq -r '"\(.evidence[0].meta.seq)\t\(del(.evidence[0].meta) | tojson)"' |
  sort --stable --numeric-sort --key 1,1 |
  cut -f 2
