// Tangled from the chapter "atomics"; edit it there.
#include "harness.h"

static size_t group_count(const Lesson *cl)
{
    if (cl->is_simulator)
        return 3;
    return 8 * lesson_device_number(cl->device,
                                    CL_DEVICE_MAX_COMPUTE_UNITS);
}

int main(void)
{
    Harness *h = harness_open("kernels/atomics/sum.cl", NULL);
    size_t local = harness_group(h, 64), groups = group_count(&h->cl);
    cl_uint n = lesson_size(&h->cl, 2048, 1 << 20, 1 << 20);
    int repeats = lesson_size(&h->cl, 2, 50, 50), distinct = 0;
    for (Size s = {.large = {n}}; next_size(h, &s);) {
        float *x = OWN(h, host_random_floats(s.n, 0, 1));
        double exact = 0;
        for (size_t i = 0; i < s.n; i++)
            exact += x[i];
        float *got = ZEROS(h, float, repeats), want = exact;
        cl_mem in = UPLOAD(h, x, s.n);
        for (int r = 0; r < (s.is_large ? repeats : 1); r++) {
            cl_mem total = UPLOAD(h, &got[r], 1);
            RUN(h, "sum", {groups * local}, {local},
                {VALUE(in), VALUE(total), VALUE(s.n),
                 LOCAL(float, local)});
            lesson_read(&h->cl, total, sizeof(float), &got[r]);
            check_floats("sum", &got[r], &want, 1, 2e-5);
            int first = 0;
            while (got[first] != got[r])
                first++;
            distinct += s.is_large && first == r;
        }
    }
    printf("%d sums of %u floats, all within tolerance; %d distinct\n",
           repeats, n, distinct);
    report_value("distinct", distinct, NULL);
    return harness_close(h);
}
