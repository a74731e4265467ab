// Tangled from the chapter "attention"; edit it there.
#include "trial.h"

typedef struct {
    Lesson cl;
    cl_kernel score, weigh, mix, fused;
    cl_mem s;
    size_t group;
} Simple;

static cl_int by_three(const void *state, const Heads *h)
{
    const Simple *p = state;
    Calls c = {.cl = p->cl};
    size_t groups = divide_up(h->n, p->group);
    ENQUEUE(&c, p->score, {groups, h->heads}, {p->group, 1},
            {VALUE(h->q), VALUE(h->k), VALUE(p->s), VALUE(h->n)});
    ENQUEUE(&c, p->weigh, {groups, h->heads}, {p->group, 1},
            {VALUE(p->s), VALUE(h->n)});
    ENQUEUE(&c, p->mix, {groups, h->heads}, {p->group, 1},
            {VALUE(p->s), VALUE(h->v), VALUE(h->out), VALUE(h->n)});
    return c.status;
}

static cl_int by_one(const void *state, const Heads *h)
{
    const Simple *p = state;
    Calls c = {.cl = p->cl};
    ENQUEUE(&c, p->fused, {divide_up(h->n, p->group), h->heads},
            {p->group, 1},
            {VALUE(h->q), VALUE(h->k), VALUE(h->v), VALUE(h->out),
             VALUE(h->n)});
    return c.status;
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint width = lesson_size(&cl, 12, 64, 64);
    cl_uint heads = lesson_size(&cl, 1, 4, 32);
    size_t bytes = sizeof(float) * heads;
    cl_uint n = lesson_size(&cl, 16, 512, 2048);
    while (lesson_fit(&cl, (size_t)n * n, bytes) < (size_t)n * n)
        n /= 2;
    FastAttention fast = open_or_skip(&cl, width, IN_FLOATS);
    Simple p = {cl, .group = 64};
    cl_program program =
        lesson_build_for_group(&cl, "kernels/attention/attention.cl",
                               report_name("-DWIDTH=%u", width), &p.group);
    p.score = lesson_kernel(program, "attention_v1_score");
    p.weigh = lesson_kernel(program, "attention_v1_weigh");
    p.mix = lesson_kernel(program, "attention_v1_mix");
    p.fused = lesson_kernel(program, "attention_v2_fused");
    const cl_uint lengths[] = {1, 31, 65, n};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        bool timed = i + 1 == COUNT_OF(lengths);
        cl_uint count = timed ? heads : 2, length = lengths[i];
        Trial t = trial_new(&cl, count, length, width, false);
        p.s = lesson_buffer(&cl, sizeof(float) * count * length * length,
                            NULL);
        trial_run(&t, "three", timed, by_three, &p);
        trial_run(&t, "fused", timed, by_one, &p);
        trial_run(&t, "blocks", timed, by_fast, &fast);
        t.heads.causal = true;
        trial_run(&t, "causal", timed, by_fast, &fast);
        RELEASE(p.s);
        trial_free(&t);
    }
    RELEASE(p.fused);
    RELEASE(p.mix);
    RELEASE(p.weigh);
    RELEASE(p.score);
    RELEASE(program);
    fast_attention_close(&fast);
    lesson_close(&cl);
    return 0;
}
