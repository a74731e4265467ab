#!/bin/bash
# Usage: tests/bench/gemm/run.sh [sgemm | sgemm-odd | hgemm | igemm]
#
# Times the book's matrix products beside the libraries on this machine, and prints the rows
# "case size peer ours theirs unit ratio". Sizes are MxNxK. Any other case prints nothing.
# CLBOOK_DEVICE picks the device; CUDA_HOME, CPPFLAGS and LDFLAGS find libraries in other places.
set -euo pipefail
cd "$(dirname "$0")/../../.."

only=${1:-}
here=tests/bench/gemm
out=build/bench/gemm
cuda=${CUDA_HOME:-/usr/local/cuda}
cuda_flags=(-isystem "$cuda/include" -L"$cuda/lib64" "-Wl,-rpath,$cuda/lib64"
    -lcublas -lcublasLt -lcudart)
read -ra compiler <<<"${CC:-cc} -std=c11 -O2 -Wall -Wextra ${CPPFLAGS:-} ${LDFLAGS:-}"
opencl=(-lOpenCL)
[[ $(uname) != Darwin ]] || opencl=(-framework OpenCL)

# These would hold OpenBLAS to another core type, or let cuBLAS round its inputs.
unset OPENBLAS_CORETYPE
export NVIDIA_TF32_OVERRIDE=0
# On a processor newer than itself, OpenBLAS would pass over its AVX-512 kernels.
if grep -qsw avx512vl /proc/cpuinfo; then export OPENBLAS_CORETYPE=SkylakeX; fi

wanted() {
    [[ -z $only || $only == "$1" ]]
}

# build PROGRAM SOURCE_OR_FLAG...
build() {
    "${compiler[@]}" -Itangle/runtime -Isrc -o "$out/$1" "${@:2}" tangle/runtime/*.c \
        "${opencl[@]}" -lm
}

# installed NAME HEADER FLAG...
installed() {
    printf '#include <%s>\nint main(void) { return 0; }\n' "$2" |
        "${compiler[@]}" -x c - -o "$out/probe" "${@:3}" 2>/dev/null && return
    echo "bench: $1 is not installed, and is left out" >&2
    return 1
}

# race_sgemm PEER HEADER FLAG...
race_sgemm() {
    installed "$@" || return 0
    build "$1" "$here"/{sgemm,race,"peer_$1"}.c src/fast-matmul/gemm.c "${@:3}"
    if wanted sgemm; then
        for n in "${squares[@]}"; do
            "$out/$1" sgemm "$n" "$n" "$n"
        done
    fi
    if wanted sgemm-odd; then
        # CLBlast takes many seconds for one product of this size on a CPU.
        if [[ $kind != cpu || $1 != clblast ]]; then
            "$out/$1" sgemm-odd 4097 4097 4097
        fi
        "$out/$1" sgemm-odd 1000 3000 500
    fi
}

race_narrow() {
    installed cublas cublasLt.h "${cuda_flags[@]}" || return 0
    build narrow "$here"/{narrow_gemm,race}.c "${cuda_flags[@]}"
    for name in hgemm igemm; do
        if wanted "$name"; then
            for n in 4096 8192 4097; do
                "$out/narrow" "$name" "$n" "$n" "$n"
            done
            "$out/narrow" "$name" 1000 3000 500
        fi
    done
}

wanted sgemm || wanted sgemm-odd || wanted hgemm || wanted igemm || exit 0
mkdir -p "$out"
build device_kind "$here/device_kind.c"
kind=$("$out/device_kind")
squares=(4096)
[[ $kind != cpu ]] || squares=(1024 2048)

if wanted sgemm || wanted sgemm-odd; then
    [[ $kind != cpu ]] || race_sgemm openblas cblas.h -lopenblas
    [[ $kind != nvidia ]] || race_sgemm cublas cublas_v2.h "${cuda_flags[@]}"
    race_sgemm clblast clblast_c.h -lclblast
fi
if wanted hgemm || wanted igemm; then
    if [[ $kind == nvidia ]]; then
        race_narrow
    else
        echo "bench: hgemm and igemm have peers only on an NVIDIA GPU" >&2
    fi
fi
