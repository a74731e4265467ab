#!/usr/bin/env bats
# The harness, as a lesson uses it.

bats_require_minimum_version 1.5.0

load helpers

# program [RUN ATTRIBUTES]: standard input is the body of main(), with a harness `h`, `n` inputs `x`,
# and what the kernel `next` should make of them, `want`.
program() {
    {
        cat <<'END'
# T

```{.opencl file=k.cl}
kernel void next(global const uint *x, global uint *y, uint n)
{
    if (get_global_id(0) < n)
        y[get_global_id(0)] = x[get_global_id(0)] + 1;
}
```

```{.c file=main.c}
#include "harness.h"
int main(void) {
Harness *h = harness_open("kernels/t/k.cl", NULL);
cl_uint n = 100, *x = harness_uints(h, n, 5, 5), *want = harness_uints(h, n, 6, 6);
END
        cat
        # shellcheck disable=SC2016 # backquotes are Markdown
        printf 'return harness_close(h);\n}\n```\n\n```{.run #r %s}\nmain\n```\n\n' "${1:-}"
    } | chapter 200-t
}

@test "rounds check the first, time the others, and give an input back when asked" {
    program <<'END'
Rounds r = {{IN_OUT(x, want, n), VALUE(n)}, .timed = {"inplace"}, .afresh = true};
int count = 0;
for (; next_round(h, &r); count++) {
    check_uints("input", DOWNLOAD(h, cl_uint, r.buffer[0], n), x, n);
    START(h, "next", {n}, {4}, {VALUE(r.buffer[0]), VALUE(r.buffer[0]), VALUE(n)});
}
check_that(count > 5 && r.ms > 0, "%d rounds", count);
END
    make_passes ONLY=t
    holds "$(text)" '(n = 100)'
    sed -i 's/, .afresh = true//' chapters/200-t/en.md
    make_fails ONLY=t
    says 'input: wrong answer: element 0 of 100 is 6, expected 5'
}

@test "a wrong first round is never timed" {
    program <<'END'
Rounds r = {{IN(x, n), OUT(want, n)}, .timed = {"short"}};
cl_uint fewer = n - 1;
while (next_round(h, &r))
    r.ms = RUN(h, "next", {n}, {4}, {VALUE(r.buffer[0]), VALUE(r.buffer[1]), VALUE(fewer)});
END
    make_fails ONLY=t
    says 'element 99 of 100 was never written'
    lacks "$output" ' ms '
}

@test "a failed round names every kernel that it launched, and no other" {
    program <<'END'
cl_mem in = UPLOAD(h, x, n);
RUN(h, "before", {1}, {1}, {VALUE(in)});
Rounds r = {{OUT(want, n)}};
while (next_round(h, &r)) {
    START(h, "next", {n}, {4}, {VALUE(r.buffer[0]), VALUE(r.buffer[0]), VALUE(n)});
    START(h, "after", {1}, {1}, {VALUE(in)});
}
END
    sed -i 's/^kernel void next/kernel void before(global uint *x) {}\nkernel void after(global uint *x) {}\n&/' \
        chapters/200-t/en.md
    make_fails ONLY=t
    says 'next + after: want: wrong answer'
    lacks "$output" 'before +'
}

@test "sizes are awkward and then large, and only the large one is timed" {
    program <<'END'
size_t mark = harness_mark(h);
const Size loops[] = {{.large = {64}}, {.large = {8, 4}}, {.large = {9, 9, 9}, .given = "8x4x2"},
                      {.awkward = {{3, 5}, {7, 2}, {11, 13}}, .on_simulator = 2}};
for (size_t l = 0; l < COUNT_OF(loops); l++) {
    for (Size s = loops[l]; next_size(h, &s);) {
        check_that(harness_mark(h) == mark, "the last step's arrays are still held");
        x = harness_uints(h, s.n, 5, 5), want = harness_uints(h, s.n, 6, 6);
        Launch launch = {"next", {s.n}, {1}, {IN(x, s.n), OUT(want, s.n), VALUE(s.n)}};
        launch.timed.name = harness_text(h, "loop%zu", l);
        if (!s.is_large)
            printf("%ux%u,", s.rows, s.columns);
        harness_check(h, &launch);
    }
}
check_that(harness_mark(h) == mark, "the last size's arrays are still held");
x = harness_uints(h, n, 5, 5), want = harness_uints(h, n, 6, 6);
CHECK(h, "next", {n}, {1}, {IN(x, n), OUT(want, n), VALUE(n)}, .timed = {"afterwards"});
END
    make_passes ONLY=t DEVICE=simulator
    holds "$(text)" '1x1,101x1,255x1,257x1,1031x1,loop0'
    holds "$(text)" '1x1,17x1,37x2,33x31,31x65,1x255,3x257,2x1031,loop1'
    holds "$(text)" '(n = 64)'
    holds "$(text)" '(8×4)'
    holds "$(text)" '(8×4×2)'
    holds "$(text)" '3x5,7x2,afterwards'
    lacks "$(text)" ',loop2'
}

@test "a given size and a choice are refused unless they are well formed" {
    program <<'END'
Size s = {{9, 9}, .given = getenv("SIZE")};
while (next_size(h, &s))
    printf("%ux%u,", s.rows, s.columns);
END
    make_passes ONLY=t DEVICE=simulator
    for size in '' 4 4x 4x8x2 0x8 -4x-8 4,8 65536x65536 1048577x1 99999999999999999999x1; do
        run -1 env SIZE="$size" build/bin/t/main
        holds "$output" "or a size such as 8x4, with sides up to 1048576 and up to 268435456 elements, found \"$size\""
    done
    run -0 env SIZE=4x8 build/bin/t/main
    [ "$output" = 4x8, ]

    program <<'END'
char *words[] = {"main", "b", "c"};
printf("%d %d\n", host_choose(1, words, "a|b"), host_choose(2, words, "a|b"));
host_choose(3, words, "a|b");
END
    make_fails ONLY=t DEVICE=simulator
    says '0 1'
    says 'usage: main [a|b]'
}

@test "an error is measured on the scale that is asked for" {
    program <<'END'
float wanted[] = {0, 0.001f, 1000};
const float answers[][3] = {{0, 0.001f, 1000}, {1e-9f, 0.001f, 1000}, {0, 0.002f, 1000},
                            {0, 0.001f, 1001}, {0, 0.001f, NAN}};
for (ErrorScale error = ERROR_MIXED; error <= ERROR_RELATIVE; error++, putchar(' '))
    for (size_t a = 0; a < COUNT_OF(answers); a++) {
        Rounds r = {{OUT(wanted, 3)}, 0.01, error, .may_fail = true};
        while (next_round(h, &r))
            lesson_write(&h->cl, r.buffer[0], sizeof wanted, answers[a]);
        putchar(r.failed ? 'F' : 'p');
    }
END
    make_passes ONLY=t DEVICE=simulator
    holds "$(text)" 'ppppF pppFF pFFpF'
}

@test "a round that may fail is not timed, and leaves its kernel unchecked" {
    program <<'END'
CHECK(h, "next", {n}, {4}, {IN(x, n), OUT(want, n), VALUE(n)});
Rounds r = {{IN(x, n), OUT(x + 0, n)}, .timed = {"wrongly"}, .may_fail = true};
while (next_round(h, &r))
    START(h, "next", {n}, {4}, {VALUE(r.buffer[0]), VALUE(r.buffer[1]), VALUE(n)});
printf("failed: %d\n", r.failed);
check_uints("something else", x, x, n);
cl_mem in = UPLOAD(h, x, n), out = BUFFER(h, cl_uint, n);
Timing timing = {0};
while (timing_lap(&timing))
    RUN(h, "next", {n}, {4}, {VALUE(in), VALUE(out), VALUE(n)});
report_timing("later", &timing, 0, NULL, "n");
END
    make_fails ONLY=t DEVICE=simulator
    says 'failed: 1'
    says 'later: check the answer of next before'
    lacks "$output" 'wrongly'
}

@test "held kernels are found by name, while they are held" {
    program <<'END'
Held held = {0};
Calls c = calls_on(h->cl.queue);
calls_hold_program(&c, &held, "kernels/t/k.cl", NULL, NULL);
Rounds r = {{IN(x, n), OUT(want, n)}};
while (next_round(h, &r))
    ENQUEUE(&c, "next", {25}, {4}, {VALUE(r.buffer[0]), VALUE(r.buffer[1]), VALUE(n)});
const char *why = calls_require_fit(&c, "nex", 4);
held_release(&held);
printf("%s, %s\n", why, lesson_error_name(calls_with(&held).status));
END
    sed -i 's/#include "harness.h"/#include "calls.h"/' chapters/200-t/en.md
    make_passes ONLY=t DEVICE=simulator
    holds "$(text)" 'CL_INVALID_KERNEL_NAME, CL_INVALID_KERNEL'
}

@test "a program of your own, pinned memory, halves and a saved file" {
    program <<'END'
harness_use_program(h, lesson_build(&h->cl, "kernels/t/k.cl", "-Dnext=renamed"));
cl_uint *pinned = memcpy(harness_pinned(h, 4 * n), x, 4 * n);
CHECK(h, "renamed", {n}, {4}, {IN(pinned, n), OUT(want, n), VALUE(n)});
harness_build(h, NULL);
CHECK(h, "next", {n}, {4}, {IN(x, n), OUT(want, n), VALUE(n)});
float value = 2051;
cl_mem halves = harness_upload_reals(h, &value, 1, true);
const char *path = harness_text(h, "%s/saved", getenv("CLBOOK_SCRATCH"));
host_write_file(path, "a longer text that is replaced");
host_write_file(path, "%g is %x.", value, *DOWNLOAD(h, cl_half, halves, 1));
puts(OWN(h, host_read_file(path, NULL)));
END
    make_passes ONLY=t DEVICE=simulator
    holds "$(text)" '2052 is 6802.'
    sed -i 's|%s/saved|%s/absent/saved|' chapters/200-t/en.md
    make_fails ONLY=t DEVICE=simulator
    says 'absent/saved: No such file or directory'
}

@test "a sampled output is compared at its steps, and must be written between them" {
    program <<'END'
cl_uint count = n;
want[98] = 0;
CHECK(h, "next", {n}, {4}, {IN(x, n), OUT_SAMPLED(want, n, 7), VALUE(count)});
END
    make_passes ONLY=t
    sed -i 's/want\[98\]/want[92]/' chapters/200-t/en.md
    make_fails ONLY=t
    says 'element 92 of 100 is 6, expected 0'
    sed -i 's/count = n;/count = 90;/' chapters/200-t/en.md
    make_fails ONLY=t
    says 'element 90 of 100 was never written'
}

@test "a mark releases what came after it, and nothing else" {
    program <<'END'
cl_mem kept = UPLOAD(h, x, n);
size_t mark = harness_mark(h);
cl_mem brief = BUFFER(h, float, n);
CL_CHECK(clRetainMemObject(kept));
CL_CHECK(clRetainMemObject(brief));
harness_release(h, mark);
cl_uint holders[2];
CL_CHECK(clGetMemObjectInfo(kept, CL_MEM_REFERENCE_COUNT, 4, &holders[0], NULL));
CL_CHECK(clGetMemObjectInfo(brief, CL_MEM_REFERENCE_COUNT, 4, &holders[1], NULL));
printf("held by %u and %u, %u\n", holders[0], holders[1], want[0]);
END
    make_passes ONLY=t DEVICE=simulator
    holds "$(text)" 'held by 2 and 1, 6'
}

@test "the simulator's costs and findings are in each page's language" {
    program 'under=simulator expect=fail' <<'END'
cl_uint more = n + 1;
CHECK(h, "next", {n}, {4}, {IN(x, n), OUT(want, n), VALUE(n)}, .timed = {"all"});
CHECK(h, "next", {more}, {4}, {IN(x, n), OUT(want, n), VALUE(more)});
END
    # shellcheck disable=SC2016 # these are fences
    sed -E '/^(kernel|#include)/,/^```$/{/^```$/!d}; /^main$/d' chapters/200-t/en.md | chapter 200-t zh
    make_passes ONLY=t
    holds "$(text)" 'Invalid read of x[100] by work-item 100: x has only 100 in global memory'
    holds "$(text t zh)" '工作项 100 读 x[100] 时越界：全局内存中的 x 只有 100 个元素'
    holds "$(text t zh)" '结果正确，模拟器上不计时（n = 100）'
    holds "$(text t zh)" ' 个 sector'
}

@test "a kernel file that is missing is named, whether or not the build may exit" {
    program <<'END'
Calls c = {.cl = h->cl};
calls_build(&c, "first.cl", NULL);
puts(lesson_error_name(c.status));
lesson_build(&h->cl, "second.cl", NULL);
puts("went on");
END
    sed -i 's/#include "harness.h"/#include "calls.h"/' chapters/200-t/en.md
    make_fails ONLY=t DEVICE=simulator
    says 'first.cl: No such file or directory'
    says 'CL_INVALID_VALUE'
    says 'second.cl: No such file or directory'
    lacks "$output" 'went on'
}
