// Tangled from the chapter "atomics"; edit it there.
#include "harness.h"

static size_t group_count(const Lesson *cl)
{
    if (cl->is_simulator)
        return 3;
    return 8 * lesson_device_number(cl->device,
                                    CL_DEVICE_MAX_COMPUTE_UNITS);
}

static int distinct_sums(Harness *h, cl_uint n, int repeats)
{
    float *x = OWN(h, host_random_floats(n, 0, 1));
    double exact = 0;
    for (size_t i = 0; i < n; i++)
        exact += x[i];
    float *got = ZEROS(h, float, repeats), want = exact;
    size_t local = harness_group(h, 64);
    cl_mem in = UPLOAD(h, x, n);
    int distinct = 0;
    for (int r = 0; r < repeats; r++) {
        cl_mem total = UPLOAD(h, &got[r], 1);
        RUN(h, "sum", {group_count(&h->cl) * local}, {local},
            {VALUE(in), VALUE(total), VALUE(n), LOCAL(float, local)});
        lesson_read(&h->cl, total, sizeof(float), &got[r]);
        check_floats("sum", &got[r], &want, 1, 2e-5);
        int first = 0;
        while (got[first] != got[r])
            first++;
        distinct += first == r;
    }
    return distinct;
}

int main(void)
{
    Harness *h = harness_open("kernels/atomics/sum.cl", NULL);
    const cl_uint lengths[] = {1, 255, 257, 1031};
    for (size_t s = 0; s < COUNT_OF(lengths); s++)
        distinct_sums(h, lengths[s], 1);
    cl_uint n = lesson_size(&h->cl, 2048, 1 << 20, 1 << 20);
    int repeats = lesson_size(&h->cl, 2, 50, 50);
    int distinct = distinct_sums(h, n, repeats);
    printf("%d sums of %u floats, all within tolerance; %d distinct\n",
           repeats, n, distinct);
    report_value("distinct", distinct, NULL);
    return harness_close(h);
}
