#!/usr/bin/env bats
# The grader on the solutions, and on the answers in answers.txt. tests.mk runs this in a copy.

setup() {
    REPORT=$BATS_TEST_TMPDIR/report
    export LANGUAGE=en
    [[ $PWD == */build/tests/course ]]
    rm -rf answers
}

grade() { build/clbook --kit=tangle "$@" grade >"$REPORT" 2>&1 || :; }

# answer_with KIND PROGRAM...: each kernels/SLUG/NAME.KIND.cl, through the program, is an answer.
answer_with() {
    local kind=$1 file answer
    shift
    for file in kernels/*/*."$kind".cl; do
        answer=answers/${file#kernels/}
        mkdir -p "${answer%/*}"
        "$@" "$file" >"${answer%.*.cl}.cl" || rm "${answer%.*.cl}.cl"
    done
    COUNT=$(find answers -name '*.cl' | wc -l)
}

lines_with() { grep -c -e "$1" "$REPORT" || :; }

# For an exercise's SLUG/NAME. One in host code has a name that ends in .c.
answer_file() { [[ $1 == *.c ]] && echo "answers/$1" || echo "answers/$1.cl"; }
solution_file() { [[ $1 == *.c ]] && echo "src/${1%.c}.solution.c" || echo "kernels/$1.solution.cl"; }

# The lines of the report that are about one answer.
report_on() { awk -v path="$(answer_file "$1")" '/^[A-Z]/ { on = $2 == path } on' "$REPORT"; }

@test "every solution passes, on the simulator and on the device" {
    answer_with solution cat
    for file in src/*/*.solution.c; do
        name=${file#src/}
        write_answer "${name%.solution.c}.c" "$(<"$file")"
    done
    grade
    cat "$REPORT"
    [ "$COUNT" -ge 38 ]
    [ "$(lines_with '^PASS')" -eq "$(find kernels src -name '*.solution.c*' | wc -l)" ]
    [ "$(lines_with 'unchecked\|cannot check')" -eq 0 ]
}

without_barriers() { grep -qw barrier "$1" && sed -E 's/\bbarrier\([^)]*\)//' "$1"; }

@test "every solution with its barriers removed fails, naming a race" {
    answer_with solution without_barriers
    grade --device=simulator
    [ "$COUNT" -ge 10 ]
    for file in answers/*/*.cl; do
        name=${file#answers/}
        report_on "${name%.cl}" | grep -A1 'data race' | grep -q "$file:[0-9]" || { report_on "${name%.cl}" && false; }
    done
}

# Work-item 0 plays each of the others in turn, unless they meet or move their own parameters.
by_one_work_item() {
    ! grep -qw 'barrier\|x +=' "$1" && awk '
        /^kernel/ { inside = 1 }
        inside && $0 == "{" {
            print "{ if (get_global_id(0) || get_global_id(1) || get_global_id(2)) return;"
            print "size_t at_[3];"
            for (d = 0; d < 3; d++) printf "for (at_[%d] = 0; at_[%d] < get_global_size(%d); at_[%d]++)\n", d, d, d, d
            print "#define get_global_id(d) at_[d]"
            print "#define get_local_id(d) (at_[d] % get_local_size(d))"
            print "#define get_group_id(d) (at_[d] / get_local_size(d))"
            print "#define return continue"
        }
        { print }
        END { print "}" }' "$1"
}

@test "no solution passes when one work-item does all the work" {
    answer_with solution by_one_work_item
    grade --device=simulator
    cat "$REPORT"
    [ "$COUNT" -ge 20 ]
    [ "$(lines_with '^FAIL')" -eq "$COUNT" ]
    [ "$(lines_with 'one work-item takes\|Does it ever end')" -eq "$COUNT" ]
}

# write_answer NAME TEXT: TEXT is a whole answer, or changes to the solution.
write_answer() {
    local text=$2 line old new
    if [[ $2 == *" =>"* ]]; then
        text=$(<"$(solution_file "$1")")
        while IFS= read -r line; do
            old=${line%% =>*} new=${line#* =>}
            [[ $text == *"$old"* ]] || { echo "$1 no longer holds: $old" && return 1; }
            text=${text/"$old"/"${new# }"}
        done <<<"$2"
    fi
    mkdir -p "answers/${1%/*}"
    printf '%s\n' "$text" >"$(answer_file "$1")"
}

@test "plausible wrong answers fail for the right reason, and unusual right ones pass" {
    local -A seen=()
    local parts=$BATS_TEST_TMPDIR/parts failed=0
    mkdir "$parts"
    awk -v parts="$parts" '/^== / { close(file); name = $2; sub("/", "@", name); file = parts "/" ++count[name] "." name }
        file { print >file }' tests/course/answers.txt
    for ((round = 1; round == 1 || ${#batch[@]} > 0; round++)); do
        rm -rf answers
        mapfile -t batch < <(find "$parts" -name "$round.*")
        for part in "${batch[@]}"; do
            read -r _ name _ <"$part"
            write_answer "$name" "$(tail -n +2 "$part")"
        done
        grade --device=simulator
        for part in "${batch[@]}"; do
            read -r _ name verdict <"$part"
            said=$(report_on "$name")
            [[ $verdict == passes && $said == PASS* ]] && seen[$name right]=1 && continue
            [[ $said == FAIL*"$verdict"* ]] && seen[$name wrong]=1 && continue
            printf '%s, answer %s: expected "%s", but:\n%s\n' "$name" "$round" "$verdict" "$said"
            failed=1
        done
    done
    [ "$failed" -eq 0 ]
    [ "${#seen[@]}" -eq $((2 * $(find kernels src -name '*.solution.c*' | wc -l))) ]
}
