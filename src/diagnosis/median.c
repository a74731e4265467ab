// Tangled from the chapter "diagnosis"; edit it there.
#include "harness.h"

static int by_value(const void *a, const void *b)
{
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

int main(void)
{
    Harness *h = harness_open("kernels/diagnosis/median.cl", NULL);
    cl_uint n = lesson_size(&h->cl, 257, 100003, 2000003);
    float *in = harness_floats(h, n + 24, 0, 1);
    float *median = ZEROS(h, float, n), *largest = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++) {
        float window[25];
        qsort(memcpy(window, in + i, sizeof window), 25, 4, by_value);
        median[i] = window[12];
        largest[i] = window[24];
    }
    const char *names[] = {"median_v1", "only_loads", "median_v2"};
    for (size_t v = 0; v < COUNT_OF(names); v++) {
        const float *want = v == 1 ? largest : median;
        CHECK(h, names[v], {n}, {harness_group(h, 256)},
              {IN(in, n + 24), OUT(want, n), VALUE(n)},
              .timed = {names[v], .size = "25 wide"});
    }
    return harness_close(h);
}
