// Tangled from the chapter "reduction"; edit it there.
#include "lesson.h"

typedef struct {
    cl_kernel kernel;
    size_t local, per_item;
    double kernel_ms;
} Reducer;

static cl_uint pass(const Lesson *cl, Reducer *r, cl_mem in, cl_mem out,
                    cl_uint n)
{
    size_t per_group = r->local * r->per_item;
    size_t groups = (n + per_group - 1) / per_group;
    size_t global = groups * r->local;
    SET_ARG(r->kernel, 0, in);
    SET_ARG(r->kernel, 1, out);
    SET_ARG(r->kernel, 2, n);
    CL_CHECK(
        clSetKernelArg(r->kernel, 3, r->local * sizeof(float), NULL));
    r->kernel_ms += lesson_run(cl, r->kernel, 1, &global, &r->local);
    return groups;
}

int main(int argc, char **argv)
{
    const char *name = argc == 2 ? argv[1] : "";
    bool in_place = strcmp(name, "in-place") == 0;
    bool zero = strcmp(name, "zero") == 0;
    if (!in_place && !zero && strcmp(name, "unset") != 0)
        lesson_fail("usage: wrong unset|zero|in-place");
    Lesson cl = lesson_open();
    if (!cl.is_simulator)
        lesson_skip("run this program under Oclgrind");
    const char *path = in_place ? "kernels/reduction/reduce.cl"
                                : "kernels/reduction/wrong.cl";
    cl_program program =
        lesson_build(&cl, path, zero ? "-DMAXIMUM" : NULL);
    Reducer r = {
        lesson_kernel(program, in_place ? "reduce_v1_tree" : name),
        8, 1, 0};
    float x[15], got[2], want[2] = {0};
    for (int i = 0; i < 15; i++) {
        x[i] = -1 - i;
        if (!zero)
            want[i / 8] += x[i];
        else if (i % 8 == 0)
            want[i / 8] = x[i];
    }
    cl_mem in = lesson_buffer(&cl, sizeof x, x);
    cl_mem out = lesson_buffer(&cl, sizeof got, NULL);
    pass(&cl, &r, in, in_place ? in : out, 15);
    lesson_read(&cl, in_place ? in : out, sizeof got, got);

    // release-one-pass
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseKernel(r.kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    check_floats(name, got, want, 2, 0);
    return 0;
}
