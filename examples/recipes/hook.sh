#!/bin/sh
# Usage: hook.sh STORE < EVENT
# Adds the new turns of a coding agent's log to a store. EVENT is a JSON object that has the log's
# transcript_path.
log=$(jq --exit-status --raw-output .transcript_path) || exit 1

# To Claude Code, a hook's status 2 means "do not stop yet", so every failure is 1 here.
memx --quiet --store "$1" -- "$log" || exit 1
