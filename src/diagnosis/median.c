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
    cl_uint n = lesson_size(harness_lesson(h), 257, 100003, 2000003);
    float *in = harness_floats(h, n + 24, 0, 1);
    float *median = ZEROS(h, float, n), *largest = ZEROS(h, float, n);
    for (cl_uint i = 0; i < n; i++) {
        float window[25];
        qsort(memcpy(window, in + i, sizeof window), 25, 4, by_value);
        median[i] = window[12];
        largest[i] = window[24];
    }
    const char *names[] = {"median_v1", "only_loads", "median_v2"};
    for (int v = 0; v < 3; v++) {
        float *want = v == 1 ? largest : median;
        Launch launch = {names[v], {n}, {harness_group(h, 256)},
                         .args = {IN(in, n + 24), OUT(want, n),
                                  VALUE(n)}};
        harness_time(h, &launch, names[v], 0, NULL, "25 wide");
    }
    return harness_close(h);
}
