// Tangled from the chapter "autotune"; edit it there.
#include "calls.h"
#include "climb.h"

typedef struct {
    Lesson cl;
    const char *path;
    cl_uint n;
    cl_mem x;
    Held held[2];
    Setting settings[2];
} Scaling;

static double scale(Calls *c, const Scaling *s, int slot, float factor)
{
    const cl_uint *knob = s->settings[slot].knob;
    size_t per_item = knob[0], group = knob[1];
    double start = timing_now_ms();
    ENQUEUE(c, s->held[slot].kernels[0],
            {divide_up(s->n, per_item * group)}, {group},
            {VALUE(s->x), VALUE(factor), VALUE(s->n)});
    cl_int status = clFinish(s->cl.queue);
    calls_require(c, status == CL_SUCCESS, status);
    return 8e-6 * s->n / (timing_now_ms() - start);
}

static const char *judge_scaling(void *data, int slot, Setting setting)
{
    Scaling *s = data;
    Calls c = {.cl = s->cl};
    s->settings[slot] = setting;
    held_release(&s->held[slot]);
    calls_hold_program(&c, &s->held[slot], s->path, NULL,
                       "-DPER_ITEM=%u", setting.knob[0]);
    calls_hold_kernel(&c, &s->held[slot], "tunable");
    calls_fill(&c, s->x, s->n, 0x3f800000); // 1.0f
    scale(&c, s, slot, 2);
    if (c.status)
        return lesson_error_name(c.status);
    float *got = host_alloc(s->n, sizeof(float));
    lesson_read(&s->cl, s->x, s->n * sizeof(float), got);
    size_t right = 0;
    while (right < s->n && got[right] == 2)
        right++;
    free(got);
    return right < s->n ? "fails its check" : NULL;
}

static double run_scaling(void *data, int slot)
{
    Scaling *s = data;
    Calls c = {.cl = s->cl};
    double rate = scale(&c, s, slot, -1);
    CL_CHECK(c.status);
    return rate;
}

int main(int argc, char **argv)
{
    host_usage(argc == 2, "own KERNEL.cl");
    Harness *h = harness_open(NULL, NULL);
    cl_uint n = harness_count(h, 256, 1 << 23, 1 << 26, 4) - 1;
    Scaling s = {h->cl, argv[1], n, .x = BUFFER(h, float, n)};
    Space space = {{"per_item", "group"}, {{1, 0}, {0, 1}}, judge_scaling,
                   run_scaling, "GB/s"};
    Setting start = {{1, h->cl.is_gpu ? 32 : 1}};
    Setting best = climb(&space, &s, start, h->cl.is_simulator ? 4 : 40);
    print_verdict(&space, best, "wins", 0);
    held_release(&s.held[0]);
    held_release(&s.held[1]);
    return harness_close(h);
}
