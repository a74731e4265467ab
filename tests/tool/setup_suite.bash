# Builds one starter book, which each test copies, so that the runtime is compiled only once.
setup_suite() {
    ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
    export ROOT CLBOOK_UNDER_TEST=$ROOT/build/sanitized/clbook TEMPLATE=$BATS_SUITE_TMPDIR/template
    # GLib's own allocator would hide leaks from the sanitizer. Its report must not pass for the
    # status 1 that many tests expect, so `make_fails` looks for it.
    export G_SLICE=always-malloc
    # Compiling the simulator for the page is slow, so only the tests of that do it.
    export WASM_CC=false
    unset MAKEFLAGS MAKELEVEL MFLAGS DEVICE ONLY AS FORCE LAUNCHER
    "$CLBOOK_UNDER_TEST" init "$TEMPLATE" >/dev/null
    make -C "$TEMPLATE" >/dev/null
}
