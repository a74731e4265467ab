// Tangled from the chapter "sparse"; edit it there.
#include "fast.h"
#include "matrix.h"

enum { ROWS, WARPS, TILES };

static void try_matrix(Harness *h, FastSparse *f, Matrix m, int version,
                       const char *timed)
{
    const char *kernels[] = {"sparse_v1_rows", "sparse_v2_warps"};
    cl_uint n = m.rows;
    float *x = harness_floats(h, n, -1, 1), *y = ZEROS(h, float, n);
    multiply_in_c(&m, x, y);
    Csr a = {UPLOAD(h, m.start, n + 1), UPLOAD(h, m.column, m.count),
             UPLOAD(h, m.value, m.count), n, m.count};
    size_t lanes = version == ROWS ? 1 : fmin(f->group, 32);
    Rounds r = {{IN(x, n), OUT(y, n)}, .tolerance = 1e-3,
                .timed = {timed, 8.0 * m.count + 12.0 * n, "GB/s",
                          harness_text(h, "%u rows", n)}};
    while (next_round(h, &r))
        if (version == TILES)
            CL_CHECK(fast_sparse(f, &a, r.buffer[0], r.buffer[1]));
        else
            START(h, kernels[version], {n * lanes}, {f->group},
                  {VALUE(a.start), VALUE(a.column), VALUE(a.value),
                   VALUE(n), VALUE(r.buffer[0]), VALUE(r.buffer[1])});
    free(m.value);
    free(m.column);
    free(m.start);
}

int main(int argc, char **argv)
{
    int version = host_parse_choice(argv[1], "rows|warps|tiles");
    bool even = !host_parse_choice(argv[2], "even|uneven");
    bool once = argc > 3;
    Harness *h = harness_open("kernels/sparse/sparse.cl", NULL);
    lesson_require_long_loops(&h->cl);
    FastSparse f;
    CL_CHECK(fast_sparse_open(&f, h->cl.queue));
    harness_build(h, report_name("-DGROUP=%zu -DITEMS=1 -DUNROLL=1",
                                 f.group));
    cl_uint sizes[] = {1, 31, lesson_size(&h->cl, 65, 1025, 1025)};
    for (size_t i = 0; !once && i < COUNT_OF(sizes); i++) {
        Matrix m = matrix_new(sizes[i], even);
        for (cl_uint r = 0; r + 1 < m.rows; r += 3)
            m.start[r + 1] = m.start[r];
        try_matrix(h, &f, m, version, NULL);
    }
    cl_uint rows = once ? (size_t)host_parse_number(argv[3], 1, 1 << 20)
                        : harness_count(h, 40, 1 << 19, 1 << 21, 128);
    try_matrix(h, &f, matrix_new(rows, even), version,
               once ? NULL : argv[1]);
    fast_sparse_close(&f);
    return harness_close(h);
}
