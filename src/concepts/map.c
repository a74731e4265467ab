// Tangled from the chapter "concepts"; edit it there.
#include "harness.h"

static int *fill_grid(const Lesson *cl, cl_kernel kernel,
                      const size_t global[2], const size_t local[2])
{
    size_t bytes = global[0] * global[1] * sizeof(int);
    int *cells = memset(host_alloc(bytes, 1), -1, bytes);
    cl_mem buffer = lesson_buffer(cl, bytes, cells);
    SET_ARG(kernel, 0, buffer);
    lesson_run(cl, kernel, 2, global, local);
    lesson_read(cl, buffer, bytes, cells);
    CL_CHECK(clReleaseMemObject(buffer));
    return cells;
}

static int expected(size_t x, size_t y, const size_t global[2],
                    const size_t local[2])
{
    return y / local[1] * (global[0] / local[0]) + x / local[0];
}

int main(void)
{
    Harness *h = harness_open("kernels/concepts/map.cl", NULL);
    const size_t grids[][2] = {{12, 6}, {4, 2}, {60, 4}, {68, 14}};
    const size_t local[2] = {4, 2};
    for (size_t g = 0; g < COUNT_OF(grids); g++) {
        size_t width = grids[g][0], n = width * grids[g][1];
        int *cells = ZEROS(h, int, n);
        for (size_t i = 0; i < n; i++)
            cells[i] = expected(i % width, i / width, grids[g], local);
        CHECK(h, "map", .range = {width, grids[g][1]},
              .group = {local[0], local[1]}, .args = {OUT(cells, n)});
    }
    cl_kernel kernel = harness_kernel(h, "map");
    int *cells = OWN(h, fill_grid(&h->cl, kernel, grids[0], local));
    for (int i = 0; i < 12 * 6; i++)
        printf("%c%c", 'A' + cells[i], i % 12 == 11 ? '\n' : ' ');
    return harness_close(h);
}
