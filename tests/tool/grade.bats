#!/usr/bin/env bats
# make grade, on one exercise: each work-item copies its left neighbour's value through local memory.

load helpers

ANSWER=answers/t/shift.cl
RIGHT='kernel void shift(global const int *in, global int *out, uint n)
{
    local int seen[8];
    uint i = get_local_id(0);
    seen[i] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n)
        out[i] = i ? seen[i - 1] : 0;
}'

exercise() {
    mkdir -p chapters/200-t
    cp "$ROOT"/tests/fixtures/shift/*.md chapters/200-t
}

# answer [SED SCRIPT]: the right answer, so edited.
answer() {
    exercise
    mkdir -p answers/t
    sed "${1:-}" <<<"$RIGHT" >"$ANSWER"
}

@test "grade writes starters only when asked, in the reader's language, and never over an answer" {
    exercise
    make_passes grade
    says "0 of 1 passed"
    says "Not begun: t"
    [ ! -e answers ]
    make_passes grade ONLY=t LANGUAGE=zh
    holds "$(cat "$ANSWER")" "// 在这里作答"
    echo "// mine" >>"$ANSWER"
    make_fails grade ONLY=t
    says "FAIL  $ANSWER"
    holds "$(cat "$ANSWER")" "// mine"
}

@test "a right answer passes as editors save it, and outlives make clean" {
    answer '1s/^/\xef\xbb\xbf/; s/$/\r/'
    touch answers/t/shfit.cl answers/t/shift.cl~
    make_passes grade
    says "PASS  $ANSWER"
    says "the most traffic to global memory"
    says "answers/t/shfit.cl matches no exercise"
    lacks "$output" "shift.cl~"
    make_passes clean
    holds "$(cat answers/t/shift.grade.json)" '"status": "passed"'
    holds "$(cat "$ANSWER")" $'\r'
}

@test "the first wrong element is named, in either language" {
    answer 's/: 0;$/: 5;/'
    make_fails grade
    says "Wrong answer (out): element 0 is 5, expected 0."
    make_fails grade LANGUAGE= LC_ALL= LC_MESSAGES= LANG=zh_CN.UTF-8
    says "下标为 0 的元素是 5，应为 0"
}

@test "a missing barrier fails naming both lines, with no need of Oclgrind" {
    answer 's/barrier.*//'
    mkdir bin
    ln -s /usr/bin/* bin
    rm bin/oclgrind
    PATH=$PWD/bin make_fails grade
    says "data race on seen[0] in local memory"
    says "$ANSWER:5: seen[i] = "
    says "$ANSWER:8: out[i] = "
}

@test "right values fail with a read out of bounds" {
    answer 's/i < n ? in\[i\] : 0/in[i]/'
    make_fails grade
    says "Invalid read of in[7]"
    says "$ANSWER:5: "
    lacks "$output" "Wrong answer"
}

@test "right values fail over the budget of loads, and vload counts" {
    answer 's/seen\[i - 1\]/(seen[i - 1] + vload2(0, in + i - 1).x) \/ 2/'
    make_fails grade
    says "makes 13 loads from global memory, and the budget is 7"
}

@test "a compiler's error names the answer's line" {
    answer '1s|^|// A comment.\n|; s/get_local_id(0)/nowhere/'
    make_fails grade
    says "use of undeclared identifier 'nowhere'"
    says "$ANSWER:5: uint i = nowhere;"
}

@test "a kernel that loops is stopped" {
    answer 's/barrier.*/while (((volatile global const int *)in)[0]) out[0]++;/'
    make_fails grade
    says "Does it ever end?"
    run pgrep -f "shift.check build/grade/t/"
    [ "$status" -eq 1 ]
}

@test "answers go to one file and back, and a bad file changes nothing" {
    answer
    make_passes grade
    make_passes answers TO='my answers.json'
    make_fails answers TO='my answers.json'
    says 'exists already'
    rm -r answers
    for bad in '{"format": 2}' '[' '{"format": 1, "answers": {"t/shift": {"text": "a"}, "t/b": 3}}'; do
        echo "$bad" >bad.json
        make_fails answers FROM=bad.json
        says bad.json
        [ ! -e answers ]
    done
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/; s,"answers": {,&"../x": {"text": ""}\,,' 'my answers.json'
    make_passes answers FROM='my answers.json'
    says '../x is not in this book'
    [ "$(cat "$ANSWER")" = "$RIGHT" ]
    holds "$(cat answers/t/shift.grade.json)" '"status": "passed"'
}

@test "what cannot be read is refused by name and left alone" {
    answer
    echo '{"format": 2}' >answers/t/shift.grade.json
    make_fails grade
    says "answers/t/shift.grade.json is in format version 2"
    [ "$(cat answers/t/shift.grade.json)" = '{"format": 2}' ]
    echo '{"form' >answers/t/shift.grade.json
    make_fails grade
    says "answers/t/shift.grade.json is damaged"

    rm answers/t/shift.grade.json
    iconv -t UTF-16 <<<"$RIGHT" >"$ANSWER"
    make_fails grade ONLY=t
    says "$ANSWER is not UTF-8 text"
    head -c 300000 /dev/zero | tr '\0' ' ' >"$ANSWER"
    make_fails grade ONLY=t
    says "over the limit of 256 KiB"
    [ "$(wc -c <"$ANSWER")" -eq 300000 ]
}

@test "on a device a passed answer shows its speed beside the solution's, at the large case" {
    exercise
    cat >chapters/200-t/en.md <<'END'
# T

> [!EXERCISE shift]
> ```{.opencl file=shift.starter.cl}
> kernel void one(global uint *y, uint n) {}
> ```
> > [!SOLUTION]
> > ```{.opencl file=shift.solution.cl}
> > kernel void one(global uint *y, uint n) { if (get_global_id(0) < n) y[get_global_id(0)] = 1; }
> > ```
>
> > [!CHECKER]
> > ```{.c file=shift.check.c}
> > #include "harness.h"
> > int main(int argc, char **argv) {
> > Harness *h = harness_grade(argc, argv, NULL);
> > for (Case c = {.large = 5000}; next_case(h, &c, 8);) {
> >     cl_uint *y = harness_uints(h, c.n, 1, 1);
> >     CHECK(h, "one", {c.n}, {c.group}, {OUT(y, c.n), VALUE(c.n)});
> > }
> > return harness_close(h);
> > }
> > ```
END
    rm chapters/200-t/zh.md
    mkdir -p answers/t
    sed -n '/solution.cl/{n;s/^> > //p}' chapters/200-t/en.md >"$ANSWER"
    make_passes grade
    [[ $output =~ \(n\ =\ 5000,\ local\ =\ 8\),\ your\ kernel\ takes\ [0-9.]+\ ms\ and\ the\ solution\ [0-9.]+\ ms ]]
    sed -i 's/= 1;/= n < 2000;/' "$ANSWER"
    make_fails grade
    says 'not on the device'
    lacks "$output" 'your kernel takes'
    make_passes grade DEVICE=simulator
    lacks "$output" 'your kernel takes'
}
