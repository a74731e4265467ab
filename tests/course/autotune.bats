#!/usr/bin/env bats
# The autotune lesson's search, with rates that no clock decides.

@test "the climb finds the best setting across a ledge, while the machine's speed drifts" {
    cc -std=c11 -Isrc -Itangle/runtime -o "$BATS_TEST_TMPDIR/climb" "$BATS_TEST_DIRNAME/climb.c" \
        tangle/runtime/{host,report,checked}.c -lm
    "$BATS_TEST_TMPDIR/climb"
}
