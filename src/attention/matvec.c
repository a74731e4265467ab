// Tangled from the chapter "attention"; edit it there.
#include "harness.h"

static void multiply(Harness *h, const char *name, cl_uint rows,
                     cl_uint columns, bool timed)
{
    size_t n = (size_t)rows * columns;
    float *a = harness_floats(h, n, -1, 1);
    float *x = harness_floats(h, columns, -1, 1);
    float *y = ZEROS(h, float, rows);
    for (size_t row = 0; row < rows; row++)
        for (size_t k = 0; k < columns; k++)
            y[row] += a[row * columns + k] * x[k];
    size_t group = harness_group(h, lesson_size(&h->cl, 32, 1, 256));
    size_t items = strstr(name, "rows") ? rows : rows * group;
    CHECK(h, name, .range = {items}, .group = {group},
          .args = {IN(a, n), IN(x, columns), OUT(y, rows), VALUE(rows),
                   VALUE(columns)},
          .tolerance = 2e-3, .timed = {timed ? name : NULL, 4.0 * n,
                                       "GB/s", "a square matrix"});
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/attention/matvec.cl", NULL);
    const char *names[] = {"matvec_v1_rows", "matvec_v2_group",
                           "matvec_v3_vectors"};
    cl_uint side = lesson_size(&h->cl, 36, 4096, 8192);
    if (argc == 2)
        multiply(h, argv[1], 64, 256, false);
    for (size_t v = 0; argc == 1 && v < COUNT_OF(names); v++) {
        multiply(h, names[v], 1, 1, false);
        multiply(h, names[v], 7, 257, false);
        multiply(h, names[v], 3, 1028, false);
        multiply(h, names[v], side, side, true);
    }
    return harness_close(h);
}
