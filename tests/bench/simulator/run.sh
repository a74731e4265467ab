#!/bin/bash
# Times the simulator, with all its checks, beside `oclgrind --data-races`, on a 128³ tiled product.
set -euo pipefail
[[ ${1:-simulator} == simulator ]] || exit 0
if ! command -v oclgrind >/dev/null || ! command -v hyperfine >/dev/null; then
    echo "simulator: left out, as it needs oclgrind and hyperfine" >&2
    exit 0
fi

out=build/bench/simulator
mkdir -p "$out"
cc -std=c11 -O2 -Itangle/runtime -o "$out/product" src/local-memory/product.c tangle/runtime/*.c -lOpenCL -lm
product="$out/product 16 128x128x128 product_v2_tiled"
unset CLBOOK_DEVICE
hyperfine --style none --runs 3 --export-csv "$out/times.csv" \
    "build/clbook simulate $product" "oclgrind --data-races $product" >&2
awk -F, 'NR > 1 { ms[NR] = $(NF - 4) * 1000 }
    END { printf "simulator\t128x128x128\tOclgrind\t%.0f\t%.0f\tms\t%.1f\n", ms[2], ms[3], ms[3] / ms[2] }' "$out/times.csv"
