// Tangled from the chapter "sparse"; edit it there.
#include "fast.h"
#include "matrix.h"

int main(int argc, char **argv)
{
    enum { ROWS, WARPS, TILES, CHUNKS };
    host_usage(argc == 3 || argc == 4, "main KERNEL MATRIX [ROWS]");
    int version = host_parse_choice(argv[1], "rows|warps|tiles|chunks");
    bool even = !host_parse_choice(argv[2], "even|uneven");
    Harness *h = harness_open("kernels/sparse/sparse.cl", NULL);
    lesson_require_long_loops(&h->cl);
    FastSparse f;
    CL_CHECK(fast_sparse_open(&f, h->cl.queue));
    f.multiply = harness_text(h, "sparse_v%d_%s", version + 1, argv[1]);
    harness_build(h, "-DGROUP=%zu -DITEMS=1 -DUNROLL=1", f.group);
    size_t lanes = version == ROWS ? 1 : fmin(f.group, 32);
    Size s = {.large = {harness_count(h, 40, 1 << 19, 1 << 21, 128)},
              .awkward = {{1}, {31}, {65}, {1025}}, .on_simulator = 3,
              .given = argv[3]};
    while (next_size(h, &s)) {
        cl_uint n = s.n;
        Matrix m = matrix_new(n, even);
        for (cl_uint r = 0; !s.is_large && r + 1 < n; r += 3)
            m.start[r + 1] = m.start[r];
        float *x = harness_floats(h, n, -1, 1), *y = ZEROS(h, float, n);
        multiply_in_c(&m, x, y);
        Csr a = {UPLOAD(h, OWN(h, m.start), n + 1),
                 UPLOAD(h, OWN(h, m.column), m.count),
                 UPLOAD(h, OWN(h, m.value), m.count), n, m.count};
        Rounds r = {{IN(x, n), OUT(y, n)}, .tolerance = 1e-3,
                    .timed = {argv[1], 8.0 * m.count + 12.0 * n, "GB/s",
                              harness_text(h, "%u rows", n)}};
        while (next_round(h, &r))
            if (version >= TILES)
                CL_CHECK(fast_sparse(&f, &a, r.buffer[0], r.buffer[1]));
            else
                START(h, f.multiply, {n * lanes}, {f.group},
                      {VALUE(a.start), VALUE(a.column), VALUE(a.value),
                       VALUE(n), VALUE(r.buffer[0]), VALUE(r.buffer[1])});
    }
    fast_sparse_close(&f);
    return harness_close(h);
}
