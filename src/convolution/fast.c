// Tangled from the chapter "convolution"; edit it there.
#include "fast.h"

static void try_shape(Harness *h, size_t group, Shape s, bool timed)
{
    Padded all = padded_sizes(s, group);
    size_t M = all.tiles, K = all.in, N = all.out;
    cl_mem u = BUFFER(h, float, 36 * K * N);
    cl_mem d = BUFFER(h, float, 36 * M * K);
    cl_mem m = BUFFER(h, float, 36 * M * N);
    Rounds r = layer_rounds(h, s, false, timed ? "winograd" : NULL);
    r.tolerance = 1e-3;
    while (next_round(h, &r)) {
        cl_mem in = r.buffer[0], filter = r.buffer[1];
        cl_mem out = r.buffer[2];

        // four-launches
        r.ms += RUN(h, "transform_filters", {K * N}, {group},
                    {VALUE(filter), VALUE(u), VALUE(s), VALUE(all)});
        r.ms += RUN(h, "transform_input", {M * K}, {group},
                    {VALUE(in), VALUE(d), VALUE(s), VALUE(all)});
        r.ms += RUN(h, "multiply", {36 * M * N / (8 * 8)}, {group},
                    {VALUE(d), VALUE(u), VALUE(m), VALUE(all)});
        r.ms += RUN(h, "transform_output", {M * N}, {group},
                    {VALUE(m), VALUE(out), VALUE(s), VALUE(all)});
    }
}

int main(void)
{
    Harness *h = harness_open("kernels/convolution/fast.cl", NULL);
    size_t group = harness_group(h, lesson_size(&h->cl, 8, 64, 128));
    if (group < 8)
        lesson_skip("needs work-groups of 8");
    harness_build(h, "-DGROUP=%zu", group);
    const int awkward[][8] = {{2, 5, 7, 17, 5, 3, 1, 1},
                              {1, 1, 1, 1, 1, 3, 1, 1},
                              {3, 31, 13, 7, 65, 3, 1, 0}};
    for (size_t i = 0; i < lesson_size(&h->cl, 1, 3, 3); i++)
        try_shape(h, group, layer_shape(awkward[i]), false);
    try_shape(h, group, layer_case(&h->cl, TIMED), true);
    report_text("error", "%.1e", h->error);
    return harness_close(h);
}
