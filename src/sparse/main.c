// Tangled from the chapter "sparse"; edit it there.
#include "fast.h"
#include "matrix.h"

static const char *const names[] = {"rows", "warps", "tiles"};

static void multiply(FastSparse *f, int version, cl_kernel simple,
                     const Csr *a, cl_mem x, cl_mem y)
{
    Calls c = {.cl = f->cl};
    size_t lanes = version == 0 ? 1 : fmin(f->group, 32);
    if (version == 2)
        c.status = fast_sparse(f, a, x, y);
    else
        ENQUEUE(&c, simple, {divide_up(a->rows * lanes, f->group)},
                {f->group},
                {VALUE(a->start), VALUE(a->column), VALUE(a->value),
                 VALUE(a->rows), VALUE(x), VALUE(y)});
    CL_CHECK(c.status);
    CL_CHECK(clFinish(f->cl.queue));
}

static void try_matrix(FastSparse *f, Matrix m, int only, bool timed)
{
    const Lesson *cl = &f->cl;
    size_t n = m.rows;
    float *x = host_random_floats(n, -1, 1);
    float *want = host_alloc(n, 4), *got = host_alloc(n, 4);
    multiply_in_c(&m, x, want);
    Csr a = {lesson_buffer(cl, 4 * (n + 1), m.start),
             lesson_buffer(cl, 4 * m.count, m.column),
             lesson_buffer(cl, 4 * m.count, m.value), n, m.count};
    cl_mem in = lesson_buffer(cl, 4 * n, x);
    cl_mem out = lesson_buffer(cl, 4 * n, NULL);
    for (int v = only ? only - 1 : 0; v < (only ? only : 3); v++) {
        cl_kernel simple = lesson_kernel(
            f->program, v ? "sparse_v2_warps" : "sparse_v1_rows");
        lesson_fill(cl, out, n, UINT32_MAX);
        multiply(f, v, simple, &a, in, out);
        lesson_read(cl, out, 4 * n, got);
        check_floats(names[v], got, want, n, 1e-3);
        Timing timing = {0};
        while (timed && timing_wants_more(&timing)) {
            double start = timing_now_ms();
            multiply(f, v, simple, &a, in, out);
            timing_add(&timing, timing_now_ms() - start);
        }
        if (timed)
            report_timing(names[v], &timing, 8.0 * m.count + 12.0 * n,
                          "GB/s", "%zu rows", n);
        RELEASE(simple);
    }
    cl_mem buffers[] = {out, in, a.value, a.column, a.start};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        RELEASE(buffers[i]);
    free(got);
    free(want);
    free(x);
    matrix_free(&m);
}

int main(int argc, char **argv)
{
    bool even = strcmp(argv[argc - 1], "uneven") != 0;
    int only = argc == 3 ? host_parse_number(argv[1], 1, 3) : 0;
    Lesson cl = lesson_open();
    lesson_require_long_loops(&cl);
    FastSparse f;
    CL_CHECK(fast_sparse_open(&f, cl.queue));
    const cl_uint sizes[] = {1, 31, lesson_size(&cl, 65, 1025, 1025)};
    for (size_t i = 0; !only && i < COUNT_OF(sizes); i++) {
        Matrix m = matrix_new(sizes[i], even);
        for (cl_uint r = 0; r + 1 < m.rows; r += 3)
            m.start[r + 1] = m.start[r];
        try_matrix(&f, m, 0, false);
    }
    size_t rows = lesson_size(&cl, only ? 256 : 40, 1 << 19, 1 << 21);
    try_matrix(&f, matrix_new(lesson_fit(&cl, rows, 128), even), only,
               !only);
    fast_sparse_close(&f);
    lesson_close(&cl);
    return 0;
}
