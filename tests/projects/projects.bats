#!/usr/bin/env bats
# make project, for every lesson of the course. The work is done in a copy.

setup_file() {
    export ROOT=$PWD PROJECTS="$BATS_FILE_TMPDIR/my projects"
    unset MAKEFLAGS MAKELEVEL MFLAGS
    cp -r chapters tangle "$BATS_FILE_TMPDIR"
    ln -s "$PWD/downloads" "$BATS_FILE_TMPDIR"
    mkdir "$BATS_FILE_TMPDIR/only-pocl"
    cp /etc/OpenCL/vendors/pocl.icd "$BATS_FILE_TMPDIR/only-pocl"
    export OCL_ICD_VENDORS=$BATS_FILE_TMPDIR/only-pocl/
    cd "$BATS_FILE_TMPDIR" || return
    # Every project has a copy of the runtime, so ccache compiles it once for each build system.
    ln -s "$(command -v ccache)" cc
    export CC=$PWD/cc CCACHE_DIR=$PWD/ccache CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1
    # A short search is enough to show that the tuner's project works.
    sed -i '/^tune [0-9]*$/c tune 4' chapters/*-autotune/en.md
    grep -l '^\(> \)*```{\.run' chapters/*/en.md | sed 's|chapters/[0-9]*-||; s|/.*||' | while read -r slug; do
        "$ROOT/build/clbook" --kit=tangle --to="$PROJECTS/$slug" project "$slug"
    done
    rm -r chapters kernels src tangle
}

# run_listed PROJECT MOST: its README's first runs pass or skip, in an empty folder. Those of
# icd-loader and detector name libraries and weights by their paths in the project.
run_listed() {
    local line ran=0 from=$BATS_TEST_TMPDIR/empty
    mkdir -p "$from"
    [[ $1 != */icd-loader && $1 != */detector ]] || from=$1
    while IFS= read -r -u 4 line; do
        P=$1 run env -C "$from" sh -c "${line/build\/bin/\"\$P\"/build/bin}"
        [ "$status" -eq 0 ] || [ "$status" -eq 77 ] || { echo "$line: $output" && return 1; }
        ran=$((ran + 1))
    done 4< <(sed -n '/^...sh$/,/^...$/p' "$1/README.md" | grep -m "$2" build/bin)
    [ "$ran" -gt 0 ]
}

@test "every lesson builds with Make, and runs from another folder" {
    set -- "$PROJECTS"/*
    [ "$#" -ge 34 ]
    printf '%s\0' "$@" | xargs -0 -P2 -n1 make -s CFLAGS=-O1 -C
    for project; do run_listed "$project" 3; done
}

@test "the fast sort, scan, product and attention run on a reader's queue, and return errors" {
    for use in SORT:sort PRODUCT:fast-matmul ATTENTION:attention; do
        cd "$PROJECTS/${use#*:}"
        make -s build/liblesson.a
        mapfile -t more < <(find src -name gemm.c)
        cc -std=c11 -D"${use%:*}" -Isrc -Iruntime -o own "$ROOT/tests/projects/own_queue.c" "${more[@]}" \
            build/liblesson.a -lOpenCL -lm
        env -C / "$PWD/own"
    done
}

@test "every lesson builds with CMake" {
    # shellcheck disable=SC2016 # the inner shell expands these
    printf '%s\0' "$PROJECTS"/* | xargs -0 -P2 -n1 sh -c \
        'cd "$1" && rm -r build && cmake -B build -DCMAKE_BUILD_TYPE=Debug && cmake --build build' - >"$BATS_TEST_TMPDIR/log"
    for project in "$PROJECTS"/*; do run_listed "$project" 1; done
}
