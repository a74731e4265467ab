#!/usr/bin/env bats
# The harness, as a lesson uses it.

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
    sed -E '/^(kernel|#include)/,/^```$/{/^```$/!d}; /^main$/d' chapters/200-t/en.md | chapter 200-t zh
    make_passes ONLY=t
    holds "$(text)" 'Invalid read of x[100] by work-item 100: x has only 100 in global memory'
    holds "$(text t zh)" '工作项 100 读 x[100] 时越界：全局内存中的 x 只有 100 个元素'
    holds "$(text t zh)" '结果正确，模拟器上不计时（n = 100）'
    holds "$(text t zh)" ' 个 sector'
}
