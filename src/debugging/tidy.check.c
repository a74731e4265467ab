// Tangled from the chapter "debugging"; edit it there.
#include "answer.h"

cl_int make_kernel(cl_context context, const char *source, const char *name,
                   cl_kernel *kernel);

int main(void)
{
    const char *good = "kernel void one(global int *x) { *x = 1; }";
    const struct { const char *source, *name; cl_int status; } cases[] = {
        {good, "one", CL_SUCCESS},
        {good, "two", CL_INVALID_KERNEL_NAME},
        {"kernel void one(", "one", CL_BUILD_PROGRAM_FAILURE}};
    Lesson cl = lesson_open();
    for (int i = 0; i < 3; i++) {
        cl_kernel k = NULL;
        cl_int got = make_kernel(cl.context, cases[i].source, cases[i].name, &k);
        check_that(got == cases[i].status, "returned %s, expected %s",
                   lesson_error_name(got), lesson_error_name(cases[i].status));
        if (got == CL_SUCCESS)
            CL_CHECK(clReleaseKernel(k));
    }
    answer_close(&cl);
    return 0;
}
