#!/bin/bash
# Usage: tests/bench/counters/run.sh [counters]
#
# Holds the simulator's sectors and conflicts against an NVIDIA GPU's own counters, for some of the
# course's kernels. The ratio is the simulator's count over the GPU's.
set -euo pipefail
cd "$(dirname "$0")/../../.."
[[ ${1:-counters} == counters ]] || exit 0
command -v ncu >/dev/null || { echo "bench: ncu is not installed, so no counters are read" >&2 && exit 0; }

out=build/bench/counters
cuda=${CUDA_HOME:-/usr/local/cuda}
mkdir -p "$out"
cc -std=c11 -O2 -Itangle/runtime -isystem "$cuda/include" -o "$out/launch" tests/bench/counters/launch.c \
    tangle/runtime/*.c -L"$cuda/lib64/stubs" -lcuda -lOpenCL -lm
metrics=$(echo l1tex__{t_sectors_pipe_lsu_mem_global,data_bank_conflicts_pipe_lsu_mem_shared}_op_{ld,st}.sum | tr ' ' ,)

while read -r -u 3 file options kernel rest; do
    read -ra words <<<"$kernel $rest"
    options=${options//,/ }
    build/clbook simulate --costs="$out/costs" "$out/launch" simulate "kernels/$file" "$options" "${words[@]}" 2>"$out/log" ||
        { cat "$out/log" >&2 && exit 1; }
    # CUDA sets no offsets for the range, and has no parameters that point into shared memory.
    "$out/launch" ptx "kernels/$file" "$options" "${words[@]}" |
        sed -E 's/%envreg[0-5];/0;/; s/\.ptr \.shared \.align [0-9]+//' >"$out/ptx"
    ncu --clock-control none --csv --metrics "$metrics" "$out/launch" cuda "$out/ptx" '' "${words[@]}" >"$out/counts" ||
        { cat "$out/counts" >&2 && exit 1; }
    for counter in sectors conflicts; do
        ours=$(awk -F '\t' -v counter="$counter" 'NR == 1 { while ($++column != counter) continue }
            NR > 1 { sum += $column } END { print sum + 0 }' "$out/costs")
        awk -F '"' -v counter="$counter" -v kernel="$kernel ${words[3]}x${words[4]}" -v ours="$ours" '
            $0 ~ "l1tex.*" counter { gsub(",", "", $(NF - 1)); sum += $(NF - 1) }
            END { printf "counters\t%s\tncu\t%d\t%d\t%s\t%s\n", kernel, ours, sum, counter,
                         ours == sum ? "1.000" : sum ? sprintf("%.3f", ours / sum) : "-" }' "$out/counts"
    done
done 3<<'END'
vector-add/add.cl -w add 10240 1 256 1 buffer buffer buffer 10007
matmul/matmul.cl -w matmul_v1_global 64 64 16 16 buffer buffer buffer 64 64 61
matmul/matmul.cl -w matmul_v2_private 64 64 16 16 buffer buffer buffer 64 64 61
local-memory/transpose.cl -DTILE=32 copy 256 64 32 8 buffer buffer 256 256
local-memory/transpose.cl -DTILE=32 transpose_v1_direct 256 64 32 8 buffer buffer 256 256
local-memory/transpose.cl -DTILE=32 transpose_v2_tiled 256 64 32 8 buffer buffer 256 256
local-memory/transpose.cl -DTILE=32 transpose_v3_padded 256 64 32 8 buffer buffer 256 256
local-memory/transpose.cl -DTILE=16 transpose_v2_tiled 256 256 16 16 buffer buffer 250 250
local-memory/transpose.cl -DTILE=16 transpose_v3_padded 256 256 16 16 buffer buffer 250 250
local-memory/product.cl -DTILE=16,-DCOUNT=0 product_v2_tiled 64 64 16 16 buffer buffer buffer 64 64 64
reduction/reduce.cl -w reduce_v1_tree 4096 1 256 1 buffer buffer 4096 local
reduction/reduce.cl -w reduce_v2_interleaved 1024 1 256 1 buffer buffer 65536 local
reduction/reduce.cl -w reduce_v3_consecutive 1024 1 256 1 buffer buffer 65536 local
softmax/softmax.cl -w softmax_v2_shifted 256 1 128 1 buffer buffer 256 100 1
softmax/softmax.cl -w softmax_v4_group 2048 1 128 1 buffer buffer 16 1000 1
END
