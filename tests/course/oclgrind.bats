#!/usr/bin/env bats
# Every run that is meant to pass is clean under Oclgrind's bounds and race checks.

@test "the lessons are clean under Oclgrind, and only the listed runs skip" {
    run build/clbook --kit=tangle --under-oclgrind run
    echo "$output"
    [ "$status" -eq 0 ]
    diff <(awk '/^\[/ { slug = $2 } $2 == "skipped:" { print slug "/" $1 }' <<<"$output" | sort) \
        <(awk '!/^#/ { print $1 }' tests/runtimes/skips/oclgrind.txt | sort)
}
