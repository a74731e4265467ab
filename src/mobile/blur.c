// Tangled from the chapter "mobile"; edit it there.
#include "blur.h"

#ifdef __APPLE__
#define ON_MACOS true
#else
#define ON_MACOS false
#endif

#define COLUMN(x) (above[x] + row[x] + below[x])
#define MEAN(l, x, r) ((COLUMN(l) + COLUMN(x) + COLUMN(r) + 4) / 9)

static void blur_in_c(const uint8_t *restrict in, uint8_t *restrict out,
                      int width, int height)
{
    int last = width - 1;
    for (int y = 0; y < height; y++, in += width, out += width) {
        const uint8_t *row = in, *above = y > 0 ? in - width : in;
        const uint8_t *below = y < height - 1 ? in + width : in;
        out[0] = MEAN(0, 0, last > 0);
        for (int x = 1; x < last; x++)
            out[x] = MEAN(x - 1, x, x + 1);
        out[last] = MEAN(last - (last > 0), last, last);
    }
}

static void blur(Offload *gpu, const uint8_t *in, uint8_t *out,
                 int width, int height)
{
    if (gpu->device && offload_blur(gpu, in, out, width, height))
        return;
    offload_close(gpu);
    blur_in_c(in, out, width, height);
}

static uint8_t in[MAX_SIDE * MAX_SIDE], out[MAX_SIDE * MAX_SIDE];
static uint8_t want[MAX_SIDE * MAX_SIDE];

static int inside(int i, int n)
{
    return i < 0 ? 0 : i < n ? i : n - 1;
}

static void frame(Offload *gpu, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        in[i] = (uint8_t)host_random();
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            int sum = 0;
            for (int k = 0; k < 9; k++)
                sum += in[inside(y + k / 3 - 1, height) * width +
                          inside(x + k % 3 - 1, width)];
            want[y * width + x] = (sum + 4) / 9;
            out[y * width + x] = ~want[y * width + x];
        }
    blur(gpu, in, out, width, height);
    check_bytes("blur", out, want, (size_t)width * height);
}

static Offload prepare(bool verbose, const char *cache_path)
{
    Offload gpu = {.device = find_device(verbose)};
    if (gpu.device && !offload_open(&gpu, cache_path))
        offload_close(&gpu);
    return gpu;
}

static bool simulated(const Offload *gpu)
{
    if (!gpu->device)
        return false;
    char *name = device_text(gpu->device, CL_DEVICE_NAME);
    bool found = strstr(name, "Oclgrind") || strstr(name, "simulator");
    free(name);
    return found;
}

static void check(bool with_opencl)
{
    Offload gpu = prepare(true, NULL);
    if (!with_opencl && (simulated(&gpu) || ON_MACOS))
        lesson_skip("this driver cannot be hidden from the search");
    const int sizes[][2] = {{1, 1}, {2, 1}, {1, 7}, {63, 5}, {65, 31}};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        frame(&gpu, sizes[s][0], sizes[s][1]);
    printf("%zu frames correct with %s\n", COUNT_OF(sizes),
           gpu.device ? "OpenCL" : "C");
    check_that(!gpu.device == !with_opencl, "expected the other path");
    offload_close(&gpu);
}

static void start(const char *label)
{
    const char *folder = getenv("CLBOOK_SCRATCH");
    char path[4096];
    snprintf(path, sizeof path, "%s/blur.cache", folder ? folder : ".");
    double begin = timing_now_ms();
    Offload gpu = prepare(false, path);
    frame(&gpu, 32, 32);
    double ms = timing_now_ms() - begin;
    check_that(gpu.device, "OpenCL failed: try \"blur check opencl\"");
    timing_print("first frame after %.0f ms, %s\n", ms,
                 gpu.cached ? "from the cache" : "from source");
    report_value(label, round(ms), "ms");
    report_value(report_name("%s-cached", label), gpu.cached, NULL);
    offload_close(&gpu);
}

static void measure(Offload *gpu, const char *series, int side)
{
    frame(gpu, side, side);
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        double begin = timing_now_ms();
        blur(gpu, in, out, side, side);
        timing_add(&timing, timing_now_ms() - begin);
    }
    report_timing(report_name("%s@%d", series, side), &timing, 0, NULL,
                  "%d×%d", side, side);
}

static void race(void)
{
    Offload gpu = prepare(false, NULL), none = {0};
    int largest = simulated(&gpu) ? 32 : MAX_SIDE;
    for (int side = 32; side <= largest; side *= 8) {
        measure(&none, "c", side);
        measure(&gpu, "trip", side);
    }
    check_that(gpu.device, "OpenCL failed: try \"blur check opencl\"");
    offload_close(&gpu);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    const char *word = argc > 2 ? argv[2] : "";
    bool with_opencl = strcmp(word, "opencl") == 0;
    if (!strcmp(mode, "check") && (with_opencl || !strcmp(word, "c")))
        check(with_opencl);
    else if (!strcmp(mode, "start"))
        start(*word ? word : "start");
    else if (!strcmp(mode, "race"))
        race();
    else
        lesson_fail("usage: blur check opencl|c, start [LABEL], race");
    return 0;
}
