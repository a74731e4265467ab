// Tangled from the chapter "porting"; edit it there.
#include "bodies.h"
#include "calls.h"

static const char *const names[] = {"plain", "structs", "arrays",
                                    "vectors"};

static void step(const Lesson *cl, cl_kernel kernel, cl_mem b, cl_int n)
{
    Calls c = {.cl = *cl};
    size_t group = lesson_group_size(cl, kernel, 64);
    ENQUEUE(&c, kernel, {divide_up(n, group)}, {group},
            {VALUE(b), VALUE(n)});
    CL_CHECK(c.status);
    CL_CHECK(clFinish(cl->queue));
}

// Where field f of body i is, counted in floats.
static size_t place(int version, int n, int i, int f)
{
    return version < 2 ? 16 * i + f : f * n + i;
}

static void try(const Lesson *cl, cl_program program, int version,
                int count, const char *prefix)
{
    int n = version == 3 ? (int)round_up(count, 8) : count;
    Body *want = new_cluster(count);
    float *data = host_alloc(n, sizeof *want), fields[7];
    for (int i = 0; i < count; i++) {
        memcpy(fields, &want[i], sizeof fields);
        for (int f = 0; f < 7; f++)
            data[place(version, n, i, f)] = fields[f];
    }
    accelerate(want, count);
    cl_mem b = lesson_buffer(cl, n * sizeof *want, data);
    int built = version ? version : 1;
    cl_kernel kernel = lesson_kernel(
        program, report_name("accelerate_v%d_%s", built, names[built]));
    step(cl, kernel, b, n);
    lesson_read(cl, b, n * sizeof *want, data);
    for (int i = 0; i < count; i++) {
        memcpy(fields, &want[i], sizeof fields);
        for (int f = 0; f < 7; f++)
            check_floats(names[built], &data[place(version, n, i, f)],
                         &fields[f], 1, 1e-6);
    }
    Timing timing = {0};
    while (prefix && timing_wants_more(&timing)) {
        double start = timing_now_ms();
        if (version == 0)
            accelerate(want, count);
        else
            step(cl, kernel, b, n);
        timing_add(&timing, timing_now_ms() - start);
    }
    if (prefix)
        report_timing(report_name("%s%s", prefix, names[version]), &timing,
                      (double)count * count, "Gpairs/s", "n = %d", count);
    RELEASE(kernel);
    RELEASE(b);
    free(data);
    free(want);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/porting/bodies.cl", NULL);
    for (int version = 0; version < 4; version++) {
        try(&cl, program, version, 1, NULL);
        try(&cl, program, version, 67, NULL);
        if (version < 2)
            try(&cl, program, version, 32, "few-");
        try(&cl, program, version, lesson_size(&cl, 64, 4096, 8192), "");
    }
    RELEASE(program);
    lesson_close(&cl);
    return 0;
}
