#!/usr/bin/env bats
# The lessons' checks can fail: with one kernel broken, each chapter's program says so.

# break_and_run KERNEL COMMAND RIGHT WRONG NEEDS, in a folder with a copy of the kernels.
break_and_run() {
    local slug=${1%%/*} root=$PWD source words
    source=$(<"kernels/$1")
    [[ $source == *"$3"* ]] || { echo "$1 no longer holds: $3" && return 1; }
    cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")" || return
    cp -r "$root/kernels" .
    ln -s "$root/chapters" "$root/downloads" .
    printf '%s\n' "${source/"$3"/"$4"}" >"kernels/$1"
    read -ra words <<<"$root/build/bin/$slug/$2"
    run env CLBOOK_SCRATCH=. timeout 120 "${words[@]}"
    cd "$root" || return
    [[ $status -ne 77 || $5 != gpu ]] || { echo "# not run without a GPU: $1" >&3 && return; }
    [[ $status -eq 1 && $output =~ expected|wrong\ answer && $output != *CL_BUILD* ]] ||
        { echo "$slug ended with status $status: $output" && return 1; }
}

@test "breaking a kernel fails its lesson, in every chapter" {
    local failed=0
    while IFS='|' read -r -u 4 kernel command right wrong needs; do
        (break_and_run "$kernel" "$command" "$right" "$wrong" "$needs") || failed=1
    done 4< <(grep -v '^#' tests/course/mutations.txt)
    [ "$failed" -eq 0 ]
}

@test "every chapter with a kernel has a mutation" {
    diff <(find kernels -name '*.cl' ! -name '*.starter.cl' ! -name '*.solution.cl' | cut -d/ -f2 | sort -u) \
        <(grep -v '^#' tests/course/mutations.txt | cut -d/ -f1 | sort -u)
}
