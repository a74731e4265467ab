// Tangled from the chapter "autotune"; edit it there.
#include "calls.h"
#include "climb.h"

typedef struct {
    Lesson cl;
    const char *path;
    cl_uint n;
} Scaling;

static Verdict judge_scaling(Setting setting, void *data)
{
    Scaling *s = data;
    size_t per_item = setting.knob[0], group = setting.knob[1];
    Calls c = {.cl = s->cl};
    Held held = {0};
    calls_hold_program(&c, &held, s->path, NULL, "-DPER_ITEM=%zu",
                       per_item);
    cl_kernel kernel = calls_hold_kernel(&c, &held, "tunable");
    cl_mem x = calls_hold_buffer(&c, &held, s->n * sizeof(float));
    calls_fill(&c, x, s->n, 0x3f800000); // 1.0f
    float factor = 2, want = 1, *got = host_alloc(s->n, sizeof(float));
    double ms = INFINITY;
    for (int i = 0; i < 4; i++, want *= factor) {
        double start = timing_now_ms();
        ENQUEUE(&c, kernel, {divide_up(s->n, per_item * group)},
                {group}, {VALUE(x), VALUE(factor), VALUE(s->n)});
        CL_CHECK(clFinish(s->cl.queue));
        ms = fmin(ms, timing_now_ms() - start);
    }
    if (!c.status)
        lesson_read(&s->cl, x, s->n * sizeof(float), got);
    Verdict verdict = {8e-6 * s->n / ms, NULL};
    for (size_t i = 0; i < s->n; i++)
        if (got[i] != want)
            verdict = (Verdict){0, "fails its check"};
    free(got);
    held_release(&held);
    if (c.status)
        return (Verdict){0, lesson_error_name(c.status)};
    return verdict;
}

int main(int argc, char **argv)
{
    host_usage(argc == 2, "own KERNEL.cl");
    Scaling s = {lesson_open(), argv[1], 0};
    size_t wanted = lesson_size(&s.cl, 256, 1 << 23, 1 << 26);
    s.n = lesson_fit(&s.cl, wanted, sizeof(float)) - 1;
    Space space = {
        {"per_item", "group"}, {1, 2}, judge_scaling, "GB/s"};
    climb(&space, &s, (Setting){{1, s.cl.is_gpu ? 32 : 1}}, 10);
    lesson_close(&s.cl);
    return 0;
}
