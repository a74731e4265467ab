// Tangled from the chapter "detector"; edit it there.
#include "faces.h"

static const char *const NAMES[STAGES] = {
    "resize", "stem", "block1", "block2",
    "block3", "block4", "block5", "head"};

typedef struct {
    const Picture *picture;
    Model model;
    Network *net;
    float *out[STAGES], *work, *grid;
    Face *faces;
    double error[STAGES];
} Trial;

static void run_plain(const Trial *t, double *stage_ms)
{
    for (int i = 0; i < STAGES; i++) {
        double start = timing_now_ms();
        plain_stage(&t->model, i, t->picture, t->out, t->work);
        if (stage_ms)
            stage_ms[i] += timing_now_ms() - start;
    }
}

static void trial_open(Trial *t, const Lesson *cl, cl_program program,
                       const Picture *picture, int n)
{
    *t = (Trial){.picture = picture, .model = model_open(n)};
    t->net = network_open(cl, program, &t->model, picture);
    for (int i = 0; i < STAGES; i++)
        t->out[i] = host_alloc(stage_floats(&t->model.stage[i]),
                               sizeof(float));
    size_t cells = (size_t)(n / 32) * (n / 32);
    t->work = host_alloc((size_t)n * n * 24, sizeof(float));
    t->grid = host_alloc(cells * CELL_FLOATS, sizeof(float));
    t->faces = host_alloc(cells * ANCHORS, sizeof(Face));
    run_plain(t, NULL);
    network_run(t->net, t->grid, NULL);

    // check-the-stages
    for (int i = 0; i < STAGES; i++) {
        size_t count = stage_floats(&t->model.stage[i]);
        float *got = host_alloc(count, sizeof *got);
        network_read(t->net, i, got);
        t->error[i] = check_floats(NAMES[i], got, t->out[i], count, 1e-3);
        free(got);
    }
}

static void trial_close(Trial *t)
{
    free(t->faces);
    free(t->grid);
    free(t->work);
    for (int i = 0; i < STAGES; i++)
        free(t->out[i]);
    network_close(t->net);
    model_close(&t->model);
}

static void check_noise(const Lesson *cl, cl_program program)
{
    const int cases[][3] = {{33, 7, 32}, {1, 1, 64}, {127, 257, 160}};
    for (size_t c = 0; c < lesson_size(cl, 1, 3, 3); c++) {
        size_t bytes = (size_t)cases[c][0] * cases[c][1] * 3;
        Picture p = {cases[c][0], cases[c][1], 3, host_alloc(bytes, 1)};
        for (size_t i = 0; i < bytes; i++)
            p.pixels[i] = host_random() % 256;
        Trial t;
        trial_open(&t, cl, program, &p, cases[c][2]);
        trial_close(&t);
        free(p.pixels);
    }
}

static void check_saved_grid(const float *grid, const char *path)
{
    float got[13 * 13 * HEAD_CHANNELS];
    for (size_t i = 0; i < COUNT_OF(got); i++)
        got[i] =
            grid[i / HEAD_CHANNELS * CELL_FLOATS + i % HEAD_CHANNELS];
    size_t size = 0;
    void *want = host_read_file(path, &size);
    check_that(size == sizeof got, "%s: not a 13×13×25 grid", path);
    double error = check_floats(path, got, want, COUNT_OF(got), 1e-3);
    printf("the grid is within %.0e of TensorFlow.js's\n", error);
    free(want);
}

static double run_whole(const Trial *t, bool on_device,
                        double *stage_ms)
{
    double start = timing_now_ms();
    if (on_device)
        network_run(t->net, t->grid, stage_ms);
    else
        run_plain(t, stage_ms);
    find_faces(on_device ? t->grid : t->out[HEAD],
               t->model.stage[HEAD].side, t->picture, t->faces);
    return timing_now_ms() - start;
}

static void time_version(const Trial *t, bool on_device)
{
    Timing whole = {0}, stages[STAGES] = {0};
    while (timing_wants_more(&whole))
        timing_add(&whole, run_whole(t, on_device, NULL));
    const char *name = on_device ? "opencl" : "c";
    report_timing(name, &whole, 0, NULL, "N = %d",
                  t->model.stage[RESIZE].side);
    for (bool more = true; more;) {
        double ms[STAGES] = {0};
        run_whole(t, on_device, ms);
        more = false;
        for (int i = 0; i < STAGES; i++) {
            if (timing_wants_more(&stages[i]))
                timing_add(&stages[i], ms[i]);
            more = timing_wants_more(&stages[i]) || more;
        }
    }
    double sum = 0;
    for (int i = 0; i < STAGES; i++) {
        double ms = timing_median(&stages[i]);
        report_value(report_name("%s_%s", name, NAMES[i]), ms, "ms");
        sum += ms;
    }
    report_value(report_name("%s_stages", name), sum, "ms");
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3)
        lesson_fail("usage: compare PICTURE [GRID.f32]");
    Picture picture = picture_load(argv[1], 3);
    Lesson cl = lesson_open();
    cl_program program = network_build(&cl);
    check_noise(&cl, program);
    if (!cl.is_simulator) {
        Trial t;
        trial_open(&t, &cl, program, &picture, 416);
        for (int i = 0; i < STAGES; i++)
            printf("%-6s %7zu values, within %.0e of plain C\n",
                   NAMES[i], stage_floats(&t.model.stage[i]),
                   t.error[i]);
        if (argc > 2)
            check_saved_grid(t.grid, argv[2]);
        time_version(&t, false);
        time_version(&t, true);
        trial_close(&t);
    }
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    free(picture.pixels);
    return 0;
}
