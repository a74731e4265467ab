#!/bin/sh
# The two waits that a reader of `make serve` feels, each beside `make`: the cases edit-run and
# edit-prose. It needs Chromium and `npm ci`.
set -eu

case ${1:-edit-run} in
edit-run | edit-prose) ;;
*) exit 0 ;;
esac
if ! command -v chromium >/dev/null || [ ! -d node_modules/playwright-core ]; then
    echo "serve: skipped, since it needs what \"make setup test\" installs" >&2
    exit 0
fi
CLBOOK_UNDER_TEST=$PWD/build/clbook exec node tests/bench/serve/latency.mjs "$@"
