#!/usr/bin/env bats
# Every lesson passes, or skips with a reason, on other OpenCL runtimes, and its pages can be woven
# from their results. The work is done in a copy, so that the reader's own results stay.

setup_file() {
    cp -r chapters tangle "$BATS_FILE_TMPDIR"
    ln -s "$PWD/downloads" "$BATS_FILE_TMPDIR"
    # Each shape that the tuner tries is a slow build. test-course runs the whole search.
    sed -i '/^tune [0-9]*$/c tune 4' "$BATS_FILE_TMPDIR"/chapters/*-autotune/en.md
}

# build_book SKIPS PART-OF-THE-DEVICE-LINE [OPTION...]: it skips just the runs in skips/SKIPS.txt.
build_book() {
    local clbook=$PWD/build/clbook skips=$BATS_TEST_DIRNAME/skips/$1.txt device=$2
    shift 2
    cd "$BATS_FILE_TMPDIR" || return
    rm -rf build/results
    run "$clbook" --kit=tangle "$@" book
    echo "$output"
    [ "$status" -eq 0 ]
    [[ $output == *"Device: "*"$device"* ]]
    grep -E '^Runs:' <<<"$output" | sed 's/^/# /' >&3
    diff <(awk '/^\[/ { slug = $2 } $2 == "skipped:" { print slug "/" $1 }' <<<"$output" | sort) \
        <(awk '!/^#/ { print $1 }' "$skips" | sort)
}

# on_quirky_device QUIRK: the simulator, made to act like such a device.
on_quirky_device() {
    cc -shared -fPIC -o "$BATS_FILE_TMPDIR/quirks.so" tests/fixtures/quirks.c
    OPENCL_LAYERS=$BATS_FILE_TMPDIR/quirks.so QUIRK=$1 build_book "$1" simulator --device=simulator
}

use_runtime() {
    local prefix=$PWD/downloads/runtimes/$1
    [ -d "$prefix" ] || { echo "$1 is missing: make setup test-runtimes, which needs micromamba" && return 1; }
    export OCL_ICD_VENDORS=$prefix/etc/OpenCL/vendors PATH=$PATH:$prefix/bin
}

@test "PoCL 7.1" {
    use_runtime pocl
    build_book pocl-7 'driver 7.1'
}

@test "Intel's CPU runtime" {
    use_runtime intel
    build_book intel 'Intel(R) OpenCL'
}

@test "Mesa's rusticl" {
    RUSTICL_ENABLE=llvmpipe build_book rusticl rusticl --device=llvmpipe
}

@test "the simulator" {
    build_book simulator simulator --device=simulator
}

@test "work-groups of one" {
    on_quirky_device single
}

@test "work-groups of one dimension" {
    on_quirky_device flat
}

@test "16 KiB of local memory" {
    on_quirky_device cramped
}

@test "PoCL with a work-group limit of 32, and no OpenCL object leaked" {
    (cd "$BATS_FILE_TMPDIR" && "$BATS_TEST_DIRNAME/../../build/clbook" --kit=tangle --only=icd-loader run)
    local layer=$BATS_FILE_TMPDIR/libwatch.so
    cp "$BATS_FILE_TMPDIR/build/bin/icd-loader/libwatch.so" "$layer"
    export POCL_MAX_WORK_GROUP_SIZE=32
    # The loader ignores a layer that it cannot load, so first see this one catch a leak.
    OPENCL_LAYERS=$layer WATCH_LEAKS=strict run "$BATS_FILE_TMPDIR/build/bin/icd-loader/fill" forget
    [ "$status" -eq 3 ]
    OPENCL_LAYERS=$layer WATCH_LEAKS=strict build_book pocl-3 'Portable Computing Language' --device=cpu
    grep -q '"max_group_size": 32,' build/results/vector-add.json
}
