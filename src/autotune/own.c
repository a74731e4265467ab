// Tangled from the chapter "autotune"; edit it there.
#include "calls.h"
#include "climb.h"

typedef struct {
    Harness *h;
    const char *path;
    cl_uint n;
    float *x, *doubled;
    cl_mem timed;
    Held held[2];
    Setting settings[2];
} Scaling;

static cl_int scale(const Scaling *s, int slot, cl_mem x, float factor)
{
    const cl_uint *knob = s->settings[slot].knob;
    size_t per_item = knob[0], group = knob[1];
    Calls c = calls_with(&s->held[slot]);
    ENQUEUE(&c, "tunable", {divide_up(s->n, per_item * group)}, {group},
            {VALUE(x), VALUE(factor), VALUE(s->n)});
    return c.status ? c.status : clFinish(c.cl.queue);
}

static const char *judge_scaling(void *data, int slot, Setting setting)
{
    Scaling *s = data;
    Calls c = {.cl = s->h->cl};
    s->settings[slot] = setting;
    calls_hold_program(&c, &s->held[slot], s->path, NULL,
                       "-DPER_ITEM=%u", setting.knob[0]);
    Rounds r = {{IN_OUT(s->x, s->doubled, s->n)}, .may_fail = true};
    while (next_round(s->h, &r))
        if (!c.status)
            c.status = scale(s, slot, r.buffer[0], 2);
    if (c.status)
        return lesson_error_name(c.status);
    return r.failed ? "fails its check" : NULL;
}

static double run_scaling(void *data, int slot)
{
    const Scaling *s = data;
    double start = timing_now_ms();
    CL_CHECK(scale(s, slot, s->timed, -1));
    return 8e-6 * s->n / (timing_now_ms() - start);
}

int main(int argc, char **argv)
{
    host_usage(argc == 2, "own KERNEL.cl");
    Harness *h = harness_open(NULL, NULL);
    cl_uint n = harness_count(h, 256, 1 << 23, 1 << 26, 4) - 1;
    float *x = harness_floats(h, n, 1, 2), *doubled = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++)
        doubled[i] = 2 * x[i];
    Scaling s = {h, argv[1], n, x, doubled, .timed = UPLOAD(h, x, n)};
    Space space = {{"per_item", "group"}, {{1, 0}, {0, 1}}, judge_scaling,
                   run_scaling, "GB/s"};
    Setting start = {{1, h->cl.is_gpu ? 32 : 1}};
    Setting best = climb(&space, &s, start, h->cl.is_simulator ? 4 : 40);
    print_verdict(&space, best, "wins", 0);
    held_release(&s.held[0]);
    held_release(&s.held[1]);
    return harness_close(h);
}
