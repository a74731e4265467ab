// Tangled from the chapter "sort"; edit it there.
#include "sorter.h"

typedef struct {
    cl_uint n, *unsorted, *sorted;
} Keys;

static Keys new_keys(Harness *h, cl_uint n, bool with_extremes)
{
    Keys k = {n, ZEROS(h, cl_uint, n), ZEROS(h, cl_uint, n)};
    for (size_t i = 0; i < n; i++) {
        cl_uint choices[] = {host_random(), 0, UINT32_MAX};
        size_t choice = with_extremes && i > 0 ? host_random() % 3 : 0;
        k.sorted[i] = k.unsorted[i] = choices[choice];
    }
    qsort(k.sorted, n, sizeof(cl_uint), by_value);
    return k;
}

static void try_sorts(const Sorter *s, Keys k, bool timed)
{
    const char *names[] = {"global", "local", "radix"};
    for (size_t m = 0; m < COUNT_OF(SORTS); m++) {
        Rounds r = {{IN_OUT(k.unsorted, k.sorted, k.n), VALUE(k.n)},
                    .timed.name = timed ? names[m] : NULL,
                    .afresh = true};
        while (next_round(s->h, &r))
            SORTS[m](s, r.buffer[0], k.n);
    }
}

int main(void)
{
    Harness *h = harness_open("kernels/sort/sort.cl", NULL);
    cl_uint n = harness_count(h, 130, 1 << 18, 1 << 24, 4);
    Sorter s = new_sorter(h, n, lesson_size(&h->cl, 8, 256, 256));
    const cl_uint lengths[] = {1, 2, 31, 33, 127, 511, 513, 4099};
    for (size_t i = 0; i < COUNT_OF(lengths) && lengths[i] <= n; i++)
        try_sorts(&s, new_keys(h, lengths[i], true), false);
    Keys k = new_keys(h, n, false);
    try_sorts(&s, k, true);
    Rounds r = {.args = {VALUE(n)}, .timed.name = "qsort"};
    while (next_round(h, &r)) {
        memcpy(k.sorted, k.unsorted, n * sizeof(cl_uint));
        double start = timing_now_ms();
        qsort(k.sorted, n, sizeof(cl_uint), by_value);
        r.ms = timing_now_ms() - start;
    }
    return harness_close(h);
}
