#!/usr/bin/env bats
# Compiling and running lessons, and what goes wrong with them.
# shellcheck disable=SC2016 # backquotes are Markdown
load helpers

@test "a build ends with its counts, its device and the file to open" {
    make_passes FORCE=1
    says '[1/1] hello'
    holds "${lines[-3]}" '1 passed, 0 skipped, 0 failed'
    holds "${lines[-2]}" 'Device: '
    holds "${lines[-1]}" 'book/live/index.html'
}

@test "arguments are quoted without a shell, input is empty, and env reaches the program" {
    chapter 200-t <<'END'
```{.c file=echo.c}
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) printf("[%s]", argv[i]);
    printf(" %s %d\n", getenv("GREETING"), getchar());
}
```
```{.run #r env="GREETING=hi"}
echo "a b" $HOME ; *
```
END
    make_passes
    holds "$(text)" '[a b][$HOME][;][*] hi -1'
}

@test "a C error names the chapter's line, and other pages are still built" {
    lesson <<<'return undeclared;'
    rm -r book/live
    make_fails
    says 'chapters/200-t/en.md:6: error'
    says '1 passed, 0 skipped, 1 failed'
    holds "$(text)" 'it did not compile'
    holds "$(text hello)" '1031 squares are correct'
}

@test "a kernel error and a failed call name the chapter's lines" {
    sed -i 's/x\[i\] \*= x\[i\];/x[i] *= y;/;/^```$/q' chapters/100-hello/en.md
    sed -n '/^```$/,$p' "$TEMPLATE/chapters/100-hello/en.md" | tail -n +2 >>chapters/100-hello/en.md
    make_fails
    says "chapters/100-hello/en.md:10: use of undeclared identifier 'y'"
    says "chapters/100-hello/en.md:$(grep -n lesson_build chapters/100-hello/en.md | cut -d: -f1): clBuildProgram failed: CL_BUILD_PROGRAM_FAILURE (-11)"
}

@test "a wrong answer fails, and is not cached" {
    sed -i '10s/\*=/+=/' chapters/100-hello/en.md
    make_fails
    holds "$(text hello)" 'wrong answer: element 0 of 1031'
    make_fails
    [ "$(lessons_run)" = hello ]
}

@test "output is text, without colour codes" {
    lesson <<<'puts("``` <b>bold</b> \033[31mred\033[0m {{r.x}} **s** \xff");'
    make_passes
    holds "$(html)" '``` &lt;b&gt;bold&lt;/b&gt; red {{r.x}} **s** �'
}

@test "endless output is stopped at the cap" {
    lesson <<<'for (;;) puts("again and again");'
    make_fails
    says 'more than the limit of 1024 KiB'
    holds "$(text)" 'bytes of output are left out'
    [ "$(wc -c <book/live/en/t.html)" -lt 100000 ]
}

@test "a hang is stopped, with its children" {
    lesson timeout=1 <<<'int fork(void); fork(); for (;;) {}'
    sed -i 's/main\.c/hang-in-test.c/; s/^main$/hang-in-test/' chapters/200-t/en.md
    make_fails
    says 'run "r" failed: it timed out'
    run pgrep -f -r R,S build/bin/t/hang-in-test
    [ "$status" -eq 1 ]
}

@test "killing clbook leaves no lesson running and nothing trusted" {
    lesson <<<'FILE *f = fopen("started", "r"); if (f) return 0; fclose(fopen("started", "w")); for (;;) {}'
    sed -i 's/main\.c/spin-in-test.c/; s/^main$/spin-in-test/' chapters/200-t/en.md
    "$CLBOOK_UNDER_TEST" book >/dev/null 3>&- &
    until [ -e started ]; do kill -0 $! && sleep 0.1; done
    kill -9 $!
    timeout 20 sh -c 'while pgrep -x -r R,S spin-in-test; do sleep 0.1; done'
    make_passes
    [ "$(lessons_run)" = t ]
}

@test "a crash is named" {
    lesson <<<'abort();'
    make_fails
    says 'chapters/200-t/en.md:11: run "r" failed: it crashed (signal 6'
}

@test "expect=fail accepts only the intended failure" {
    lesson 'expect=fail match="on purpose"' <<<'lesson_fail("on purpose");'
    make_passes
    lesson 'expect=fail match="on purpose"' <<<'lesson_fail("by accident");'
    make_fails
    says 'lacks the expected text'
    lesson 'expect=fail' <<<'return 0;'
    make_fails
    says 'expected to fail, but exited with status 0'
    lesson 'expect=fail' <<<'not C'
    make_fails
    says 'it did not compile'
}

@test "expect=compile-error shows the error, once" {
    lesson 'expect=compile-error match=undeclared' <<<'return x;'
    make_passes
    holds "$(text)" 'undeclared'
    make_passes
    [ -z "$(lessons_run)" ]
    lesson 'expect=compile-error' <<<'return 0;'
    make_fails
    says 'expected not to compile'
}

@test "an Oclgrind finding fails the run and names the chapter's line" {
    sed -i '9s/i < n/i <= n/; s/#check}/#check under=oclgrind}/' chapters/100-hello/*.md
    make_fails
    says 'found a fault'
    says 'Invalid write'
    says 'At chapters/100-hello/en.md:10:'
}

@test "without Oclgrind its runs are skipped" {
    sed -i 's/#check}/#check under=oclgrind}/' chapters/100-hello/*.md
    mkdir bin
    ln -s /usr/bin/* bin/
    rm bin/oclgrind
    PATH=$PWD/bin make_passes
    says '0 passed, 1 skipped, 0 failed'
    holds "$(text hello)" 'Oclgrind is not installed'

    PATH=$PWD/bin make_passes record AS=bare
    make_passes record AS=full
    make_passes publish
    holds "$(html hello en book)" 'Output on the Oclgrind simulator'
    lacks "$(html hello en book)" 'Oclgrind is not installed'
}

@test "no driver: the loader is explained, and the published book stays" {
    make_passes publish
    mkdir none
    OCL_ICD_VENDORS=$PWD/none make_fails
    says loader
    says "OCL_ICD_VENDORS=$PWD/none is set"
    lacks "$output" 'apt-get'
    [ -s book/index.html ]
    OCL_ICD_VENDORS=$PWD/none make_passes publish
}

@test "DEVICE and ONLY are checked, and stay text" {
    make_passes DEVICE=cpu
    make_passes DEVICE=0 ONLY=hello
    make_fails 'DEVICE=x"; touch oops; "'
    says 'no device matches DEVICE=x"; touch oops; "'
    [ ! -e oops ]
    make_fails ONLY=helo
    says 'ONLY=helo names no chapter'
}

@test "lesson.mk adds sources and flags to its own lesson only" {
    lesson <<<'int two(void); printf("sum %d\n", two() + EXTRA);'
    printf '```{.c file=two.c}\nint two(void) { return 2; }\n```\n' | prose
    printf 'CFLAGS += -DEXTRA=40\n$(BIN)/main: $(SRC)/two.c\n' >chapters/200-t/lesson.mk
    printf '```{.c file=main.c}\n#ifdef EXTRA\n#error leaked\n#endif\nint main(void) {}\n```\n```{.run}\nmain\n```\n' | chapter 300-u
    make_passes CFLAGS=-O1
    holds "$(text)" 'sum 42'
    line=$(sed -n 's/.*build-line"><pre tabindex="0"><code>\(.*\)<\/code>.*/\1/p' book/live/en/files/t.html)
    sh -c "$line"
    [ "$(./main)" = 'sum 42' ]
}

@test "a broken lesson.mk fails only its lesson" {
    lesson <<<'return 0;'
    echo 'this is not make' >chapters/200-t/lesson.mk
    make_fails
    says 'chapters/200-t/lesson.mk:1'
    says '1 passed, 0 skipped, 1 failed'
}

@test "what a program printed before it crashed is kept, in order with its errors" {
    lesson <<<'puts("first"); fputs("second\n", stderr); puts("third"); abort();'
    make_fails
    says $'first\nsecond\nthird'
}

@test "a driver's and a compiler's lines are those of the chapter that holds the fragment" {
    printf '# Lib\n\n\n\n\n\n\n```{.c #body}\nint unused;\n```\n' | chapter 150-lib
    chapter 200-t <<'END'
```{.opencl file=a.cl}
kernel void a(void) {}
```
```{.opencl file=b.cl}
<<lib::body>>
```
```{.c file=main.c}
#include <stdio.h>
int main(void) {
    <<lib::body>>
    return puts("error: /cache/tempfile_x.cl:2:5: from the driver");
}
```
```{.run}
main kernels/t/b.cl
```
END
    make_fails
    says 'error: chapters/150-lib/en.md:9: from the driver'
    says 'chapters/150-lib/en.md:9: warning: unused variable'
    lacks "$output" ' 4 |'
}

@test "a home that cannot be written is named, with a cure that works" {
    unset POCL_CACHE_DIR XDG_CACHE_HOME
    HOME=$PWD/Makefile make_fails
    says 'Makefile/.cache cannot be written'
    says 'POCL_CACHE_DIR=build/pocl make'
    HOME=$PWD/Makefile POCL_CACHE_DIR=build/pocl make_passes FORCE=1
}

@test "a kernel tagged as C, a silent skip and a deleted twin each say what happened" {
    lesson <<<'return 77;'
    sed -i 's/{.opencl file=/{.c file=/' chapters/100-hello/*.md
    make_fails
    says 'No block is tangled to kernels/hello/square.cl; its tag would be {.opencl file=square.cl}'
    says 'r skipped: exit 77'
    rm chapters/100-hello/en.md
    make_fails
    says 'Was that file, with the code, deleted?'
}
