// Tangled from the chapter "sort"; edit it there.
#include "sorter.h"

int main(void)
{
    Lesson cl = lesson_open();
    cl_uint n = lesson_size(&cl, 130, 1 << 18, 1 << 21);
    cl_uint *data = host_alloc(n, sizeof *data);
    cl_uint *want = host_alloc(n, sizeof *want);
    cl_uint *got = host_alloc(n, sizeof *got);
    Sorter sorter = sorter_open(&cl, n, lesson_size(&cl, 8, 256, 256));

    // check-awkward-lengths
    const cl_uint lengths[] = {1, 2, 31, 33, 127, 511, 513, 4099};
    for (size_t k = 0; k < COUNT_OF(lengths) && lengths[k] <= n; k++) {
        for (size_t i = 0; i < lengths[k]; i++) {
            cl_uint choices[] = {0, UINT32_MAX, host_random()};
            want[i] = data[i] = choices[host_random() % 3];
        }
        qsort(want, lengths[k], sizeof *want, by_value);
        for (size_t m = 0; m < COUNT_OF(METHODS); m++)
            sort_and_check(&sorter, m, data, want, got, lengths[k]);
    }

    // time-qsort
    for (size_t i = 0; i < n; i++)
        data[i] = host_random();
    Timing library = {0};
    while (timing_wants_more(&library)) {
        memcpy(want, data, n * sizeof *data);
        double start = timing_now_ms();
        qsort(want, n, sizeof *want, by_value);
        timing_add(&library, timing_now_ms() - start);
    }
    report_timing("qsort", &library, 0, NULL, "n = %u", n);

    for (size_t m = 0; m < COUNT_OF(METHODS); m++) {
        sort_and_check(&sorter, m, data, want, got, n);

        // time-a-method
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            lesson_write(&cl, sorter.keys, n * sizeof *data, data);
            CL_CHECK(clFinish(cl.queue));
            double start = timing_now_ms();
            METHODS[m].sort(&sorter, n);
            CL_CHECK(clFinish(cl.queue));
            timing_add(&timing, timing_now_ms() - start);
        }
        report_timing(METHODS[m].name, &timing, 0, NULL, "n = %u", n);
    }
    sorter_close(&sorter);
    lesson_close(&cl);
    free(got);
    free(want);
    free(data);
    return 0;
}
