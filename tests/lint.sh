#!/bin/bash
# Checks all hand-written code, and compiles the lessons with warnings as errors. Run by `make lint`.
set -euo pipefail

tracked() { git ls-files --cached --others --exclude-standard -- "$@"; }
read -ra flags <<<"$TOOL_CFLAGS -Itangle/runtime -I. -Isrc -fopenmp -DSIM_ICD"
# The files left out need the headers of a benchmark's peer, which are optional.
mapfile -t sources < <(tracked 'tangle/*.c' 'tests/*.c' ':!tests/bench/kernels/cuda.c' \
    ':!tests/bench/kernels/algebra.c' \
    ':!tests/bench/gemm/peer_*.c' ':!tests/bench/gemm/narrow_gemm.c' ':!tests/bench/counters/launch.c')

echo "clang-format"
tracked 'tangle/*.[ch]' 'tests/*.[ch]' 'tests/*.cpp' 'tests/*.cu' |
    xargs clang-format --dry-run --Werror

echo "warnings as errors"
printf '%s\n' "${sources[@]}" | xargs -P2 -n8 cc "${flags[@]}" -Werror -fsyntax-only
tracked 'src/*.c' ':!src/*.starter.c' | xargs -P2 -n8 cc -std=c11 -Wall -Wextra -Werror -fsyntax-only -Itangle/runtime

echo "clang-tidy"
printf '%s\n' "${sources[@]}" | xargs -P2 -I{} clang-tidy --quiet {} -- "${flags[@]}" 2>&1 |
    { grep -v 'warnings\? generated' || true; }

echo "shellcheck"
tracked '*.sh' '*.bash' '*.bats' .ci/run | xargs shellcheck --external-sources

echo "eslint, tsc"
node_modules/.bin/eslint --max-warnings 0 .
node_modules/.bin/tsc
