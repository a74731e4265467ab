// Tangled from the chapter "detector"; edit it there.
#include "faces.h"

static const char *const NAMES[STAGES] = {
    "resize", "stem", "block1", "block2",
    "block3", "block4", "block5", "head"};

typedef struct {
    Network net;
    float *work, *out[STAGES]; // of plain C
    double error[STAGES];
} Trial;

static Trial check(Harness *h, const Picture *picture, int n)
{
    Trial t = {.net = network_open(h, picture, n),
               .work = ZEROS(h, float, n * n * 24)};
    network_run(&t.net, NULL);
    for (int i = 0; i < STAGES; i++) {
        size_t count = stage_floats(&t.net.model[i]);
        t.out[i] = ZEROS(h, float, count);
        plain_stage(t.net.model, i, picture, t.out, t.work);
        float *got = DOWNLOAD(h, float, t.net.out[i], count);
        t.error[i] = check_floats(NAMES[i], got, t.out[i], count, 1e-3);
    }
    return t;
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

static void run(const Trial *t, bool on_device, double *stage_ms)
{
    const Network *net = &t->net;
    if (on_device)
        network_run(net, stage_ms);
    for (int i = 0; !on_device && i < STAGES; i++) {
        double start = timing_now_ms();
        plain_stage(net->model, i, net->picture, t->out, t->work);
        if (stage_ms)
            stage_ms[i] = timing_now_ms() - start;
    }
    static Face faces[MAX_FACES];
    find_faces(on_device ? net->grid : t->out[HEAD],
               net->model[HEAD].side, net->picture, faces);
}

static void measure(const Trial *t, const char *name, bool on_device)
{
    Timing whole = {0}, stages[STAGES] = {0};
    while (timing_lap(&whole))
        run(t, on_device, NULL);
    report_timing(name, &whole, 0, NULL, "N = %d", t->net.model->side);
    while (stages[HEAD].count < whole.count) {
        double ms[STAGES] = {0};
        run(t, on_device, ms);
        for (int i = 0; i < STAGES; i++)
            timing_add(&stages[i], ms[i]);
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
    host_usage(argc == 2 || argc == 3, "compare PICTURE [GRID.f32]");
    Picture picture = picture_load(argv[1], 3);
    Harness *h = harness_open(NULL, NULL);
    OWN(h, picture.pixels);
    const int cases[][3] = {{33, 7, 32}, {1, 1, 64}, {127, 257, 160}};
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        int width = cases[c][0], height = cases[c][1];
        uint8_t *noise = harness_bytes(h, width * height * 3, 0, 255);
        check(h, &(Picture){width, height, 3, noise}, cases[c][2]);
        if (h->cl.is_simulator)
            return harness_close(h);
    }
    Trial t = check(h, &picture, 416);
    for (int i = 0; i < STAGES; i++)
        printf("%-6s %7zu values, within %.0e of plain C\n", NAMES[i],
               stage_floats(&t.net.model[i]), t.error[i]);
    if (argc > 2)
        check_saved_grid(t.net.grid, argv[2]);
    measure(&t, "c", false);
    measure(&t, "opencl", true);
    return harness_close(h);
}
