#!/bin/sh
# Runs every benchmark, or only CASE, from the book's root, and writes build/bench.tsv.
#
# Each tests/bench/*/run.sh takes the same optional CASE, and ignores one that is not its own. It
# prints a tab-separated row for each peer that is present, and everything else on standard error.
# The rows of the others are kept when one fails.
set -eu

mkdir -p build
rows=$(mktemp build/bench.XXXXXX)
trap 'rm -f "$rows"' EXIT
trap 'exit 1' INT TERM

status=0
for suite in tests/bench/*/run.sh; do
    "$suite" ${1:+"$1"} >>"$rows" || {
        echo "bench: $suite failed" >&2
        status=1
    }
done

if [ ! -s "$rows" ]; then
    echo "bench: nothing was measured${1:+ for \"$1\"}: no such case, or none of its peers is here" >&2
    exit 1
fi
printf 'case\tsize\tpeer\tours\ttheirs\tunit\tratio\n' | cat - "$rows" >build/bench.tsv
awk -F '\t' '{ printf "%-14s %-18s %-16s %10s %10s %-8s %6s\n", $1, $2, $3, $4, $5, $6, $7 }' \
    build/bench.tsv
exit "$status"
