// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

int main(void)
{
    Harness *h = harness_open("kernels/hardware/crowd.cl", NULL);
    const Lesson *cl = harness_lesson(h);
    cl_uint n = lesson_fit(cl, lesson_size(cl, 257, 1 << 21, 1 << 26),
                           sizeof(float));
    float *in = harness_floats(h, n, -1, 1), *want = in;
    size_t room =
        lesson_device_number(cl->device, CL_DEVICE_LOCAL_MEM_SIZE);
    if (room < 32 << 10)
        lesson_skip("needs 32 KiB of local memory");
    const size_t sizes[] = {1, 16, 24, 31};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Launch launch = {"crowd", {divide_up(n, 16)},
                         {harness_group(h, 128)},
                         .args = {IN(in, n), OUT(want, n), VALUE(n),
                                  LOCAL(cl_uchar, sizes[i] << 10)}};
        harness_time(h, &launch, report_name("ballast@%zu", sizes[i]),
                     8.0 * n, "GB/s", "groups of 128");
    }
    return harness_close(h);
}
