// Tangled from the chapter "half"; edit it there.
#include "half.h"

static void round_trip(const Lesson *cl, cl_program program,
                       const float *values, float *got, cl_uint n)
{
    for (size_t i = 0; i < n; i++)
        got[i] = NAN;
    cl_mem in = half_buffer(cl, program, values, n);
    cl_mem out = lesson_buffer(cl, n * sizeof(float), got);
    cl_kernel kernel = lesson_kernel(program, "unpack");
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, n);
    size_t global = n, local = lesson_group_size(cl, kernel, 256);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, n * sizeof(float), got);
    for (size_t i = 0; i < n; i++)
        check_that(got[i] == round_to_half(values[i]),
                   "%.9g came back as %.9g", values[i], got[i]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/half/convert.cl", NULL);
    const cl_uint sizes[] = {1, 255, 257, 1031};
    float got[1031];
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        float *values = host_random_floats(sizes[s], -1, 1);
        for (size_t i = 0; i < sizes[s]; i++)
            values[i] = ldexpf(values[i], (int)(i % 46) - 26);
        round_trip(&cl, program, values, got, sizes[s]);
        free(values);
    }
    const float shown[] = {1,     0.1f,  3.14159f, 2049, 2051,
                           65504, 70000, 1e-7f,    1e-8f};
    round_trip(&cl, program, shown, got, COUNT_OF(shown));
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        printf("%8g becomes %g\n", shown[i], got[i]);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
