// Tangled from the chapter "mobile"; edit it there.
#include "blur.h"

static uint8_t in[MAX_SIDE * MAX_SIDE], out[MAX_SIDE * MAX_SIDE];
static uint8_t want[MAX_SIDE * MAX_SIDE];

static int inside(int i, int n)
{
    if (i < 0)
        return 0;
    return i < n ? i : n - 1;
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

static bool simulated(const Offload *gpu)
{
    if (!gpu->device)
        return false;
    char *name = device_text(gpu->device, CL_DEVICE_NAME);
    bool found = strstr(name, "Oclgrind") || strstr(name, "simulator");
    free(name);
    return found;
}

static void check(Offload *gpu, bool with_opencl)
{
    bool is_fixed = simulated(gpu);
#ifdef __APPLE__
    is_fixed = true;
#endif
    if (!with_opencl && is_fixed)
        lesson_skip("this driver cannot be hidden from the search");
    const int sizes[][2] = {{1, 1}, {2, 1}, {1, 7}, {63, 5}, {65, 31}};
    for (size_t s = 0; s < COUNT_OF(sizes); s++)
        frame(gpu, sizes[s][0], sizes[s][1]);
    printf("%zu frames correct with %s\n", COUNT_OF(sizes),
           gpu->device ? "OpenCL" : "C");
    check_that(!gpu->device == !with_opencl, "expected the other path");
}

static void start(Offload *gpu, const char *label, double begin)
{
    frame(gpu, 32, 32);
    double ms = timing_now_ms() - begin;
    timing_print("first frame after %.0f ms, %s\n", ms,
                 gpu->cached ? "from the cache" : "from source");
    report_value(label, round(ms), "ms");
    report_value(report_name("%s-cached", label), gpu->cached, NULL);
}

static void measure(Offload *gpu, const char *series, int side)
{
    frame(gpu, side, side);
    Timing timing = {0};
    while (timing_lap(&timing))
        blur(gpu, in, out, side, side);
    report_timing(report_name("%s@%d", series, side), &timing, 0, NULL,
                  "%d×%d", side, side);
}

static void race(Offload *gpu)
{
    int largest = simulated(gpu) ? 32 : MAX_SIDE;
    for (int side = 32; side <= largest; side *= 8) {
        measure(&(Offload){0}, "c", side);
        measure(gpu, "trip", side);
    }
}

int main(int argc, char **argv)
{
    enum { CHECK, START, RACE };
    int mode = host_parse_choice(argv[1], "check|start|race");
    const char *folder = getenv("CLBOOK_SCRATCH");
    char path[4096];
    snprintf(path, sizeof path, "%s/blur.cache", folder ? folder : ".");
    double begin = timing_now_ms();
    Offload gpu = {.device = find_device(mode == CHECK)};
    if (gpu.device && !offload_open(&gpu, mode == START ? path : NULL))
        offload_close(&gpu);
    if (mode == CHECK)
        check(&gpu, host_parse_choice(argv[2], "opencl|c") == 0);
    else if (mode == START)
        start(&gpu, argc > 2 ? argv[2] : "start", begin);
    else
        race(&gpu);
    check_that(mode == CHECK || gpu.device,
               "OpenCL failed: try \"blur check opencl\"");
    offload_close(&gpu);
    return 0;
}
