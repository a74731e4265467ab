#!/bin/sh
# The chapters' fast kernels beside NVIDIA's libraries and PyTorch. Usage, from the book's root: run.sh [CASE]
#
# It needs an NVIDIA GPU and nvcc. cuDNN and PyTorch are optional, and are also looked for among
# the packages of python3. BUILD_ONLY=1 needs no GPU: it compiles the slow part, CUB, into
# build/bench/kernels/, which may then be copied to a machine that has one. CUDA_ARCH names that
# GPU's architecture, sm_90 by default.
set -eu

here=tests/bench/kernels
out=build/bench/kernels
cases="add max scan histogram sort softmax conv conv-1x1 conv-stride-2"
cases="$cases matvec stencil csr-even csr-uneven attention attention-half"
if [ -n "${1:-}" ]; then
    echo "$cases" | tr ' ' '\n' | grep -qxF -- "$1" || exit 0
    cases=$1
fi

skip() {
    echo "bench: skipping $cases: $1" >&2
    exit 0
}

[ -n "${BUILD_ONLY:-}" ] || nvidia-smi -L >/dev/null 2>&1 || skip "no NVIDIA GPU"
nvcc=$(command -v nvcc) || skip "no nvcc"
cuda=$(dirname "$(readlink -f "$nvcc")")/..
mkdir -p "$out"

# The object is named after its content, since copying it changes file times.
capability=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | head -n 1)
arch=${CUDA_ARCH:-sm_$(echo "${capability:-9.0}" | tr -d .)}
cub=$out/cub-$arch-$(cat "$here/cub.cu" "$here/peers.h" | cksum | cut -d ' ' -f 1).o
if [ ! -f "$cub" ]; then
    echo "bench: compiling CUB for $arch" >&2
    nvcc -O2 -arch="$arch" -Itangle/runtime -c "$here/cub.cu" -o "$out/new.o"
    mv "$out/new.o" "$cub"
fi

packages=$(python3 -c 'import sysconfig; print(sysconfig.get_path("platlib"))' 2>/dev/null) || true
if [ -f "$packages/torch/lib/libtorch_cuda.so" ]; then
    export LIBTORCH_CUDA="${LIBTORCH_CUDA:-$packages/torch/lib/libtorch_cuda.so}"
fi

set --
for root in "$packages/nvidia/cudnn" "$cuda" /usr; do
    if [ -f "$root/include/cudnn.h" ]; then
        set -- -DHAVE_CUDNN -isystem "$root/include" -L"$root/lib" -l:libcudnn.so.9 \
            -Wl,-rpath,"$root/lib:$cuda/lib64"
        break
    fi
done
"${CC:-cc}" -std=c11 -O2 -fopenmp -Wall -Wextra -Itangle/runtime -Isrc \
    -isystem "$cuda/include" "$here"/*.c src/fast-matmul/gemm.c tangle/runtime/*.c "$cub" \
    "$@" -L"$cuda/lib64" \
    -Wl,-rpath,"$cuda/lib64" -lcublas -lcusparse -lcudart_static -lstdc++ -lOpenCL -lm -ldl -lpthread -lrt -o "$out/bench"
[ -z "${BUILD_ONLY:-}" ] || exit 0

status=0
for name in $cases; do
    "$out/bench" "$name" || status=1
done
exit "$status"
