// Tangled from the chapter "sort"; edit it there.
#include "fast.h"

static int by_value(const void *a, const void *b)
{
    cl_uint x = *(const cl_uint *)a, y = *(const cl_uint *)b;
    return (x > y) - (x < y);
}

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

int main(int argc, char **argv)
{
    bool votes = host_choose(argc, argv, "tiles|votes");
    Harness *h = harness_open(NULL, NULL);
    if (votes)
        harness_require_ptx(h, 90, false);
    cl_uint most = harness_count(h, 130, 1 << 18, 1 << 24, 4);
    FastSort f;
    CL_CHECK(fast_sort_open(&f, h->cl.queue, most, votes));
    check_that(!votes || f.group == 512, "votes.cl does not build");
    Size s = {{most}, .awkward = {{1}, {511}, {513}, {f.tile},
                                  {f.tile + 1}, {16411}}};
    while (next_size(h, &s)) {
        Keys k = new_keys(h, s.n < most ? s.n : most, !s.is_large);
        Rounds r = {{IN(k.unsorted, k.n), OUT(k.sorted, k.n), VALUE(k.n)},
                    .timed.name = votes ? "votes" : "tiles"};
        while (next_round(h, &r))
            CL_CHECK(fast_sort(&f, r.buffer[0], r.buffer[1], k.n));
    }
    fast_sort_close(&f);
    return harness_close(h);
}
