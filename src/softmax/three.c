// Tangled from the chapter "softmax"; edit it there.
#include "lines.h"

int main(int argc, char **argv)
{
    host_usage(argc == 2, "three KERNEL");
    Harness *h = harness_open("kernels/softmax/softmax.cl", NULL);
    float x[9] = {1, 2, 3, 101, 102, 103, -203, -202, -201}, y[9] = {0};
    float *want = softmax_in_c(h, x, (Layout){3, 3, 1});
    cl_mem out = UPLOAD(h, y, 9);
    launch(h, argv[1], UPLOAD(h, x, 9), out, (Layout){3, 3, 1});
    lesson_read(&h->cl, out, sizeof y, y);
    for (int i = 0; i < 9; i += 3) {
        printf("%4.0f %4.0f %4.0f  ->  %6.4f %6.4f %6.4f\n", x[i],
               x[i + 1], x[i + 2], fabs(y[i]), fabs(y[i + 1]),
               fabs(y[i + 2]));
        if (i > 0 && strstr(argv[1], "formula"))
            check_that(isnan(y[i]), "expected NaN, found %g", y[i]);
        else
            check_floats(argv[1], y + i, want + i, 3, 1e-5);
    }
    return harness_close(h);
}
