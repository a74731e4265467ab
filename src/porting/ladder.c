// Tangled from the chapter "porting"; edit it there.
#include "bodies.h"
#include "harness.h"

static const char *const names[] = {"plain",  "structs", "arrays",
                                    "float3", "rsqrt",   "vectors"};

// The bodies as that version wants them, in room for 16n floats.
static float *lay_out(Harness *h, const Body *b, int n, int version)
{
    float *data = ZEROS(h, float, 16 * n), fields[7];
    for (int i = 0; i < n; i++) {
        memcpy(fields, &b[i], sizeof fields);
        for (int f = 0; f < 7; f++)
            data[version == 1 ? 16 * i + f : f * n + i] = fields[f];
    }
    return data;
}

static void try(Harness *h, int version, int count, const char *name)
{
    int n = version == 5 ? (int)round_up(count, 8) : count;
    Body *b = ZEROS(h, Body, n);
    memcpy(b, OWN(h, new_cluster(count)), count * sizeof *b);
    float *bodies = lay_out(h, b, n, version);
    accelerate(b, n);
    float *want = lay_out(h, b, n, version);
    const char *kernel =
        harness_text(h, "accelerate_v%d_%s", version, names[version]);
    Rounds r = {{IN_OUT(bodies, want, 16 * n), VALUE(n)},
                .tolerance = 1e-6,
                .timed = {name, (double)n * n, .unit = "Gpairs/s"}};
    while (next_round(h, &r))
        START(h, kernel, {n}, {harness_group(h, 64)},
              {VALUE(r.buffer[0]), VALUE(n)});
}

static void time_c(Harness *h, int n, const char *name)
{
    Body *b = OWN(h, new_cluster(n));
    Timing timing = {0};
    while (timing_lap(&timing))
        accelerate(b, n);
    report_timing(name, &timing, (double)n * n, "Gpairs/s", "n = %d",
                  n);
}

int main(void)
{
    Harness *h = harness_open("kernels/porting/bodies.cl", NULL);
    int many = (int)lesson_size(&h->cl, 64, 4096, 8192);
    try(h, 1, 32, "few-structs");
    time_c(h, 32, "few-plain");
    time_c(h, many, names[0]);
    const Size sizes = {.awkward = {{1}, {67}}, .large = {many}};
    for (int version = 1; version <= 5; version++)
        for (Size s = sizes; next_size(h, &s);)
            try(h, version, s.n, names[version]);
    return harness_close(h);
}
