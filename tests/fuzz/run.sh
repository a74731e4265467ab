#!/bin/sh
# Runs libFuzzer targets one after another: run.sh SECONDS TARGET...
set -eu
seconds=$1
shift
export G_SLICE=always-malloc
status=0
for target; do
    work=$PWD/build/fuzz/corpus/$target
    mkdir -p "$work"
    seeds=$PWD/tests/fuzz/seeds/$target
    [ "$target" != kernels ] || { seeds=$PWD/kernels && cp tests/sim/language.cl "$work"; }
    if FUZZ_BOOK=$work.book "build/fuzz/bin/$target" -max_total_time="$seconds" -timeout=10 \
        -max_len=4096 -dict=tests/fuzz/words.dict -artifact_prefix="$work-" \
        "$work" "$seeds" >"$work.log" 2>&1; then
        echo "$target: $(tail -1 "$work.log")"
    else
        grep -v '^#[0-9]' "$work.log" | tail -60
        echo "$target failed; the whole log is $work.log"
        status=1
    fi
done
exit $status
