// Tangled from the chapter "sparse"; edit it there.
#include "fast.h"
#include "matrix.h"

enum { ROWS, WARPS, TILES, ALL };

static void try_matrix(Harness *h, FastSparse *f, Matrix m, int which,
                       bool timed)
{
    const char *names[] = {"rows", "warps", "tiles"};
    const char *kernels[] = {"sparse_v1_rows", "sparse_v2_warps"};
    cl_uint n = m.rows;
    float *x = OWN(h, host_random_floats(n, -1, 1));
    float *y = ZEROS(h, float, n);
    multiply_in_c(&m, x, y);
    Csr a = {UPLOAD(h, m.start, n + 1), UPLOAD(h, m.column, m.count),
             UPLOAD(h, m.value, m.count), n, m.count};
    for (int v = ROWS; v < ALL; v++) {
        if (which != ALL && which != v)
            continue;
        size_t lanes = v == ROWS ? 1 : fmin(f->group, 32);
        Rounds r = {{IN(x, n), OUT(y, n)}, .tolerance = 1e-3,
                    .timed = {timed ? names[v] : NULL,
                              8.0 * m.count + 12.0 * n, "GB/s",
                              harness_text(h, "%u rows", n)}};
        while (next_round(h, &r)) {
            cl_mem in = r.buffer[0], out = r.buffer[1];
            if (v == TILES)
                CL_CHECK(fast_sparse(f, &a, in, out));
            else
                START(h, kernels[v], {n * lanes}, {f->group},
                      {VALUE(a.start), VALUE(a.column), VALUE(a.value),
                       VALUE(n), VALUE(in), VALUE(out)});
        }
    }
    free(m.value);
    free(m.column);
    free(m.start);
}

int main(int argc, char **argv)
{
    bool even = !host_parse_choice(argv[argc - 1], "even|uneven");
    int which = argc == 3 ? host_parse_number(argv[1], 1, 3) - 1 : ALL;
    Harness *h = harness_open("kernels/sparse/sparse.cl", NULL);
    lesson_require_long_loops(&h->cl);
    FastSparse f;
    CL_CHECK(fast_sparse_open(&f, h->cl.queue));
    harness_build(h, report_name("-DGROUP=%zu -DITEMS=1 -DUNROLL=1",
                                 f.group));
    cl_uint sizes[] = {1, 31, lesson_size(&h->cl, 65, 1025, 1025)};
    for (size_t i = 0; which == ALL && i < COUNT_OF(sizes); i++) {
        Matrix m = matrix_new(sizes[i], even);
        for (cl_uint r = 0; r + 1 < m.rows; r += 3)
            m.start[r + 1] = m.start[r];
        try_matrix(h, &f, m, ALL, false);
    }
    size_t rows = lesson_size(&h->cl, which == ALL ? 40 : 256, 1 << 19,
                              1 << 21);
    Matrix m = matrix_new(lesson_fit(&h->cl, rows, 128), even);
    try_matrix(h, &f, m, which, which == ALL);
    fast_sparse_close(&f);
    return harness_close(h);
}
