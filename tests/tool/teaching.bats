# make handout, make mark and make project.
# shellcheck disable=SC2016 # backquotes are Markdown

load helpers

RIGHT='kernel void negate(global float *x, uint n) { size_t i = get_global_id(0); if (i < n) x[i] = -x[i]; }'

with_exercise() {
    make_passes new NAME=t
    mv chapters/*-t chapters/200-t
}

@test "a handout holds no solution, however the author wrote it down" {
    with_exercise
    rm chapters/200-t/zh.md
    printf 'int shown;\n// ANCHOR: answer\nint SECRET_included;\n// ANCHOR_END: answer\nint also_shown;\n' >chapters/200-t/both.c
    echo '<svg xmlns="http://www.w3.org/2000/svg"><text>SECRET_drawn</text></svg>' >chapters/200-t/worked.svg
    echo SECRET_named >chapters/200-t/Solutions.txt
    echo 'kept for its resolution' >chapters/200-t/resolution.txt
    printf '> [!SOLUTION]\n> SECRET_draft\n' >chapters/200-t/old-notes.md
    echo 'repository = https://example.org/SECRET_repository' >chapters/book.ini
    prose <<'EOF'

```{.c include=both.c lines=5}
```

1. > [!solution]
   > SECRET_listed[^why] ![](worked.svg)
SECRET_lazy
2. Second item[^open]

> [!SOLUTION]
> ```{.c include=both.c part=answer}
> ```
>
> ```{.c file=answer.c}
> #include <stdio.h>
> int main(void) {
>     <<trick>>
> }
> ```
>
> ```{.run}
> answer
> ```

```{.c #trick}
puts("SECRET_fragment");
```

```{.c file=later.c}
#include <stdio.h>
int main(void) { puts("an open output"); }
```

```{.run}
later
```

<!--
> [!SOLUTION]
> SECRET_comment
-->

[^why]: SECRET_footnote

    SECRET_more

[^open]: An open note.
EOF
    sed -i 's/^KIT :=/BOOK_SOURCES := Makefile chapters kernels src\n&/' Makefile
    make_passes record AS=here
    grep -q SECRET_fragment chapters/recorded/here.json
    make_passes handout
    says 'Left out chapters/200-t/Solutions.txt'
    lacks "$output" outdated
    cd build/handout
    mkdir unpacked
    tar -C unpacked -xzf book/sources.tar.gz
    run grep -rE 'SECRET|x\[i\] = -x' .
    [ -z "$output" ]
    page=$(text t en book)
    for kept in 'an open output' also_shown 'An open note.' 'Second item' 'more work-items than elements'; do
        holds "$page" "$kept"
    done
    [ -f chapters/200-t/resolution.txt ]
    rm -r unpacked
    make_passes
    mkdir -p answers/t
    echo "$RIGHT" >answers/t/negate.cl
    make_passes grade
    says 'PASS  answers/t/negate.cl'
}

@test "a handout takes the solution out of every language" {
    with_exercise
    make_passes handout
    [ "$(grep -rlE 'SOLUTION|negate.solution' chapters | wc -l)" = 2 ]
    run grep -rE 'SOLUTION|negate.solution|x\[i\] = -x' build/handout
    [ -z "$output" ]
}

@test "what needs a solution is named, and the last handout stays" {
    with_exercise
    rm chapters/200-t/zh.md
    make_passes handout
    line=$(($(wc -l <chapters/200-t/en.md) + 3))
    printf '\n```{.run #again}\nmain kernels/t/negate.solution.cl\n```\n' | prose
    make_fails handout
    says "chapters/200-t/en.md:$line: this needs kernels/t/negate.solution.cl"
    [ -f build/handout/book/en/t.html ]
}

hand_in() {
    mkdir -p "class/$(dirname "$1")"
    printf '%s\n' "$2" >"class/$1"
}

saved() { printf '{"format": 1, "answers": {"t/negate": {"text": "%s", "passed": "yes"}}}' "$1"; }

# The cell for the one exercise.
mark_of() { grep -aF "\"$1\"," build/marks.csv | tr -d '\r' | sed 's/.*,//'; }

@test "a class is marked, and no student's answer affects another's" {
    with_exercise
    hand_in 'a-loop/t/negate.cl' 'kernel void negate(global float *x, uint n) { for (;;) x[0]++; }'
    hand_in 'b-stray/t/negate.cl' 'kernel void negate(global float *x, uint n) { x[n * 99999] = 1; }'
    hand_in 'c-include/t/negate.cl' '#include "kernels/t/negate.solution.cl"'
    hand_in '张三/answers/t/negate.cl' $'\xef\xbb\xbf'"$RIGHT"$'\r'
    hand_in 'misnamed/t/Negate.cl' "$RIGHT"
    hand_in 'gbk/t/negate.cl' $'// \xd6\xd0\n'"$RIGHT"
    hand_in 'page.json' "$(saved "$RIGHT")"
    hand_in 'claims/answers (1).json' "$(saved 'kernel void negate(global float *x, uint n) {}')"
    hand_in 'cut/answers.json' '{"format": 1, "answ'
    hand_in '=1+1, "x"/t/negate.cl' "$RIGHT"
    hand_in '00123/t/negate.cl' "$RIGHT"
    hand_in late.zip ''
    mkdir -p class/linked/t class/idle class/__MACOSX
    ln -s "$PWD/kernels/t/negate.solution.cl" class/linked/t/negate.cl
    make_passes mark FROM=class
    says 'late.zip is neither'
    says 'Students: 13. Answers: 4 passed, 4 failed, 2 missing, 3 unreadable'
    [ "$(head -1 build/marks.csv)" = $'\xef\xbb\xbfstudent,passed,failed,missing,unreadable,skipped,"t/negate"\r' ]
    for name in a-loop b-stray c-include claims; do [ "$(mark_of $name)" = failed ]; done
    for name in 张三 page "'=1+1, \"\"x\"\"" "'00123"; do [ "$(mark_of "$name")" = passed ]; done
    for name in idle misnamed; do [ "$(mark_of $name)" = missing ]; done
    for name in gbk cut linked; do [ "$(mark_of $name)" = unreadable ]; done
    holds "$(cat build/marks/b-stray.txt)" 't/negate.cl:1: kernel void'
    holds "$(cat build/marks/misnamed.txt)" 't/Negate.cl matches no exercise'
    holds "$(cat build/marks/gbk.txt)" '    t/negate.cl is not UTF-8'
    lacks "$(cat build/marks/c-include.txt)" '-x[i]'
}

@test "an answer that goes over a limit or crashes the device fails alone" {
    with_exercise
    hand_in 'a/t/negate.cl' "$RIGHT"
    hand_in 'b/t/negate.cl' $'#ifdef __clang__\nkernel void negate(global float *x, uint n) { x[1L << 44] = 1; }\n#else\n'"$RIGHT"$'\n#endif'
    hand_in 'c/t/negate.cl' "$RIGHT // mine"
    make_passes mark FROM=class DEVICE=cpu
    [ "$(mark_of a) $(mark_of b) $(mark_of c)" = 'passed failed passed' ]
    sed -i 's/^> > #include "harness.h"/> > #define _DEFAULT_SOURCE\n> > #include <string.h>\n> > #include <unistd.h>\n&/
        s/^> > .*harness_grade.*/> > while (strstr(host_read_file(argv[1], NULL), "clang")) fork() ? usleep(2000) : pause();\n&/' chapters/200-t/en.md
    make_passes mark FROM=class
    [ "$(mark_of a) $(mark_of b) $(mark_of c)" = 'passed failed passed' ]
    holds "$(cat build/marks/b.txt)" 'It was stopped: processes > 256'
}

@test "host code is marked and withheld as kernels are" {
    with_exercise
    rm chapters/200-t/zh.md
    cat >>chapters/200-t/en.md <<'EOF'

> [!EXERCISE twice.c] Twice
> ```{.c file=twice.starter.c}
> int twice(int x) { return x; }
> ```
>
> ```{.c file=twice.solution.c}
> int twice(int SECRET) { return 2 * SECRET; }
> ```
>
> ```{.c file=twice.check.c}
> #include "answer.h"
> int twice(int x);
> int main(void) { check_that(twice(4) == 8, "not doubled"); return 0; }
> ```
EOF
    hand_in 'a-crash/t/twice.c' 'int twice(int x) { abort(); }'
    hand_in 'b-right/t/twice.c' 'int twice(int x) { return x + x; }'
    hand_in 'c-typo/t/twice.c' 'int twice(int x) { return x + y; }'
    hand_in 'd-exit/t/twice.c' 'int twice(int x) { exit(0); }'
    hand_in 'e-include/t/twice.c' '#include "../../../../src/t/twice.solution.c"'
    hand_in 'f-right/answers/t/twice.c' $'\xef\xbb\xbfint twice(int x) { return 2 * x; }\r'
    make_passes mark FROM=class
    says 'Answers: 2 passed, 4 failed, 6 missing'
    grep -q 'PASS  t/twice.c$' build/marks/b-right.txt build/marks/f-right.txt
    grep -q 't/twice.c:1: int twice' build/marks/c-typo.txt
    make_passes handout
    grep -rq 'twice.starter.c' build/handout
    run grep -r SECRET build/handout
    [ "$status" -eq 1 ]
    sed -i 's/twice(4) == 8/nonsense/' chapters/200-t/en.md
    make_fails mark FROM=class
    says 'a checker does not compile'
}

@test "marking refuses a missing folder, a broken checker, and to go without a sandbox unasked" {
    with_exercise
    make_fails mark FROM=none
    says 'name the folder'
    hand_in 'a/t/negate.cl' "$RIGHT"
    mkdir bin
    printf '#!/bin/sh\necho no namespaces >&2; exit 1\n' >bin/bwrap
    chmod +x bin/bwrap
    PATH=$PWD/bin:$PATH make_fails mark FROM=class
    says 'the sandbox is not available (no namespaces)'
    sed -i 's/return harness_close(h);/return nonsense;/' chapters/200-t/en.md
    make_fails mark FROM=class
    says 'a checker does not compile'
    [ ! -e build/marks.csv ]
}

@test "a project embeds what its kernels include, follows edits, and replaces nothing" {
    echo 42 >'chapters/100-hello/my 数据.txt'
    lesson <<'EOF'
    Lesson cl = lesson_open();
    lesson_kernel(lesson_build(&cl, "kernels/t/k.cl", "-I kernels/t"), "named");
    puts(host_read_file("chapters/100-hello/my 数据.txt", NULL));
EOF
    printf '```{.opencl file=k.cl}\n#include "name.h"\nkernel void NAME(void) {}\n```\n\n```{.opencl file=name.h}\n#define NAME named\n```\n' | prose
    make_passes project NAME=t TO=out
    make -sC out CFLAGS=-O0
    [ "$(env -C / "$PWD/out/build/bin/t/main")" = 42 ]
    sed -i s/named/other/ out/kernels/t/name.h
    make -sC out CFLAGS=-O0
    run env -C / "$PWD/out/build/bin/t/main"
    [ "$status" -eq 1 ]
    make_fails project NAME=t TO=out
    says 'out is not empty'
    make_fails project NAME=helo TO=other
    says 'did you mean "hello"'
}
