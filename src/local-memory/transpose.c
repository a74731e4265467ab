// Tangled from the chapter "local-memory"; edit it there.
#include "lesson.h"

static void try_kernel(const Lesson *cl, cl_program program,
                       const char *name, size_t tile, cl_uint M,
                       cl_uint N, const char *label)
{
    size_t count = (size_t)M * N, bytes = count * sizeof(float);

    // make-a-matrix
    float *in = host_random_floats(count, -1, 1);
    float *want = host_alloc(count, sizeof(float));
    float *out = host_alloc(count, sizeof(float));
    bool is_copy = strcmp(name, "copy") == 0;
    for (size_t row = 0; row < M; row++)
        for (size_t col = 0; col < N; col++) {
            size_t i = row * N + col;
            want[is_copy ? i : col * M + row] = in[i];
            out[i] = NAN;
        }
    cl_mem in_buffer = lesson_buffer(cl, bytes, in);
    cl_mem out_buffer = lesson_buffer(cl, bytes, out);

    cl_kernel kernel = lesson_kernel(program, name);
    SET_ARG(kernel, 0, in_buffer);
    SET_ARG(kernel, 1, out_buffer);
    SET_ARG(kernel, 2, M);
    SET_ARG(kernel, 3, N);

    // launch-over-tiles
    size_t items = lesson_group_size(cl, kernel, 256);
    if (items < tile)
        lesson_skip("%s cannot have groups %zu wide", name, tile);
    size_t local[2] = {tile, items / tile < tile ? items / tile : tile};
    size_t global[2] = {N, (M + tile - 1) / tile * local[1]};
    lesson_run(cl, kernel, 2, global, local);

    // check-and-time
    lesson_read(cl, out_buffer, bytes, out);
    check_floats(report_name("%s, %u×%u", name, M, N), out, want, count, 0);
    if (label) {
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing, lesson_run(cl, kernel, 2, global, local));
        report_timing(label, &timing, 2.0 * bytes, "GB/s", "%u×%u", M, N);
    }

    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseMemObject(out_buffer));
    CL_CHECK(clReleaseMemObject(in_buffer));
    free(out);
    free(want);
    free(in);
}

static void try_all(const Lesson *cl, cl_program program, size_t tile)
{
    const char *names[] = {"copy", "transpose_v1_direct",
                           "transpose_v2_tiled", "transpose_v3_padded"};
    const char *labels[] = {"copy", "direct", "tiled", "padded"};
    cl_uint n = lesson_size(cl, 40, 2048, 4096);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        try_kernel(cl, program, names[i], tile, 1, 1, NULL);
        try_kernel(cl, program, names[i], tile, 31, 65, NULL);
        try_kernel(cl, program, names[i], tile, 37, 3, NULL);
        try_kernel(cl, program, names[i], tile, n, n, labels[i]);
    }
}

int main(int argc, char **argv)
{
    if (argc != 1 && argc != 5)
        lesson_fail("usage: transpose [KERNEL TILE M N]");
    Lesson cl = lesson_open();
    size_t limit =
        lesson_device_number(cl.device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    size_t tile = limit < 32 ? limit : 32;
    if (argc > 1)
        tile = host_parse_number(argv[2], 1, 64);
    cl_program program =
        lesson_build(&cl, "kernels/local-memory/transpose.cl",
                     report_name("-DTILE=%zu", tile));
    if (argc > 1) {
        try_kernel(&cl, program, argv[1], tile,
                   host_parse_number(argv[3], 1, 4096),
                   host_parse_number(argv[4], 1, 4096), NULL);
        printf("%s: correct\n", argv[1]);
    } else {
        try_all(&cl, program, tile);
    }
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
